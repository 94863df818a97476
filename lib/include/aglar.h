/*
 * Aglar: authenticated encryption and hashing on the SPARKLE, Gimli and Ascon permutations.
 *
 * There is no init call and no heap. Threads may share anything but a context.
 * Buffers have any alignment and may be NULL when empty. An output may be exactly its
 * input, and must overlap nothing else. Fields named private_* are not for callers.
 */
#ifndef AGLAR_H
#define AGLAR_H

#include "aglar/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Algorithms ------------------------------------------------------------------- */

union aglar_plug {
    void (*private_permute)(uint32_t *state, unsigned steps);
    const struct aglar_engine *private_engine;
};

struct aglar_handle {
    const struct aglar_mode *private_mode;
    const struct aglar_backend *private_backend;
    union aglar_plug private_plug;
    const struct aglar_calls *private_calls;
};

typedef struct aglar_aead_algorithm {
    struct aglar_handle private_handle;
} aglar_aead_algorithm;

typedef struct aglar_hash_algorithm {
    struct aglar_handle private_handle;
} aglar_hash_algorithm;

AGLAR_API extern const aglar_aead_algorithm aglar_schwaemm128_128;
#define AGLAR_SCHWAEMM128_128_KEY_SIZE 16
#define AGLAR_SCHWAEMM128_128_NONCE_SIZE 16
#define AGLAR_SCHWAEMM128_128_TAG_SIZE 16

AGLAR_API extern const aglar_aead_algorithm aglar_schwaemm192_192;
#define AGLAR_SCHWAEMM192_192_KEY_SIZE 24
#define AGLAR_SCHWAEMM192_192_NONCE_SIZE 24
#define AGLAR_SCHWAEMM192_192_TAG_SIZE 24

AGLAR_API extern const aglar_aead_algorithm aglar_schwaemm256_128;
#define AGLAR_SCHWAEMM256_128_KEY_SIZE 16
#define AGLAR_SCHWAEMM256_128_NONCE_SIZE 32
#define AGLAR_SCHWAEMM256_128_TAG_SIZE 16

AGLAR_API extern const aglar_aead_algorithm aglar_schwaemm256_256;
#define AGLAR_SCHWAEMM256_256_KEY_SIZE 32
#define AGLAR_SCHWAEMM256_256_NONCE_SIZE 32
#define AGLAR_SCHWAEMM256_256_TAG_SIZE 32

AGLAR_API extern const aglar_aead_algorithm aglar_gimli_cipher;
#define AGLAR_GIMLI_CIPHER_KEY_SIZE 32
#define AGLAR_GIMLI_CIPHER_NONCE_SIZE 16
#define AGLAR_GIMLI_CIPHER_TAG_SIZE 16

/* NIST SP 800-232. For its nonce masking, XOR the second key into the nonce before any call. */
AGLAR_API extern const aglar_aead_algorithm aglar_ascon_aead128;
#define AGLAR_ASCON_AEAD128_KEY_SIZE 16
#define AGLAR_ASCON_AEAD128_NONCE_SIZE 16
#define AGLAR_ASCON_AEAD128_TAG_SIZE 16
#define AGLAR_ASCON_AEAD128_MIN_TAG_SIZE 4

#define AGLAR_MAX_KEY_SIZE 32
#define AGLAR_MAX_NONCE_SIZE 32
#define AGLAR_MAX_TAG_SIZE 32

/* These give exactly their digest size. */
AGLAR_API extern const aglar_hash_algorithm aglar_esch256;
AGLAR_API extern const aglar_hash_algorithm aglar_esch384;
AGLAR_API extern const aglar_hash_algorithm aglar_gimli_hash;
AGLAR_API extern const aglar_hash_algorithm aglar_ascon_hash256;
#define AGLAR_ESCH256_DIGEST_SIZE 32
#define AGLAR_ESCH384_DIGEST_SIZE 48
#define AGLAR_GIMLI_HASH_DIGEST_SIZE 32
#define AGLAR_ASCON_HASH256_DIGEST_SIZE 32
#define AGLAR_MAX_DIGEST_SIZE 48

/* These are XOFs: they give any length, and their digest size is only the usual one. */
AGLAR_API extern const aglar_hash_algorithm aglar_xoesch256;
AGLAR_API extern const aglar_hash_algorithm aglar_xoesch384;
AGLAR_API extern const aglar_hash_algorithm aglar_gimli_hash_2017;
AGLAR_API extern const aglar_hash_algorithm aglar_ascon_xof128;
AGLAR_API extern const aglar_hash_algorithm
    aglar_ascon_cxof128; /* see aglar_hash_init_customized */
