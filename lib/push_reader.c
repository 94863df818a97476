/* The reader of <aglar/push.h>: the header a field at a time, and then the chunks. */
#include "lib/push_state.h"

/* ---- The header -------------------------------------------------------------------- */

size_t aglar_reader_field_end(const aglar_reader *reader)
{
    const uint8_t phase = reader->private_chunks.private_phase;

    if (phase == PUSH_PREAMBLE) {
        return STREAM_PREAMBLE_SIZE;
    }
    /* An unknown slot's body may be long, and passes in pieces. */
    return READER_BODY_AT +
           (reader->private_wanted < READER_BODY_ROOM ? reader->private_wanted : READER_BODY_ROOM);
}

static void expect_field(aglar_reader *reader, enum push_phase phase, size_t body_len)
{
    reader->private_chunks.private_phase = (uint8_t)phase;
    reader->private_chunks.private_filled =
        phase == PUSH_SLOT_HEAD ? READER_HEAD_AT : READER_BODY_AT;
    reader->private_wanted = (uint16_t)body_len;
}

/* The buffer has any alignment and type, so the digest is worked on in a copy. */
static AGLAR_NOINLINE void digest_field(aglar_reader *reader, size_t from)
{
    const chunk_buffer *buffer = &reader->private_chunks;
    uint8_t *kept = buffer->private_bytes + READER_DIGEST_AT;
    aglar_hash_ctx digest;

    copy_bytes(&digest, kept, sizeof(sponge_context));
    if (from == 0) {
        aglar_stream_start_digest(&digest, reader->stream.cipher);
    }
    aglar_hash_absorb(&digest, buffer->private_bytes + from, buffer->private_filled - from);
    copy_bytes(kept, &digest, sizeof(sponge_context));
    reader->header_size += (uint32_t)(buffer->private_filled - from);
}

AGLAR_NOINLINE int aglar_reader_open_header(aglar_reader *reader)
{
    chunk_buffer *buffer = &reader->private_chunks;
    const aglar_reader_setup *setup = reader->private_setup;
    aglar_hash_ctx digest;

    if (!(buffer->private_flags & READER_HAS_FILE_KEY)) {
        return AGLAR_ERR_LOCKED;
    }
    copy_bytes(&digest, buffer->private_bytes + READER_DIGEST_AT, sizeof(sponge_context));
    const int status =
        aglar_stream_check_tag(&reader->stream, buffer->private_bytes + READER_BODY_AT, &digest,
                               reader->stream.private_keys, setup->context, setup->context_len);
    if (status == AGLAR_OK) {
        buffer->private_phase = PUSH_CHUNKS;
        buffer->private_filled = 0;
        buffer->private_index = setup->first_chunk;
    }
    return status;
}

/* A preamble that is not whole never passes. */
static int read_preamble(aglar_reader *reader)
{
    const chunk_buffer *buffer = &reader->private_chunks;
    const uint8_t *preamble = buffer->private_bytes;
    const int status = aglar_stream_check_preamble(
        &reader->stream.cipher, preamble, buffer->private_filled, reader->private_setup->ciphers,
        reader->private_setup->cipher_count);

    if (status == AGLAR_OK) {
        reader->stream.chunk_size = UINT32_C(1) << preamble[STREAM_CHUNK_LOG2_AT];
        reader->slot_count = preamble[STREAM_SLOT_COUNT_AT];
        digest_field(reader, 0);
        expect_field(reader, PUSH_SLOT_HEAD, 0);
    }
    return status;
}

static int read_slot_head(aglar_reader *reader)
{
    const chunk_buffer *buffer = &reader->private_chunks;
    const uint8_t *head = buffer->private_bytes + READER_HEAD_AT;

    digest_field(reader, READER_HEAD_AT);
    expect_field(reader, PUSH_SLOT_BODY, stream_slot_length(head));
    return stream_check_slot_head(head, reader->header_size,
                                  buffer->private_flags & READER_HAS_PASSPHRASE);
}

static void keep_slot(aglar_stream_slot *slot, uint8_t type, const uint8_t *body)
{
    const size_t public_size = stream_slot_public_size(type);

    aglar_wipe(slot, sizeof *slot);
    slot->type = type;
    copy_bytes(type == AGLAR_SLOT_PASSPHRASE ? &slot->work : slot->ephemeral, body, public_size);
    copy_bytes(slot->private_sealed, body + public_size, STREAM_SEALED_SIZE);
}

