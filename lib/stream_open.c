/* Reading the header of an encrypted file through a callback. */
#include "lib/stream_format.h"

/* A header's private_flags. Without HEADER_SOUND it has failed, or has been opened. */
enum { HEADER_SOUND = 1, HEADER_HAS_PASSPHRASE = 2, HEADER_UNLOCKED = 4, HEADER_ENGINE_FAILED = 8 };

/* Returns `status`, its last. */
static int retire_header(aglar_stream_header *header, int status)
{
    header->private_flags = status == AGLAR_ERR_ENGINE ? HEADER_ENGINE_FAILED : 0;
    aglar_wipe(header->private_file_key, sizeof header->private_file_key);
    return status;
}

/* The status of a call that the header is not ready for. */
static int refusal_of(const aglar_stream_header *header)
{
    return header->private_flags & HEADER_ENGINE_FAILED ? AGLAR_ERR_ENGINE : AGLAR_ERR_STATE;
}

static int check_digest(aglar_stream_header *header, int status)
{
    status = context_status(hash_context_of(&header->private_digest), status, NULL, 0);
    return status == AGLAR_OK ? status : retire_header(header, status);
}

static bool read_and_digest(aglar_stream_header *header, const aglar_stream_source *source,
                            uint8_t *out, size_t len)
{
    if (len > 0 && source->read(source->user, out, len) != len) {
        return false;
    }
    aglar_hash_absorb(&header->private_digest, out, len);
    header->size += (uint32_t)len;
    return true;
}

int aglar_stream_read_preamble(aglar_stream_header *header, const aglar_stream_source *source)
{
    uint8_t *preamble = header->private_preamble;

    aglar_wipe(header, sizeof *header);
    const size_t len = source->read(source->user, preamble, STREAM_PREAMBLE_SIZE);
    const int status = aglar_stream_check_preamble(&header->cipher, preamble, len, source->ciphers,
                                                   source->cipher_count);
    if (status != AGLAR_OK) {
        return status;
    }
    header->chunk_size = UINT32_C(1) << preamble[STREAM_CHUNK_LOG2_AT];
    header->size = STREAM_PREAMBLE_SIZE;
    header->slot_count = preamble[STREAM_SLOT_COUNT_AT];
    stream_copy(header->salt, preamble + STREAM_SALT_AT, AGLAR_STREAM_SALT_SIZE);
    header->private_slots_left = header->slot_count;
    header->private_flags = HEADER_SOUND;
    aglar_stream_start_digest(&header->private_digest, header->cipher);
    aglar_hash_absorb(&header->private_digest, preamble, STREAM_PREAMBLE_SIZE);
    return check_digest(header, AGLAR_OK);
}

static int skip_slot_body(aglar_stream_header *header, aglar_stream_slot *slot,
                          const aglar_stream_source *source, size_t len)
{
    while (len > 0) {
        const size_t piece = len < STREAM_SEALED_SIZE ? len : STREAM_SEALED_SIZE;
        if (!read_and_digest(header, source, slot->private_sealed, piece)) {
            return AGLAR_ERR_TRUNCATED;
        }
        len -= piece;
    }
    return AGLAR_OK;
}

static int read_slot_body(aglar_stream_header *header, aglar_stream_slot *slot,
                          const aglar_stream_source *source)
{
    const bool is_passphrase = slot->type == AGLAR_SLOT_PASSPHRASE;
    const size_t public_size = stream_slot_public_size(slot->type);

    if (!read_and_digest(header, source, is_passphrase ? &slot->work : slot->ephemeral,
                         public_size) ||
        !read_and_digest(header, source, slot->private_sealed, STREAM_SEALED_SIZE)) {
        return AGLAR_ERR_TRUNCATED;
    }
    if (is_passphrase) {
        header->private_flags |= HEADER_HAS_PASSPHRASE;
        return stream_allows_work(slot->work) ? AGLAR_OK : AGLAR_ERR_WORK;
    }
    return AGLAR_OK;
}