#define AGLAR_ASCON_CXOF128_MAX_CUSTOM_SIZE 256

AGLAR_API size_t aglar_aead_key_size(const aglar_aead_algorithm *aead);
AGLAR_API size_t aglar_aead_nonce_size(const aglar_aead_algorithm *aead);
AGLAR_API size_t aglar_aead_tag_size(const aglar_aead_algorithm *aead);
AGLAR_API size_t aglar_hash_digest_size(const aglar_hash_algorithm *hash);
AGLAR_API int aglar_hash_is_xof(const aglar_hash_algorithm *hash);

/* ---- Authenticated encryption ------------------------------------------------------
 * A nonce must never repeat under one key. One-shot encryption returns AGLAR_OK, unless on an
 * engine. A failed decryption returns AGLAR_ERR_AUTH and leaves zeros in `out`.
 * <aglar/sized.h> has forms of the first two calls that check the size of a nonce or key array. */

/* `out` takes in_len bytes of ciphertext, then the tag. */
AGLAR_API int aglar_aead_encrypt(const aglar_aead_algorithm *aead, uint8_t *out, const uint8_t *in,
                                 size_t in_len, const uint8_t *ad, size_t ad_len,
                                 const uint8_t *nonce, const uint8_t *key);

/* in_len includes the tag. */
AGLAR_API AGLAR_MUST_CHECK int aglar_aead_decrypt(const aglar_aead_algorithm *aead, uint8_t *out,
                                                  const uint8_t *in, size_t in_len,
                                                  const uint8_t *ad, size_t ad_len,
                                                  const uint8_t *nonce, const uint8_t *key);

AGLAR_API int aglar_aead_encrypt_detached(const aglar_aead_algorithm *aead, uint8_t *out,
                                          uint8_t *tag, const uint8_t *in, size_t in_len,
                                          const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                                          const uint8_t *key);

AGLAR_API AGLAR_MUST_CHECK int
aglar_aead_decrypt_detached(const aglar_aead_algorithm *aead, uint8_t *out, const uint8_t *in,
                            size_t in_len, const uint8_t *tag, const uint8_t *ad, size_t ad_len,
                            const uint8_t *nonce, const uint8_t *key);

/* Ascon-AEAD128 with the first tag_len bytes of its tag, 4 to 16; the sender just cuts the tag.
 * Otherwise AGLAR_ERR_UNSUPPORTED or AGLAR_ERR_ARGUMENT, with `out` untouched.
 *
 * The standard's limits: one tag_len for the key's whole life, so never take it from a packet.
 * Under 8 bytes only after a risk analysis. Change the key after 2^(8 * tag_len - 32) failed
 * decryptions; under 8 bytes, to be safe, after the first. The caller counts them. */
AGLAR_API AGLAR_MUST_CHECK int
aglar_aead_decrypt_truncated(const aglar_aead_algorithm *aead, uint8_t *out, const uint8_t *in,
                             size_t in_len, const uint8_t *tag, size_t tag_len, const uint8_t *ad,
                             size_t ad_len, const uint8_t *nonce, const uint8_t *key);

/* In pieces of any size: init, all associated data, the message, final. Each update writes
 * in_len bytes, and final wipes the context. A call out of order returns AGLAR_ERR_STATE.
 *
 * aglar_aead_decrypt_update hands out plaintext that is NOT YET AUTHENTICATED. Do not act
 * on it before final returns AGLAR_OK; <aglar/stream.h> has no such gap. */
typedef struct aglar_aead_ctx {
    union {
        uint32_t words[34 + (6 * sizeof(void *) / 4)];
        void *alignment;
    } private_storage;
} aglar_aead_ctx;

AGLAR_API void aglar_aead_init(aglar_aead_ctx *ctx, const aglar_aead_algorithm *aead,
                               const uint8_t *nonce, const uint8_t *key);
AGLAR_API AGLAR_MUST_CHECK int aglar_aead_update_ad(aglar_aead_ctx *ctx, const uint8_t *ad,
                                                    size_t ad_len);
