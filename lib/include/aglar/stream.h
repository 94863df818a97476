/*
 * The encrypted file format of the aglar command (docs/format.md): a header, then chunks
 * that are each authenticated alone. No heap; a reader needs one chunk of RAM.
 * If an engine fails, a call leaves zeros in all its outputs and lengths; a header stays failed.
 * The caller supplies randomness and, for passphrases and recipients, scrypt and X25519.
 */
#ifndef AGLAR_STREAM_H
#define AGLAR_STREAM_H

#include <stdbool.h>

#include "../aglar.h"

#ifdef __cplusplus
extern "C" {
#endif

#define AGLAR_STREAM_KEY_SIZE 32
#define AGLAR_STREAM_SALT_SIZE 32
#define AGLAR_STREAM_MIN_CHUNK_LOG2 8
#define AGLAR_STREAM_MAX_CHUNK_LOG2 24
#define AGLAR_STREAM_MAX_SLOTS 255
#define AGLAR_STREAM_MAX_WORK 22

/* A cipher and the XOF that goes with it. To force a back end or plug in a permutation,
 * copy one and point it at your own descriptors of the same two algorithms. */
typedef struct aglar_stream_cipher {
    const aglar_aead_algorithm *aead;
    const aglar_hash_algorithm *xof;
    uint8_t id;
} aglar_stream_cipher;

AGLAR_API extern const aglar_stream_cipher aglar_stream_schwaemm256_128;
AGLAR_API extern const aglar_stream_cipher aglar_stream_schwaemm256_256;
AGLAR_API extern const aglar_stream_cipher aglar_stream_schwaemm192_192;
AGLAR_API extern const aglar_stream_cipher aglar_stream_schwaemm128_128;
AGLAR_API extern const aglar_stream_cipher aglar_stream_gimli_cipher;
AGLAR_API extern const aglar_stream_cipher aglar_stream_ascon_aead128;

/* All of them, the default first, as an aglar_stream_source takes them. This links them all. */
AGLAR_API const aglar_stream_cipher *const *aglar_stream_ciphers(size_t *count);

/* An open stream. Threads may share it. It holds a key: aglar_wipe it when done. */
typedef struct aglar_stream {
    const aglar_stream_cipher *cipher; /* must outlive the stream */
    uint32_t chunk_size;               /* plaintext bytes in a full chunk */
    uint8_t private_keys[64];
    void *private_spare[2];
} aglar_stream;

/* Each slot of the header is one way to open the file. Its secret is: */
enum {
    AGLAR_SLOT_KEY = 1,        /* the 32-byte key */
    AGLAR_SLOT_PASSPHRASE = 2, /* 32 bytes from scrypt */
    AGLAR_SLOT_RECIPIENT = 3   /* 96 bytes: X25519 shared secret, ephemeral key, recipient */
};

/* ---- Writing a header -------------------------------------------------------------- */

typedef struct aglar_stream_secret {
    uint8_t type;
    uint8_t work; /* scrypt's log2 N, for a passphrase */
    const uint8_t *secret;
} aglar_stream_secret;

typedef struct aglar_stream_params {
    const aglar_stream_cipher *cipher;
    unsigned chunk_log2;
    const uint8_t *salt;     /* 32 random bytes, FRESH FOR EVERY FILE */
    const uint8_t *file_key; /* 32 more, likewise */
    const aglar_stream_secret *slots;
    size_t slot_count;
    const uint8_t *context; /* what the reader must also know; usually empty */
    size_t context_len;
} aglar_stream_params;

/* Room enough for a header. One with a single key slot takes exactly 127 bytes. */
#define AGLAR_STREAM_HEADER_BOUND(slot_count) (76 + (83 * (slot_count)))

/* Refuses what a reader would, with the same status.
 * *header_len gives the room in `header` and takes the length written. AGLAR_ERR_ARGUMENT if
 * that is too little, the salt equals the file key, or an X25519 shared secret is zero.
 * The caller must refuse a recipient of 2^255 - 19 or more: nobody could open that slot. */
AGLAR_API AGLAR_MUST_CHECK int aglar_stream_create(aglar_stream *stream, uint8_t *header,
                                                   size_t *header_len,
                                                   const aglar_stream_params *params);

/* ---- Reading a header -------------------------------------------------------------- */

typedef struct aglar_stream_source {
    /* Returns how many bytes it stored: fewer than len only at the end, or on an error. */
    size_t (*read)(void *user, uint8_t *out, size_t len);
    void *user;
    /* The ciphers to accept. Only these are linked. */
    const aglar_stream_cipher *const *ciphers;
    size_t cipher_count;
} aglar_stream_source;

/* Reads exactly the header and opens it with a key. AGLAR_ERR_LOCKED means a wrong key,
 * and AGLAR_ERR_AUTH a wrong context or an altered header. */
AGLAR_API AGLAR_MUST_CHECK int aglar_stream_open_with_key(aglar_stream *stream,
                                                          const aglar_stream_source *source,
                                                          const uint8_t key[AGLAR_STREAM_KEY_SIZE],
                                                          const uint8_t *context,
                                                          size_t context_len);

/* The same in steps, for other kinds of slot: read the preamble, read every slot, unlock
 * one (at once, or after reading them all), and open. Nothing that the header says is
 * authenticated before aglar_stream_open succeeds. */
typedef struct aglar_stream_header {
    const aglar_stream_cipher *cipher;
    uint32_t chunk_size;
    uint32_t size; /* bytes read; after the last slot, where the chunks start */
    uint8_t slot_count;
    uint8_t salt[AGLAR_STREAM_SALT_SIZE];

    uint8_t private_slots_left;
    uint8_t private_flags;
    uint8_t private_preamble[44];
    uint8_t private_file_key[32];
    uint8_t private_tag[32];
    aglar_hash_ctx private_digest;
    void *private_spare[2];
} aglar_stream_header;

typedef struct aglar_stream_slot {
    uint8_t type;          /* skip those that you do not know */
    uint8_t work;          /* of a passphrase slot */
    uint8_t ephemeral[32]; /* of a recipient slot */
    uint8_t private_sealed[48];
    uint8_t private_spare[6];
} aglar_stream_slot;

AGLAR_API AGLAR_MUST_CHECK int aglar_stream_read_preamble(aglar_stream_header *header,
                                                          const aglar_stream_source *source);

/* Call it slot_count times. The last call also reads the header's tag. */
AGLAR_API AGLAR_MUST_CHECK int aglar_stream_read_slot(aglar_stream_header *header,
                                                      aglar_stream_slot *slot,
                                                      const aglar_stream_source *source);

/* AGLAR_ERR_LOCKED if the secret is not this slot's; try another. On success the header
 * holds the file key, so open it or aglar_wipe it. */
AGLAR_API AGLAR_MUST_CHECK int aglar_stream_unlock(aglar_stream_header *header,
                                                   const aglar_stream_slot *slot,
                                                   const uint8_t *secret, size_t secret_len);

/* Checks the header's tag, and wipes the file key from the header whatever the result. */
AGLAR_API AGLAR_MUST_CHECK int aglar_stream_open(aglar_stream *stream, aglar_stream_header *header,
                                                 const uint8_t *context, size_t context_len);

/* ---- Chunks ------------------------------------------------------------------------
 * Both calls take a run of chunks that starts with number `index`, counting from 0, and
 * spread it over SIMD lanes. Runs may come in any order. A run holds whole chunks, unless
 * `last` says that it reaches the end: the final chunk is always short, and may be empty.
 * Only one chunk can be processed in place; more is AGLAR_ERR_ARGUMENT. */

/* `out` needs in_len bytes and a tag for each chunk: in_len / chunk_size, and one more if `last`.
 * Never encrypt different data under one index. */
AGLAR_API AGLAR_MUST_CHECK int aglar_stream_encrypt(const aglar_stream *stream, uint8_t *out,
                                                    size_t *written, const uint8_t *in,
                                                    size_t in_len, uint64_t index, bool last);

/* `out` needs in_len bytes less the tags.
 * *written counts verified bytes, on failure too: then the chunk at fault is number
 * index + *written / chunk_size, and `out` holds no plaintext from there on.
 * A file is whole only once a call with `last` has succeeded. */
AGLAR_API AGLAR_MUST_CHECK int aglar_stream_decrypt(const aglar_stream *stream, uint8_t *out,
                                                    size_t *written, const uint8_t *in,
                                                    size_t in_len, uint64_t index, bool last);

#ifdef __cplusplus
}
#endif

#endif
