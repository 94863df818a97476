/* The writer of <aglar/push.h>. Plaintext gathers in the buffer a chunk to each stride, and is
 * sealed in place, so private_filled does not count the gaps for the tags. */
#include "lib/push_state.h"
#include "lib/slot_secrets.h"

/* ---- The header -------------------------------------------------------------------- */

static size_t count_slots(const aglar_credentials *readers)
{
    return readers->key_count + (readers->passphrase_len > 0);
}

/* 0 unless it is a power of two. */
static unsigned exact_log2(uint32_t value)
{
    unsigned log2 = 31;

    while (log2 > 0 && value != UINT32_C(1) << log2) {
        log2--;
    }
    return log2;
}

int aglar_writer_check(const aglar_writer_setup *setup)
{
    const aglar_credentials *readers = &setup->readers;

    if (!stream_allows_chunk_log2(exact_log2(setup->chunk_size))) {
        return AGLAR_ERR_CHUNK_SIZE;
    }
    if (count_slots(readers) == 0 || count_slots(readers) > AGLAR_STREAM_MAX_SLOTS) {
        return AGLAR_ERR_SLOT;
    }
    if (readers->passphrase_len > 0 && !stream_allows_work(setup->work)) {
        return AGLAR_ERR_WORK;
    }
    for (size_t i = 0; i < readers->key_count; i++) {
        const aglar_key *key = &readers->keys[i];

        if (key->kind != AGLAR_KEY_RECIPIENT && !is_symmetric_key(key)) {
            return AGLAR_ERR_ARGUMENT;
        }
        if (key->kind == AGLAR_KEY_RECIPIENT && !aglar_recipient_is_canonical(key)) {
            return AGLAR_ERR_RECIPIENT;
        }
    }
    return AGLAR_OK;
}

/* The keys and recipients come in their order, and then the passphrase. */
static int add_slot(uint8_t **end, const uint8_t *preamble, const aglar_stream_params *params,
                    const aglar_writer_setup *setup, size_t number, const aglar_platform *platform)
{
    const aglar_credentials *readers = &setup->readers;
    uint8_t secret[STREAM_MAX_SECRET_SIZE];
    aglar_stream_secret slot = {.type = AGLAR_SLOT_KEY, .secret = secret};
    int status = AGLAR_OK;

    if (number == readers->key_count) {
        slot.type = AGLAR_SLOT_PASSPHRASE;
        slot.work = (uint8_t)setup->work;
        status = aglar_passphrase_secret(secret, readers, params->salt, setup->work, platform);
    } else if (readers->keys[number].kind == AGLAR_KEY_RECIPIENT) {
        slot.type = AGLAR_SLOT_RECIPIENT;
        status = aglar_recipient_secret(secret, &readers->keys[number], platform);
    } else {
        slot.secret = readers->keys[number].bytes;
    }
    if (status == AGLAR_OK) {
        *end = aglar_stream_write_slot(*end, preamble, params, &slot);
        status = *end != NULL ? AGLAR_OK : AGLAR_ERR_ENGINE;
    }
    aglar_wipe(secret, sizeof secret);
    return status;
}

static int make_header(aglar_writer *writer, const aglar_stream_params *params,
                       const aglar_writer_setup *setup, const aglar_platform *platform)
{
    uint8_t *header = writer->private_chunks.private_bytes;
    uint8_t *end = header + STREAM_PREAMBLE_SIZE;
    int status = AGLAR_OK;

    if (aglar_equal(params->salt, params->file_key, AGLAR_STREAM_SALT_SIZE)) {
        return AGLAR_ERR_PLATFORM; /* its generator is stuck, and the salt would publish the key */
    }
    aglar_stream_write_preamble(header, params);
    for (size_t i = 0; status == AGLAR_OK && i < params->slot_count; i++) {
        status = add_slot(&end, header, params, setup, i, platform);
    }
    if (status == AGLAR_OK) {
        status = aglar_stream_write_tag(&writer->stream, header, end, params);
    }
    if (status == AGLAR_OK) {
        writer->private_chunks.private_ready = (size_t)(end - header) + STREAM_TAG_SIZE;
    }
    return status;
}

static int start_file(aglar_writer *writer, const aglar_writer_setup *setup,
                      const aglar_platform *platform)
{
    const size_t size = writer->private_chunks.private_size;
    uint8_t salt[AGLAR_STREAM_SALT_SIZE];
    uint8_t file_key[AGLAR_STREAM_KEY_SIZE];
    const aglar_stream_params params = {
        .cipher = setup->cipher,
        .chunk_log2 = exact_log2(setup->chunk_size),
        .salt = salt,
        .file_key = file_key,
        .slot_count = count_slots(&setup->readers),
        .context = setup->context,
        .context_len = setup->context_len,
    };

    if (size < AGLAR_STREAM_HEADER_BOUND(params.slot_count) ||
        size < setup->chunk_size + aglar_aead_tag_size(setup->cipher->aead)) {
        return AGLAR_ERR_ARGUMENT;
    }
    int status = aglar_platform_random(platform, salt);
    if (status == AGLAR_OK) {
        status = aglar_platform_random(platform, file_key);
    }
    if (status == AGLAR_OK) {
        status = make_header(writer, &params, setup, platform);
    }
    aglar_wipe(file_key, sizeof file_key);
    return status;
}

