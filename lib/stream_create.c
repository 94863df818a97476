/* Writing the header of an encrypted file. */
#include "lib/stream_format.h"

/* Refuses what a reader would, and gives the header's size. */
static int measure_header(const aglar_stream_params *params, size_t *size)
{
    size_t passphrases = 0;

    if (!stream_allows_chunk_log2(params->chunk_log2)) {
        return AGLAR_ERR_CHUNK_SIZE;
    }
    if (params->slot_count == 0 || params->slot_count > AGLAR_STREAM_MAX_SLOTS) {
        return AGLAR_ERR_SLOT;
    }
    *size = STREAM_PREAMBLE_SIZE + STREAM_TAG_SIZE;
    for (size_t i = 0; i < params->slot_count; i++) {
        const aglar_stream_secret *slot = &params->slots[i];
        const bool is_passphrase = slot->type == AGLAR_SLOT_PASSPHRASE;

        passphrases += is_passphrase;
        if (!stream_knows_slot(slot->type) || passphrases > 1) {
            return AGLAR_ERR_SLOT;
        }
        if (is_passphrase && !stream_allows_work(slot->work)) {
            return AGLAR_ERR_WORK;
        }
        if (stream_secret_is_void(slot->type, slot->secret)) {
            return AGLAR_ERR_ARGUMENT;
        }
        *size += STREAM_SLOT_HEAD_SIZE + stream_slot_public_size(slot->type) + STREAM_SEALED_SIZE;
    }
    return AGLAR_OK;
}

uint8_t *aglar_stream_write_slot(uint8_t *out, const uint8_t *preamble,
                                 const aglar_stream_params *params, const aglar_stream_secret *slot)
{
    const size_t public_size = stream_slot_public_size(slot->type);
    uint8_t *body = out + STREAM_SLOT_HEAD_SIZE;
    uint8_t *sealed = body + public_size;

    out[0] = slot->type;
    out[1] = (uint8_t)(public_size + STREAM_SEALED_SIZE);
    out[2] = 0;
    stream_copy(
        body, slot->type == AGLAR_SLOT_RECIPIENT ? slot->secret + STREAM_EPHEMERAL_AT : &slot->work,
        public_size);
    if (aglar_stream_derive_wrap(sealed, params->cipher, preamble, slot->type, slot->secret) !=
        AGLAR_OK) {
        return NULL;
    }
    for (size_t i = 0; i < AGLAR_STREAM_KEY_SIZE; i++) {
        sealed[STREAM_CHECK_SIZE + i] ^= params->file_key[i];
    }
    return sealed + STREAM_SEALED_SIZE;
}

void aglar_stream_write_preamble(uint8_t *header, const aglar_stream_params *params)
{
    for (size_t i = 0; i < STREAM_MAGIC_SIZE; i++) {
        header[i] = AGLAR_FLASH_BYTE(aglar_stream_magic[i]);
    }
    header[STREAM_VERSION_AT] = STREAM_VERSION;
    header[STREAM_CIPHER_AT] = params->cipher->id;
    header[STREAM_CHUNK_LOG2_AT] = (uint8_t)params->chunk_log2;
    stream_copy(header + STREAM_SALT_AT, params->salt, AGLAR_STREAM_SALT_SIZE);
    header[STREAM_SLOT_COUNT_AT] = (uint8_t)params->slot_count;
}

int aglar_stream_write_tag(aglar_stream *stream, const uint8_t *header, uint8_t *tag,
                           const aglar_stream_params *params)
{
    aglar_hash_ctx digest;

    aglar_stream_start_digest(&digest, params->cipher);
    aglar_hash_absorb(&digest, header, (size_t)(tag - header));
    stream->cipher = params->cipher;
    stream->chunk_size = UINT32_C(1) << params->chunk_log2;
    return aglar_stream_derive_keys(stream, tag, &digest, params->file_key, params->context,
                                    params->context_len);
}

static int write_header(aglar_stream *stream, uint8_t *header, const aglar_stream_params *params)
{
    uint8_t *end = header + STREAM_PREAMBLE_SIZE;

    aglar_stream_write_preamble(header, params);
    for (size_t i = 0; i < params->slot_count; i++) {
        end = aglar_stream_write_slot(end, header, params, &params->slots[i]);
        if (end == NULL) {
            return AGLAR_ERR_ENGINE;
        }
    }
    return aglar_stream_write_tag(stream, header, end, params);
}

int aglar_stream_create(aglar_stream *stream, uint8_t *header, size_t *header_len,
                        const aglar_stream_params *params)
{
    size_t size = 0;
    const int status = measure_header(params, &size);

    aglar_wipe(stream, sizeof *stream);
    if (status != AGLAR_OK) {
        return status;
    }
    if (*header_len < size || aglar_equal(params->salt, params->file_key, AGLAR_STREAM_SALT_SIZE)) {
        return AGLAR_ERR_ARGUMENT;
    }
    if (write_header(stream, header, params) != AGLAR_OK) {
        aglar_wipe(header, size);
        aglar_wipe(stream, sizeof *stream);
        *header_len = 0;
        return AGLAR_ERR_ENGINE;
    }
    *header_len = size;
    return AGLAR_OK;
}
