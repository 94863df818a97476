/* The layout and key schedule of docs/format.md, shared by the writer and the reader. */
#ifndef AGLAR_LIB_STREAM_FORMAT_H
#define AGLAR_LIB_STREAM_FORMAT_H

#include "aglar/stream.h"
#include "lib/derive.h"

/* Offsets in the preamble. */
enum {
    STREAM_VERSION_AT = 8,
    STREAM_CIPHER_AT = 9,
    STREAM_CHUNK_LOG2_AT = 10,
    STREAM_SALT_AT = 11,
    STREAM_SLOT_COUNT_AT = 43,
    STREAM_PREAMBLE_SIZE = 44
};

enum {
    STREAM_VERSION = 1,
    STREAM_MAGIC_SIZE = 8,
    STREAM_SLOT_HEAD_SIZE = 3, /* type and length */
    STREAM_CHECK_SIZE = 16,
    STREAM_SEALED_SIZE = STREAM_CHECK_SIZE + AGLAR_STREAM_KEY_SIZE,
    STREAM_X25519_SIZE = 32,
    STREAM_DIGEST_SIZE = 32,
    STREAM_TAG_SIZE = 32
};

/* A recipient slot's secret: the shared secret, then the two public keys. */
enum {
    STREAM_EPHEMERAL_AT = STREAM_X25519_SIZE,
    STREAM_RECIPIENT_AT = 2 * STREAM_X25519_SIZE,
    STREAM_MAX_SECRET_SIZE = 3 * STREAM_X25519_SIZE
};

#define STREAM_MAX_HEADER_SIZE (UINT32_C(1) << 20)

extern const uint8_t aglar_stream_magic[STREAM_MAGIC_SIZE];

static inline void stream_copy(uint8_t *out, const uint8_t *in, size_t len)
{
    for (size_t i = 0; i < len; i++) {
        out[i] = in[i];
    }
}

static inline bool stream_knows_slot(uint8_t type)
{
    return type >= AGLAR_SLOT_KEY && type <= AGLAR_SLOT_RECIPIENT;
}

/* How much of a known slot's body comes before its sealed bytes. */
static inline size_t stream_slot_public_size(uint8_t type)
{
    if (type == AGLAR_SLOT_RECIPIENT) {
        return STREAM_X25519_SIZE;
    }
    return type == AGLAR_SLOT_PASSPHRASE ? 1 : 0;
}

static inline size_t stream_secret_size(uint8_t type)
{
    return type == AGLAR_SLOT_RECIPIENT ? STREAM_MAX_SECRET_SIZE : AGLAR_STREAM_KEY_SIZE;
}

/* X25519 gives zero for a point of small order, and then anyone knows the secret. */
static inline bool stream_secret_is_void(uint8_t type, const uint8_t *secret)
{
    uint32_t bits = 0;

    if (type != AGLAR_SLOT_RECIPIENT) {
        return false;
    }
    for (size_t i = 0; i < STREAM_X25519_SIZE; i++) {
        bits = opaque_word(bits | secret[i]);
    }
    return no_difference(bits);
}

static inline bool stream_allows_chunk_log2(unsigned log2)
{
    return log2 >= AGLAR_STREAM_MIN_CHUNK_LOG2 && log2 <= AGLAR_STREAM_MAX_CHUNK_LOG2;
}

static inline bool stream_allows_work(unsigned work)
{
    return work >= 1 && work <= AGLAR_STREAM_MAX_WORK;
}

/* The header's digest: start it, then absorb each byte before the tag. */
void aglar_stream_start_digest(aglar_hash_ctx *digest, const aglar_stream_cipher *cipher);

/* These two fail only with AGLAR_ERR_ENGINE.
 * A slot's check, then the pad for its file key. */
int aglar_stream_derive_wrap(uint8_t wrap[STREAM_SEALED_SIZE], const aglar_stream_cipher *cipher,
                             const uint8_t *preamble, uint8_t type, const uint8_t *secret);

/* Ends `digest`, and derives the header's tag and the keys of `stream`, whose cipher is set. */
int aglar_stream_derive_keys(aglar_stream *stream, uint8_t tag[STREAM_TAG_SIZE],
                             aglar_hash_ctx *digest, const uint8_t *file_key,
                             const uint8_t *context, size_t context_len);

/* ---- Reading a header, by callback or by push ---------------------------------------- */

/* Judges what there is of a short preamble too, so that a short foreign file is called foreign. */
int aglar_stream_check_preamble(const aglar_stream_cipher **cipher, const uint8_t *preamble,
                                size_t len, const aglar_stream_cipher *const *ciphers,
                                size_t cipher_count);

static inline size_t stream_slot_length(const uint8_t head[STREAM_SLOT_HEAD_SIZE])
{
    return head[1] | (size_t)head[2] << 8;
}

/* `header_size` includes this head. */
static inline int stream_check_slot_head(const uint8_t head[STREAM_SLOT_HEAD_SIZE],
                                         uint32_t header_size, bool has_passphrase)
{
    const size_t len = stream_slot_length(head);

    if (header_size + len + STREAM_TAG_SIZE > STREAM_MAX_HEADER_SIZE) {
        return AGLAR_ERR_HEADER_SIZE;
    }
    if (stream_knows_slot(head[0]) &&
        (len != stream_slot_public_size(head[0]) + STREAM_SEALED_SIZE ||
         (head[0] == AGLAR_SLOT_PASSPHRASE && has_passphrase))) {
        return AGLAR_ERR_SLOT;
    }
    return AGLAR_OK;
}

/* AGLAR_ERR_LOCKED, with the file key untouched, if the secret is not this slot's. */
int aglar_stream_unseal(uint8_t *file_key, const aglar_stream_cipher *cipher,
                        const uint8_t *preamble, uint8_t type, const uint8_t *sealed,
                        const uint8_t *secret);

/* aglar_stream_derive_keys, and AGLAR_ERR_AUTH unless it gives this tag. The file key may lie in
 * the stream's keys. */
int aglar_stream_check_tag(aglar_stream *stream, const uint8_t *tag, aglar_hash_ctx *digest,
                           const uint8_t *file_key, const uint8_t *context, size_t context_len);

/* ---- Writing one, a slot at a time. Only params->slots is not read ------------------- */

void aglar_stream_write_preamble(uint8_t *header, const aglar_stream_params *params);

/* Returns where the slot ends, or NULL if an engine failed. */
uint8_t *aglar_stream_write_slot(uint8_t *out, const uint8_t *preamble,
                                 const aglar_stream_params *params,
                                 const aglar_stream_secret *slot);

/* After the slots, which end at `tag`. It opens the stream. */
int aglar_stream_write_tag(aglar_stream *stream, const uint8_t *header, uint8_t *tag,
                           const aglar_stream_params *params);

/* ---- Chunks --------------------------------------------------------------------------
 * As aglar_stream_encrypt and _decrypt, but any number of chunks may be worked on in place. Their
 * plaintext then lies a chunk to each stride, with gaps where the tags go. */

int aglar_stream_seal_chunks(const aglar_stream *stream, uint8_t *out, size_t *written,
                             const uint8_t *in, size_t in_len, uint64_t index, bool last);
int aglar_stream_open_chunks(const aglar_stream *stream, uint8_t *out, size_t *written,
                             const uint8_t *in, size_t in_len, uint64_t index, bool last);

static inline uint32_t stream_stride(const aglar_stream *stream)
{
    return stream->chunk_size + (uint32_t)aglar_aead_tag_size(stream->cipher->aead);
}

#endif