int aglar_writer_start(aglar_writer *writer, const aglar_writer_setup *setup,
                       const aglar_platform *platform, uint8_t *buffer, size_t size)
{
    int status = aglar_writer_check(setup);

    aglar_wipe(writer, sizeof *writer);
    writer->private_chunks.private_bytes = buffer;
    writer->private_chunks.private_size = size;
    writer->private_chunks.private_phase = PUSH_CHUNKS;
    if (status == AGLAR_OK) {
        status = start_file(writer, setup, platform);
    }
    writer->private_chunks.private_status = (int8_t)status;
    return status;
}

/* ---- The chunks -------------------------------------------------------------------- */

/* Hands out what is sealed, or else makes room for more and gives the writer's status. */
static int next_sealed(aglar_writer *writer, aglar_bytes *ready)
{
    chunk_buffer *buffer = &writer->private_chunks;

    *ready = (aglar_bytes){buffer->private_bytes, buffer->private_ready};
    if (ready->len > 0) {
        buffer->private_ready = 0;
        return AGLAR_READY;
    }
    if (buffer->private_done > 0) { /* a flush left the start of a chunk behind the others */
        copy_bytes(buffer->private_bytes, buffer->private_bytes + buffer->private_done,
                   buffer->private_filled);
        buffer->private_done = 0;
    }
    return buffer->private_phase == PUSH_WIPED ? AGLAR_ERR_STATE : buffer->private_status;
}

static int seal_into_buffer(aglar_writer *writer, const uint8_t *in, size_t len, aglar_bytes *ready)
{
    chunk_buffer *buffer = &writer->private_chunks;

    buffer->private_status = (int8_t)aglar_stream_seal_chunks(
        &writer->stream, buffer->private_bytes, &buffer->private_ready, in, len,
        buffer->private_index, buffer->private_phase == PUSH_ENDED);
    buffer->private_index += len / writer->stream.chunk_size;
    buffer->private_done = buffer->private_ready;
    return next_sealed(writer, ready);
}

static int seal_gathered(aglar_writer *writer, size_t len, aglar_bytes *ready)
{
    writer->private_chunks.private_filled -= len;
    return seal_into_buffer(writer, writer->private_chunks.private_bytes, len, ready);
}

int aglar_writer_push(aglar_writer *writer, aglar_bytes *in, aglar_bytes *ready)
{
    chunk_buffer *buffer = &writer->private_chunks;
    const int status = next_sealed(writer, ready);

    if (status != AGLAR_OK || buffer->private_phase == PUSH_ENDED) {
        return status != AGLAR_OK ? status : AGLAR_ERR_STATE;
    }
    const size_t chunk_size = (size_t)writer->stream.chunk_size;
    const size_t stride = (size_t)stream_stride(&writer->stream);
    const size_t capacity = buffer->private_size / stride * chunk_size;

    if (buffer->private_filled == 0 && in->len >= capacity) { /* spares a copy */
        drop_bytes(in, capacity);
        return seal_into_buffer(writer, in->data - capacity, capacity, ready);
    }
    while (in->len > 0 && buffer->private_filled < capacity) {
        const size_t begun = buffer->private_filled % chunk_size;
        uint8_t *chunk = buffer->private_bytes + (buffer->private_filled / chunk_size * stride);

        buffer->private_filled += take_bytes(chunk + begun, in, chunk_size - begun);
    }
    return buffer->private_filled == capacity ? seal_gathered(writer, capacity, ready) : AGLAR_OK;
}

int aglar_writer_flush(aglar_writer *writer, aglar_bytes *ready)
{
    const int status = next_sealed(writer, ready);
    const size_t filled = writer->private_chunks.private_filled;

    if (status != AGLAR_OK || filled < writer->stream.chunk_size) {
        return status;
    }
    return seal_gathered(writer, filled - (size_t)(filled % writer->stream.chunk_size), ready);
}

int aglar_writer_finish(aglar_writer *writer, aglar_bytes *ready)
{
    chunk_buffer *buffer = &writer->private_chunks;
    const int status = next_sealed(writer, ready);

    if (status != AGLAR_OK || buffer->private_phase == PUSH_ENDED) {
        return status;
    }
    buffer->private_phase = PUSH_ENDED;
    return seal_gathered(writer, buffer->private_filled, ready);
}

void aglar_writer_wipe(aglar_writer *writer)
{
    aglar_wipe(writer->private_chunks.private_bytes, writer->private_chunks.private_size);
    aglar_wipe(writer, sizeof *writer);
}