static int use_slot(aglar_reader *reader)
{
    chunk_buffer *buffer = &reader->private_chunks;
    uint8_t *file_key = reader->stream.private_keys;
    const uint8_t type = buffer->private_bytes[READER_HEAD_AT];
    const uint8_t *body = buffer->private_bytes + READER_BODY_AT;

    if (type == AGLAR_SLOT_PASSPHRASE) {
        buffer->private_flags |= READER_HAS_PASSPHRASE;
        if (!stream_allows_work(body[0])) {
            return AGLAR_ERR_WORK;
        }
    }
    if (!(buffer->private_flags & READER_HAS_KEY)) {
        keep_slot(&reader->private_setup->slots[reader->private_slots_read], type, body);
    } else if (type == AGLAR_SLOT_KEY && !(buffer->private_flags & READER_HAS_FILE_KEY)) {
        const int status =
            aglar_stream_unseal(file_key, reader->stream.cipher, buffer->private_bytes, type, body,
                                file_key + AGLAR_STREAM_KEY_SIZE);
        if (status != AGLAR_OK) {
            return status == AGLAR_ERR_LOCKED ? AGLAR_OK : status;
        }
        buffer->private_flags |= READER_HAS_FILE_KEY;
    }
    return AGLAR_OK;
}

static int read_pushed_slot(aglar_reader *reader)
{
    const size_t left =
        reader->private_wanted - (reader->private_chunks.private_filled - READER_BODY_AT);

    digest_field(reader, READER_BODY_AT);
    if (left > 0) {
        expect_field(reader, PUSH_SLOT_BODY, left);
        return AGLAR_OK;
    }
    const int status = use_slot(reader);
    if (++reader->private_slots_read < reader->slot_count) {
        expect_field(reader, PUSH_SLOT_HEAD, 0);
    } else {
        expect_field(reader, PUSH_HEADER_TAG, STREAM_TAG_SIZE);
    }
    return status;
}

static int read_field(aglar_reader *reader)
{
    chunk_buffer *buffer = &reader->private_chunks;

    if (buffer->private_phase == PUSH_PREAMBLE) {
        return read_preamble(reader);
    }
    if (buffer->private_phase == PUSH_SLOT_HEAD) {
        return read_slot_head(reader);
    }
    if (buffer->private_phase == PUSH_SLOT_BODY) {
        return read_pushed_slot(reader);
    }
    reader->header_size += STREAM_TAG_SIZE;
    buffer->private_phase = PUSH_LOCKED;
    return AGLAR_NEEDS_UNLOCK;
}

/* ---- The chunks -------------------------------------------------------------------- */

size_t aglar_reader_open_chunks(aglar_reader *reader, uint8_t *out, bool last)
{
    chunk_buffer *buffer = &reader->private_chunks;
    const size_t stride = (size_t)stream_stride(&reader->stream);
    const size_t whole = buffer->private_filled / stride;
    size_t verified = 0;

    buffer->private_status = (int8_t)aglar_stream_open_chunks(
        &reader->stream, out, &verified, buffer->private_bytes,
        last ? buffer->private_filled : whole * stride, buffer->private_index, last);
    buffer->private_index += whole;
    if (out == buffer->private_bytes) {
        buffer->private_ready = verified;
    } else {
        buffer->private_done = whole * stride;
    }
    if (last) {
        buffer->private_phase = PUSH_ENDED;
    }
    return verified;
}

int aglar_reader_next_chunk(aglar_reader *reader, aglar_bytes *ready)
{
    chunk_buffer *buffer = &reader->private_chunks;
    const size_t left = buffer->private_ready;

    ready->data = buffer->private_bytes;
    ready->len = left < reader->stream.chunk_size ? left : (size_t)reader->stream.chunk_size;
    if (left > 0) {
        ready->data += buffer->private_done;
        buffer->private_ready -= ready->len;
        buffer->private_done += (size_t)stream_stride(&reader->stream);
        return AGLAR_READY;
    }
    if (buffer->private_status != AGLAR_OK || buffer->private_phase != PUSH_CHUNKS) {
        return buffer->private_phase == PUSH_WIPED ? AGLAR_ERR_STATE : buffer->private_status;
    }
    if (buffer->private_done > 0) { /* the start of a chunk may follow those that were opened */
        buffer->private_filled -= buffer->private_done;
        copy_bytes(buffer->private_bytes, buffer->private_bytes + buffer->private_done,
                   buffer->private_filled);
        buffer->private_done = 0;
    }
    return stream_stride(&reader->stream) <= buffer->private_size ? AGLAR_OK : AGLAR_ERR_CHUNK_SIZE;
}

