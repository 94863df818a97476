/*
 * A mode: how one algorithm turns a permutation into a cipher or a hash.
 *
 *   AEAD   start, big steps;  feed the associated data, pad, big steps;
 *          feed the message, pad, big steps;  tag
 *   hash   from the zero state: feed, pad, big steps;  squeeze
 *
 * The caller runs the big steps, so that a batch can run them in lanes.
 */
#ifndef AGLAR_MODES_MODE_H
#define AGLAR_MODES_MODE_H

#include "perm/backend.h"

enum { AGLAR_STATE_WORDS = 16, AGLAR_BLOCK_WORDS = 8, AGLAR_HASH_RATE = 16 };

/* One computation in progress. */
typedef struct AGLAR_MAY_ALIAS aglar_sponge {
    uint32_t state[AGLAR_STATE_WORDS];
    uint32_t block[AGLAR_BLOCK_WORDS]; /* plaintext not yet mixed in, then zeros */
    size_t used;                       /* bytes of the current block fed, or squeezed */
    const aglar_backend *backend;
    aglar_permute_fn *permute; /* the back end's, or the application's */
} aglar_sponge;

/* The state comes first. */
AGLAR_INLINE aglar_sponge *sponge_of(uint32_t *state)
{
    return (aglar_sponge *)(void *)state;
}

typedef enum aglar_family {
    AGLAR_ON_SPARKLE256 = 1,
    AGLAR_ON_SPARKLE384,
    AGLAR_ON_SPARKLE512,
    AGLAR_ON_GIMLI
} aglar_family;

typedef struct aglar_mode {
    const aglar_choice *backends;

    /* AEAD only. */
    void (*start)(aglar_sponge *sponge, const uint8_t *nonce, const uint8_t *key);
    /* Any number of bytes. Unless absorbing, writes as many to `out`. */
    void (*feed)(aglar_sponge *sponge, uint8_t *out, const uint8_t *in, size_t len, aglar_op op);
    /* Moves `block` into the state. NULL if the mode feeds the state directly. */
    void (*mix)(aglar_sponge *sponge);
    /* Ends what was fed with `op`. Returns whether big steps must follow. */
    bool (*pad)(aglar_sponge *sponge, aglar_op op);
    /* AEAD only. */
    void (*tag)(const aglar_sponge *sponge, uint8_t *tag, const uint8_t *key);

#if AGLAR_SPECIALISE
    void (*seal)(aglar_sponge *sponge, const aglar_message *message, uint8_t *tag);
    bool (*open)(aglar_sponge *sponge, const aglar_message *message, const uint8_t *tag);
    void (*digest)(aglar_sponge *sponge, uint8_t *out, size_t out_len, const uint8_t *in,
                   size_t in_len);
#endif

    uint8_t family;
    uint8_t slim_steps;
    uint8_t big_steps;
    uint8_t rate; /* also the size of the nonce */
    uint8_t key_size;
    uint8_t output_size; /* of the tag or the digest */
    bool is_xof;
} aglar_mode;

extern const aglar_mode aglar_schwaemm128_128_mode;
extern const aglar_mode aglar_schwaemm192_192_mode;
extern const aglar_mode aglar_schwaemm256_128_mode;
extern const aglar_mode aglar_schwaemm256_256_mode;
extern const aglar_mode aglar_gimli_cipher_mode;
extern const aglar_mode aglar_esch256_mode;
extern const aglar_mode aglar_esch384_mode;
extern const aglar_mode aglar_xoesch256_mode;
extern const aglar_mode aglar_xoesch384_mode;
extern const aglar_mode aglar_gimli_hash_mode;
extern const aglar_mode aglar_gimli_hash_2017_mode;

#endif