AGLAR_API AGLAR_MUST_CHECK int aglar_aead_encrypt_update(aglar_aead_ctx *ctx, uint8_t *out,
                                                         const uint8_t *in, size_t in_len);
AGLAR_API AGLAR_MUST_CHECK int aglar_aead_encrypt_final(aglar_aead_ctx *ctx, uint8_t *tag);
AGLAR_API AGLAR_MUST_CHECK int aglar_aead_decrypt_update(aglar_aead_ctx *ctx, uint8_t *out,
                                                         const uint8_t *in, size_t in_len);
AGLAR_API AGLAR_MUST_CHECK int aglar_aead_decrypt_final(aglar_aead_ctx *ctx, const uint8_t *tag);

/* ---- Hashing -----------------------------------------------------------------------
 * Unless the hash is an XOF, any out_len but its digest size is AGLAR_ERR_ARGUMENT. */

AGLAR_API AGLAR_MUST_CHECK int aglar_hash(const aglar_hash_algorithm *hash, uint8_t *out,
                                          size_t out_len, const uint8_t *in, size_t in_len);

/* In pieces of any size: init, update, final. Final wipes the context, unless it fails. */
typedef struct aglar_hash_ctx {
    union {
        uint32_t words[26 + (6 * sizeof(void *) / 4)];
        void *alignment;
    } private_storage;
} aglar_hash_ctx;

AGLAR_API void aglar_hash_init(aglar_hash_ctx *ctx, const aglar_hash_algorithm *hash);
AGLAR_API AGLAR_MUST_CHECK int aglar_hash_update(aglar_hash_ctx *ctx, const uint8_t *in,
                                                 size_t in_len);
AGLAR_API AGLAR_MUST_CHECK int aglar_hash_final(aglar_hash_ctx *ctx, uint8_t *out, size_t out_len);

/* XOFs only: the next out_len bytes of output. Final gives the last piece, which may be empty. */
AGLAR_API AGLAR_MUST_CHECK int aglar_hash_squeeze(aglar_hash_ctx *ctx, uint8_t *out,
                                                  size_t out_len);

/* Init for Ascon-CXOF128 with a customization string of up to 256 bytes; every other call takes
 * that string as empty. AGLAR_ERR_UNSUPPORTED for another hash. */
AGLAR_API AGLAR_MUST_CHECK int aglar_hash_init_customized(aglar_hash_ctx *ctx,
                                                          const aglar_hash_algorithm *hash,
                                                          const uint8_t *custom, size_t custom_len);

/* ---- MACs and derived keys ---------------------------------------------------------
 * Aglar's own construction (docs/format.md), which no standard names. NOT FOR PASSWORDS: the key
 * must be random. `xof` is any XOF or aglar_gimli_hash; another hash is AGLAR_ERR_UNSUPPORTED.
 * A length outside these limits is AGLAR_ERR_ARGUMENT. Outputs of different lengths are unrelated.
 */
#define AGLAR_MAC_MIN_KEY_SIZE 16 /* for aglar_derive_key too */
#define AGLAR_MAC_MAX_KEY_SIZE 255
#define AGLAR_MAC_MIN_TAG_SIZE 8
#define AGLAR_MAC_MAX_TAG_SIZE 64
#define AGLAR_DERIVE_KEY_MAX_SIZE 65535U

AGLAR_API AGLAR_MUST_CHECK int aglar_mac(const aglar_hash_algorithm *xof, uint8_t *tag,
                                         size_t tag_len, const uint8_t *in, size_t in_len,
                                         const uint8_t *key, size_t key_len);

/* AGLAR_ERR_AUTH for a wrong tag, compared in constant time. Do not let the sender choose tag_len.
 */
AGLAR_API AGLAR_MUST_CHECK int aglar_mac_verify(const aglar_hash_algorithm *xof, const uint8_t *tag,
                                                size_t tag_len, const uint8_t *in, size_t in_len,
                                                const uint8_t *key, size_t key_len);

/* In pieces: this init, aglar_hash_update or its batch, and either final with the same tag_len. */
AGLAR_API AGLAR_MUST_CHECK int aglar_mac_init(aglar_hash_ctx *ctx, const aglar_hash_algorithm *xof,
                                              size_t tag_len, const uint8_t *key, size_t key_len);