/* ---- The public calls -------------------------------------------------------------- */

void aglar_reader_start(aglar_reader *reader, const aglar_reader_setup *setup, uint8_t *buffer,
                        size_t size)
{
    aglar_wipe(reader, sizeof *reader);
    reader->private_setup = setup;
    reader->private_chunks.private_bytes = buffer;
    reader->private_chunks.private_size = size;
    reader->private_chunks.private_phase = PUSH_PREAMBLE;
    if (size < READER_LEAST_BUFFER) {
        reader->private_chunks.private_status = AGLAR_ERR_ARGUMENT;
    }
}

void aglar_reader_start_with_key(aglar_reader *reader, const aglar_reader_setup *setup,
                                 const uint8_t key[AGLAR_STREAM_KEY_SIZE], uint8_t *buffer,
                                 size_t size)
{
    aglar_reader_start(reader, setup, buffer, size);
    stream_copy(reader->stream.private_keys + AGLAR_STREAM_KEY_SIZE, key, AGLAR_STREAM_KEY_SIZE);
    reader->private_chunks.private_flags = READER_HAS_KEY;
}

int aglar_reader_push(aglar_reader *reader, aglar_bytes *in, aglar_bytes *ready)
{
    chunk_buffer *buffer = &reader->private_chunks;
    int status = AGLAR_OK;

    while ((status = aglar_reader_next_chunk(reader, ready)) == AGLAR_OK) {
        const bool in_header = buffer->private_phase < PUSH_CHUNKS;

        if (buffer->private_phase == PUSH_ENDED) {
            return AGLAR_ERR_STATE;
        }
        const size_t end =
            in_header ? aglar_reader_field_end(reader)
                      : buffer->private_size -
                            (size_t)(buffer->private_size % stream_stride(&reader->stream));

        buffer->private_filled += take_bytes(buffer->private_bytes + buffer->private_filled, in,
                                             end - buffer->private_filled);
        if (buffer->private_filled < end) {
            break;
        }
        if (in_header) {
            status = read_field(reader);
            if (status == AGLAR_NEEDS_UNLOCK && (buffer->private_flags & READER_HAS_KEY)) {
                status = aglar_reader_open_header(reader);
            }
            buffer->private_status = (int8_t)status;
        } else {
            aglar_reader_open_chunks(reader, buffer->private_bytes, false);
        }
    }
    return status;
}

int aglar_reader_flush(aglar_reader *reader, aglar_bytes *ready)
{
    const int status = aglar_reader_next_chunk(reader, ready);

    if (status != AGLAR_OK || reader->private_chunks.private_phase != PUSH_CHUNKS) {
        return status;
    }
    aglar_reader_open_chunks(reader, reader->private_chunks.private_bytes, false);
    return aglar_reader_next_chunk(reader, ready);
}

int aglar_reader_finish(aglar_reader *reader, aglar_bytes *ready)
{
    chunk_buffer *buffer = &reader->private_chunks;
    const int status = aglar_reader_next_chunk(reader, ready);

    if (status != AGLAR_OK || buffer->private_phase == PUSH_ENDED) {
        return status;
    }
    if (buffer->private_phase == PUSH_CHUNKS) {
        aglar_reader_open_chunks(reader, buffer->private_bytes, true);
    } else {
        buffer->private_status =
            (int8_t)(buffer->private_phase == PUSH_PREAMBLE ? read_field(reader)
                                                            : AGLAR_ERR_TRUNCATED);
    }
    return aglar_reader_next_chunk(reader, ready);
}

int aglar_reader_set_buffer(aglar_reader *reader, uint8_t *buffer, size_t size)
{
    chunk_buffer *chunks = &reader->private_chunks;

    if (chunks->private_phase != PUSH_CHUNKS || chunks->private_filled > 0) {
        return AGLAR_ERR_STATE;
    }
    if (size < stream_stride(&reader->stream)) {
        return AGLAR_ERR_CHUNK_SIZE;
    }
    chunks->private_bytes = buffer;
    chunks->private_size = size;
    return AGLAR_OK;
}

void aglar_reader_wipe(aglar_reader *reader)
{
    aglar_wipe(reader->private_chunks.private_bytes, reader->private_chunks.private_size);
    aglar_wipe(reader, sizeof *reader);
}
