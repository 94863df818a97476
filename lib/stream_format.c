/* The file format's ciphers and key schedule. */
#include "lib/stream_format.h"

#include "lib/context.h"

const aglar_stream_cipher aglar_stream_schwaemm256_128 = {&aglar_schwaemm256_128, &aglar_xoesch256,
                                                          1};
const aglar_stream_cipher aglar_stream_schwaemm256_256 = {&aglar_schwaemm256_256, &aglar_xoesch384,
                                                          2};
const aglar_stream_cipher aglar_stream_schwaemm192_192 = {&aglar_schwaemm192_192, &aglar_xoesch384,
                                                          3};
const aglar_stream_cipher aglar_stream_schwaemm128_128 = {&aglar_schwaemm128_128, &aglar_xoesch256,
                                                          4};
const aglar_stream_cipher aglar_stream_gimli_cipher = {&aglar_gimli_cipher, &aglar_gimli_hash, 5};

const uint8_t aglar_stream_magic[STREAM_MAGIC_SIZE] AGLAR_IN_FLASH = {0x89, 'A', 'G',  'L',
                                                                      'A',  'R', '\r', '\n'};

/* Each is absorbed with its terminating zero. */
static const uint8_t digest_label[] AGLAR_IN_FLASH = "aglar v1 digest";
static const uint8_t wrap_label[] AGLAR_IN_FLASH = "aglar v1 wrap";
static const uint8_t header_label[] AGLAR_IN_FLASH = "aglar v1 header";
static const uint8_t payload_label[] AGLAR_IN_FLASH = "aglar v1 payload";

void aglar_stream_absorb(aglar_hash_ctx *xof, const uint8_t *in, size_t len)
{
    hash_context *context = hash_context_of(xof);

    context->mode->feed(&context->sponge, NULL, in, len, AGLAR_ABSORB);
}

static void start_derivation(aglar_hash_ctx *xof, const aglar_stream_cipher *cipher,
                             const uint8_t *label, size_t label_size)
{
    aglar_hash_init(xof, cipher->xof);
    for (size_t i = 0; i < label_size; i++) {
        const uint8_t byte = AGLAR_FLASH_BYTE(label[i]);
        aglar_stream_absorb(xof, &byte, 1);
    }
}

void aglar_stream_start_digest(aglar_hash_ctx *digest, const aglar_stream_cipher *cipher)
{
    start_derivation(digest, cipher, digest_label, sizeof digest_label);
}

void aglar_stream_derive_wrap(uint8_t wrap[STREAM_SEALED_SIZE], const aglar_stream_cipher *cipher,
                              const uint8_t *preamble, uint8_t type, const uint8_t *secret)
{
    aglar_hash_ctx xof;

    start_derivation(&xof, cipher, wrap_label, sizeof wrap_label);
    aglar_stream_absorb(&xof, preamble, STREAM_PREAMBLE_SIZE);
    aglar_stream_absorb(&xof, &type, 1);
    aglar_stream_absorb(&xof, secret, stream_secret_size(type));
    aglar_hash_finish(&xof, wrap, STREAM_SEALED_SIZE);
}

static void absorb_binding(aglar_hash_ctx *xof, const uint8_t *file_key, const uint8_t *digest,
                           const uint8_t *context, size_t context_len)
{
    aglar_stream_absorb(xof, file_key, AGLAR_STREAM_KEY_SIZE);
    aglar_stream_absorb(xof, digest, STREAM_DIGEST_SIZE);
    aglar_stream_absorb(xof, context, context_len);
}

void aglar_stream_derive_keys(aglar_stream *stream, uint8_t tag[STREAM_TAG_SIZE],
                              aglar_hash_ctx *digest, const uint8_t *file_key,
                              const uint8_t *context, size_t context_len)
{
    const aglar_aead_algorithm *aead = stream->cipher->aead;
    aglar_hash_ctx *xof = digest; /* used again, to spare a microcontroller's stack */
    uint8_t header_digest[STREAM_DIGEST_SIZE];

    aglar_hash_finish(digest, header_digest, sizeof header_digest);

    start_derivation(xof, stream->cipher, header_label, sizeof header_label);
    absorb_binding(xof, file_key, header_digest, context, context_len);
    aglar_hash_finish(xof, tag, STREAM_TAG_SIZE);

    start_derivation(xof, stream->cipher, payload_label, sizeof payload_label);
    absorb_binding(xof, file_key, header_digest, context, context_len);
    aglar_hash_finish(xof, stream->private_keys,
                      aglar_aead_key_size(aead) + aglar_aead_nonce_size(aead));
}