static int read_next_slot(aglar_stream_header *header, aglar_stream_slot *slot,
                          const aglar_stream_source *source)
{
    uint8_t head[STREAM_SLOT_HEAD_SIZE];

    if (!read_and_digest(header, source, head, sizeof head)) {
        return AGLAR_ERR_TRUNCATED;
    }
    slot->type = head[0];
    int status =
        stream_check_slot_head(head, header->size, header->private_flags & HEADER_HAS_PASSPHRASE);
    if (status == AGLAR_OK) {
        status = stream_knows_slot(slot->type)
                     ? read_slot_body(header, slot, source)
                     : skip_slot_body(header, slot, source, stream_slot_length(head));
    }
    if (status != AGLAR_OK || --header->private_slots_left > 0) {
        return status;
    }
    header->size += STREAM_TAG_SIZE;
    return source->read(source->user, header->private_tag, STREAM_TAG_SIZE) == STREAM_TAG_SIZE
               ? AGLAR_OK
               : AGLAR_ERR_TRUNCATED;
}

int aglar_stream_read_slot(aglar_stream_header *header, aglar_stream_slot *slot,
                           const aglar_stream_source *source)
{
    aglar_wipe(slot, sizeof *slot);
    if (!(header->private_flags & HEADER_SOUND) || header->private_slots_left == 0) {
        return refusal_of(header);
    }
    const int status = check_digest(header, read_next_slot(header, slot, source));
    if (status == AGLAR_ERR_ENGINE) {
        aglar_wipe(slot, sizeof *slot);
    }
    return status;
}

int aglar_stream_unlock(aglar_stream_header *header, const aglar_stream_slot *slot,
                        const uint8_t *secret, size_t secret_len)
{
    if (!(header->private_flags & HEADER_SOUND)) {
        return refusal_of(header);
    }
    if (!stream_knows_slot(slot->type) || secret_len != stream_secret_size(slot->type) ||
        stream_secret_is_void(slot->type, secret)) {
        return AGLAR_ERR_LOCKED;
    }
    const int status =
        aglar_stream_unseal(header->private_file_key, header->cipher, header->private_preamble,
                            slot->type, slot->private_sealed, secret);
    if (status == AGLAR_OK) {
        header->private_flags |= HEADER_UNLOCKED;
    }
    return status == AGLAR_ERR_ENGINE ? retire_header(header, status) : status;
}

static int check_header_tag(aglar_stream *stream, aglar_stream_header *header,
                            const uint8_t *context, size_t context_len)
{
    if (!(header->private_flags & HEADER_SOUND) || header->private_slots_left > 0) {
        return refusal_of(header);
    }
    if (!(header->private_flags & HEADER_UNLOCKED)) {
        return AGLAR_ERR_LOCKED;
    }
    stream->cipher = header->cipher;
    stream->chunk_size = header->chunk_size;
    return aglar_stream_check_tag(stream, header->private_tag, &header->private_digest,
                                  header->private_file_key, context, context_len);
}

int aglar_stream_open(aglar_stream *stream, aglar_stream_header *header, const uint8_t *context,
                      size_t context_len)
{
    const int status =
        retire_header(header, check_header_tag(stream, header, context, context_len));

    if (status != AGLAR_OK) {
        aglar_wipe(stream, sizeof *stream);
    }
    return status;
}

int aglar_stream_open_with_key(aglar_stream *stream, const aglar_stream_source *source,
                               const uint8_t key[AGLAR_STREAM_KEY_SIZE], const uint8_t *context,
                               size_t context_len)
{
    aglar_stream_header header;
    bool unlocked = false;
    int status = aglar_stream_read_preamble(&header, source);

    for (size_t i = 0; status == AGLAR_OK && i < header.slot_count; i++) {
        aglar_stream_slot slot;
        status = aglar_stream_read_slot(&header, &slot, source);
        if (status == AGLAR_OK && !unlocked && slot.type == AGLAR_SLOT_KEY) {
            unlocked = aglar_stream_unlock(&header, &slot, key, AGLAR_STREAM_KEY_SIZE) == AGLAR_OK;
        }
    }
    if (status != AGLAR_OK) {
        aglar_wipe(stream, sizeof *stream);
        return status;
    }
    return aglar_stream_open(stream, &header, context, context_len);
}