AGLAR_API AGLAR_MUST_CHECK int aglar_mac_final(aglar_hash_ctx *ctx, uint8_t *tag, size_t tag_len);
AGLAR_API AGLAR_MUST_CHECK int aglar_mac_final_verify(aglar_hash_ctx *ctx, const uint8_t *tag,
                                                      size_t tag_len);

/* An independent key for each `info`, such as a device's serial number. */
AGLAR_API AGLAR_MUST_CHECK int aglar_derive_key(const aglar_hash_algorithm *xof, uint8_t *out,
                                                size_t out_len, const uint8_t *info,
                                                size_t info_len, const uint8_t *key,
                                                size_t key_len);

/* ---- Batches -----------------------------------------------------------------------
 * Independent messages of any lengths, side by side in SIMD lanes where the CPU has them.
 * Each result equals that of the single call with the same arguments. */

typedef struct aglar_aead_message {
    uint8_t *out;
    const uint8_t *in;
    size_t in_len;
    const uint8_t *ad;
    size_t ad_len;
    const uint8_t *nonce;
    const uint8_t *key;
    int status; /* set by the call */
} aglar_aead_message;

AGLAR_API int aglar_aead_encrypt_batch(const aglar_aead_algorithm *aead,
                                       aglar_aead_message *messages, size_t count);

/* Returns AGLAR_ERR_AUTH if any message fails; the others are decrypted all the same. */
AGLAR_API AGLAR_MUST_CHECK int aglar_aead_decrypt_batch(const aglar_aead_algorithm *aead,
                                                        aglar_aead_message *messages, size_t count);

typedef struct aglar_hash_message {
    uint8_t *out;
    size_t out_len;
    const uint8_t *in;
    size_t in_len;
} aglar_hash_message;

/* Writes nothing if any out_len is wrong. */
AGLAR_API AGLAR_MUST_CHECK int aglar_hash_batch(const aglar_hash_algorithm *hash,
                                                const aglar_hash_message *messages, size_t count);

typedef struct aglar_hash_piece {
    aglar_hash_ctx *ctx;
    const uint8_t *in;
    size_t in_len;
} aglar_hash_piece;

/* aglar_hash_update on distinct contexts, all begun with `hash`. On an error none changes,
 * unless an engine fails during the call. */
AGLAR_API AGLAR_MUST_CHECK int aglar_hash_update_batch(const aglar_hash_algorithm *hash,
                                                       const aglar_hash_piece *pieces,
                                                       size_t count);

typedef struct aglar_keyed_message {
    uint8_t *out; /* the tag, or the derived key */
    size_t out_len;
    const uint8_t *in; /* the data, or the info */
    size_t in_len;
    const uint8_t *key;
    size_t key_len;
} aglar_keyed_message;

/* These three write no output if the hash or any length is refused. Messages that have the first
 * one's `key` pointer and its lengths share the work on that key. */
AGLAR_API AGLAR_MUST_CHECK int aglar_mac_batch(const aglar_hash_algorithm *xof,
                                               const aglar_keyed_message *messages, size_t count);
AGLAR_API AGLAR_MUST_CHECK int aglar_derive_key_batch(const aglar_hash_algorithm *xof,
                                                      const aglar_keyed_message *messages,
                                                      size_t count);

typedef struct aglar_mac_check {
    const uint8_t *tag;
    size_t tag_len;
    const uint8_t *in;
    size_t in_len;
    const uint8_t *key;
    size_t key_len;
    int status; /* set by the call */
} aglar_mac_check;

/* Returns AGLAR_ERR_AUTH if any tag is wrong. Any other error is every check's status too. */
AGLAR_API AGLAR_MUST_CHECK int aglar_mac_verify_batch(const aglar_hash_algorithm *xof,
                                                      aglar_mac_check *checks, size_t count);

/* ---- Secrets ----------------------------------------------------------------------- */

/* Zeroes memory in a way that the compiler keeps: for keys, and for abandoned contexts. */
AGLAR_API void aglar_wipe(void *secret, size_t len);

/* 1 if the bytes are equal, else 0, in a time that depends on len alone. */
AGLAR_API AGLAR_MUST_CHECK int aglar_equal(const void *a, const void *b, size_t len);

/* ---- Names -------------------------------------------------------------------------
 * As in "schwaemm256-128" or "esch256". These calls link every algorithm of their kind. */

/* Takes any letter case; NULL if there is no such algorithm. */
AGLAR_API const aglar_aead_algorithm *aglar_aead_find(const char *name);
AGLAR_API const aglar_hash_algorithm *aglar_hash_find(const char *name);

