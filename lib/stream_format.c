/* The file format's key schedule. */
#include "lib/stream_format.h"

const uint8_t aglar_stream_magic[STREAM_MAGIC_SIZE] AGLAR_IN_FLASH = {0x89, 'A', 'G',  'L',
                                                                      'A',  'R', '\r', '\n'};

static const char digest_label[] AGLAR_IN_FLASH = "aglar v1 digest";
static const char wrap_label[] AGLAR_IN_FLASH = "aglar v1 wrap";
static const char header_label[] AGLAR_IN_FLASH = "aglar v1 header";
static const char payload_label[] AGLAR_IN_FLASH = "aglar v1 payload";

void aglar_stream_start_digest(aglar_hash_ctx *digest, const aglar_stream_cipher *cipher)
{
    derive_start(digest, cipher->xof, digest_label);
}

int aglar_stream_derive_wrap(uint8_t wrap[STREAM_SEALED_SIZE], const aglar_stream_cipher *cipher,
                             const uint8_t *preamble, uint8_t type, const uint8_t *secret)
{
    aglar_hash_ctx xof;

    derive_start(&xof, cipher->xof, wrap_label);
    aglar_hash_absorb(&xof, preamble, STREAM_PREAMBLE_SIZE);
    aglar_hash_absorb(&xof, &type, 1);
    aglar_hash_absorb(&xof, secret, stream_secret_size(type));
    return aglar_hash_finish(&xof, wrap, STREAM_SEALED_SIZE);
}

static void absorb_binding(aglar_hash_ctx *xof, const uint8_t *file_key, const uint8_t *digest,
                           const uint8_t *context, size_t context_len)
{
    aglar_hash_absorb(xof, file_key, AGLAR_STREAM_KEY_SIZE);
    aglar_hash_absorb(xof, digest, STREAM_DIGEST_SIZE);
    aglar_hash_absorb(xof, context, context_len);
}

int aglar_stream_derive_keys(aglar_stream *stream, uint8_t tag[STREAM_TAG_SIZE],
                             aglar_hash_ctx *digest, const uint8_t *file_key,
                             const uint8_t *context, size_t context_len)
{
    const aglar_aead_algorithm *aead = stream->cipher->aead;
    aglar_hash_ctx *xof = digest; /* used again, to spare a microcontroller's stack */
    uint8_t header_digest[STREAM_DIGEST_SIZE];

    if (aglar_hash_finish(digest, header_digest, sizeof header_digest) != AGLAR_OK) {
        return AGLAR_ERR_ENGINE;
    }
    derive_start(xof, stream->cipher->xof, header_label);
    absorb_binding(xof, file_key, header_digest, context, context_len);
    if (aglar_hash_finish(xof, tag, STREAM_TAG_SIZE) != AGLAR_OK) {
        return AGLAR_ERR_ENGINE;
    }
    derive_start(xof, stream->cipher->xof, payload_label);
    absorb_binding(xof, file_key, header_digest, context, context_len);
    return aglar_hash_finish(xof, stream->private_keys,
                             aglar_aead_key_size(aead) + aglar_aead_nonce_size(aead));
}
