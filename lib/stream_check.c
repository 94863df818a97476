/* What a reader checks in a header, however its bytes arrive. */
#include "lib/stream_format.h"

int aglar_stream_check_preamble(const aglar_stream_cipher **cipher, const uint8_t *preamble,
                                size_t len, const aglar_stream_cipher *const *ciphers,
                                size_t cipher_count)
{
    for (size_t i = 0; i < STREAM_MAGIC_SIZE && i < len; i++) {
        if (preamble[i] != AGLAR_FLASH_BYTE(aglar_stream_magic[i])) {
            return AGLAR_ERR_MAGIC;
        }
    }
    if (len > STREAM_VERSION_AT && preamble[STREAM_VERSION_AT] != STREAM_VERSION) {
        return AGLAR_ERR_VERSION;
    }
    if (len != STREAM_PREAMBLE_SIZE) {
        return AGLAR_ERR_TRUNCATED;
    }
    *cipher = NULL;
    for (size_t i = 0; i < cipher_count; i++) {
        if (ciphers[i]->id == preamble[STREAM_CIPHER_AT]) {
            *cipher = ciphers[i];
        }
    }
    if (*cipher == NULL) {
        return AGLAR_ERR_CIPHER;
    }
    if (!stream_allows_chunk_log2(preamble[STREAM_CHUNK_LOG2_AT])) {
        return AGLAR_ERR_CHUNK_SIZE;
    }
    return preamble[STREAM_SLOT_COUNT_AT] == 0 ? AGLAR_ERR_SLOT : AGLAR_OK;
}

int aglar_stream_unseal(uint8_t *file_key, const aglar_stream_cipher *cipher,
                        const uint8_t *preamble, uint8_t type, const uint8_t *sealed,
                        const uint8_t *secret)
{
    uint8_t wrap[STREAM_SEALED_SIZE];
    int status = aglar_stream_derive_wrap(wrap, cipher, preamble, type, secret);

    if (status == AGLAR_OK && !aglar_equal(wrap, sealed, STREAM_CHECK_SIZE)) {
        status = AGLAR_ERR_LOCKED;
    }
    for (size_t i = STREAM_CHECK_SIZE; status == AGLAR_OK && i < STREAM_SEALED_SIZE; i++) {
        file_key[i - STREAM_CHECK_SIZE] = wrap[i] ^ sealed[i];
    }
    aglar_wipe(wrap, sizeof wrap);
    return status;
}

int aglar_stream_check_tag(aglar_stream *stream, const uint8_t *tag, aglar_hash_ctx *digest,
                           const uint8_t *file_key, const uint8_t *context, size_t context_len)
{
    uint8_t expected[STREAM_TAG_SIZE];
    int status = aglar_stream_derive_keys(stream, expected, digest, file_key, context, context_len);

    if (status == AGLAR_OK && !aglar_equal(expected, tag, sizeof expected)) {
        status = AGLAR_ERR_AUTH;
    }
    aglar_wipe(expected, sizeof expected);
    return status;
}