AGLAR_API const char *aglar_aead_name(const aglar_aead_algorithm *aead);
AGLAR_API const char *aglar_hash_name(const aglar_hash_algorithm *hash);

/* Every algorithm, counting from 0; NULL past the last. */
AGLAR_API const aglar_aead_algorithm *aglar_aead_at(size_t index);
AGLAR_API const aglar_hash_algorithm *aglar_hash_at(size_t index);

/* ---- Back ends ---------------------------------------------------------------------
 * The built-in descriptors take the fastest code that the CPU runs. The calls below fill a
 * descriptor of your own, which works wherever a built-in one does. */

/* The back ends that this build can run on this CPU, counting from 0; NULL past the last. */
AGLAR_API const char *aglar_backend_at(size_t index);

typedef struct aglar_backend_info {
    const char *single; /* the back end of single calls */
    const char *batch;  /* the back end of batch calls */
    size_t lane_count;  /* how many messages fill a batch; 1 without lanes */
} aglar_backend_info;

AGLAR_API aglar_backend_info aglar_aead_backend(const aglar_aead_algorithm *aead);
AGLAR_API aglar_backend_info aglar_hash_backend(const aglar_hash_algorithm *hash);

/* AGLAR_ERR_UNSUPPORTED unless the named back end runs this algorithm here. */
AGLAR_API AGLAR_MUST_CHECK int aglar_aead_with_backend(aglar_aead_algorithm *out,
                                                       const aglar_aead_algorithm *aead,
                                                       const char *backend);
AGLAR_API AGLAR_MUST_CHECK int aglar_hash_with_backend(aglar_hash_algorithm *out,
                                                       const aglar_hash_algorithm *hash,
                                                       const char *backend);

/* Your own permutation, if it cannot fail: masked code, say. */
#define AGLAR_PERMUTATION_VERSION 1
enum {
    AGLAR_PERMUTATION_SPARKLE256 = 1,
    AGLAR_PERMUTATION_SPARKLE384 = 2,
    AGLAR_PERMUTATION_SPARKLE512 = 3,
    AGLAR_PERMUTATION_GIMLI = 4,
    AGLAR_PERMUTATION_ASCON = 5
};

typedef struct aglar_permutation {
    unsigned version; /* AGLAR_PERMUTATION_VERSION */
    unsigned kind;    /* AGLAR_PERMUTATION_SPARKLE256 and so on */
    /* As in <aglar/perm.h>. For Gimli, `steps` is always 24. */
    void (*permute)(uint32_t *state, unsigned steps);
} aglar_permutation;

/* AGLAR_ERR_ARGUMENT if the algorithm is built on another kind of permutation, and
 * AGLAR_ERR_UNSUPPORTED for an unknown version. `permutation` need not outlive the call. */
AGLAR_API AGLAR_MUST_CHECK int aglar_aead_with_permutation(aglar_aead_algorithm *out,
                                                           const aglar_aead_algorithm *aead,
                                                           const aglar_permutation *permutation);
AGLAR_API AGLAR_MUST_CHECK int aglar_hash_with_permutation(aglar_hash_algorithm *out,
                                                           const aglar_hash_algorithm *hash,
                                                           const aglar_permutation *permutation);

/* Or one that can: a hardware block, say. After any failure the call returns AGLAR_ERR_ENGINE and
 * leaves zeros in all its outputs, in place too and in every message of a batch. A context stays
 * failed until the next init; if init itself fails, the call after it says so. */
#define AGLAR_ENGINE_VERSION 1
typedef struct aglar_engine {
    unsigned version, kind;                                      /* as in aglar_permutation */
    int (*permute)(void *user, uint32_t *state, unsigned steps); /* 0, or it failed */
    void *user;
} aglar_engine;

/* The same errors as above. `engine` must outlive the descriptor and its contexts. */
AGLAR_API AGLAR_MUST_CHECK int aglar_aead_with_engine(aglar_aead_algorithm *out,
                                                      const aglar_aead_algorithm *aead,
                                                      const aglar_engine *engine);
AGLAR_API AGLAR_MUST_CHECK int aglar_hash_with_engine(aglar_hash_algorithm *out,
                                                      const aglar_hash_algorithm *hash,
                                                      const aglar_engine *engine);

#ifdef __cplusplus
}
#endif

#endif
