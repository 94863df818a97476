/* Schwaemm: the Beetle mode over SPARKLE. The capacity is the size of the key and the tag. */
#include "modes/whole.h"
#include "perm/sparkle/sparkle.h"

/* The rate's halves (L, R) become (R, R ^ L), and take the block and the capacity. */
AGLAR_INLINE void beetle_mix(const aglar_parts *mode, aglar_sponge *sponge)
{
    const size_t half = mode->rate / 8;
    const size_t capacity_words = mode->key_size / 4;
    uint32_t *rate = sponge->state;
    const uint32_t *capacity = rate + (2 * half);

#ifdef AGLAR_HAVE_QUADS
    if (half == 4) {
        aglar_quad *quads = (aglar_quad *)rate;
        const aglar_quad *block = (aglar_quad *)sponge->block;
        const aglar_quad left = quads[0];

        quads[0] = quads[1] ^ block[0] ^ quads[2];
        quads[1] ^= left ^ block[1] ^ quads[capacity_words == half ? 2 : 3];
        wipe_words(sponge->block, 2 * half);
        return;
    }
#endif
    AGLAR_UNROLL
    for (size_t i = 0; i < half; i++) {
        const size_t j = half + i;
        const uint32_t left = rate[i];
        const uint32_t right = rate[j];

        rate[i] = right ^ sponge->block[i] ^ capacity[i];
        rate[j] = right ^ left ^ sponge->block[j] ^ capacity[capacity_words == half ? i : j];
        sponge->block[i] = 0;
        sponge->block[j] = 0;
    }
}

AGLAR_INLINE unsigned beetle_pad(const aglar_parts *mode, aglar_sponge *sponge, aglar_op op)
{
    uint32_t domain = (op == AGLAR_ABSORB ? 0 : 2) ^ (1U << (mode->key_size / 8));

    if (sponge->used == 0) {
        return 0; /* an empty message is skipped */
    }
    if (sponge->used == mode->rate) {
        domain ^= 1;
    } else {
        *word_byte(sponge->block, sponge->used) = 0x80;
    }
    xor_word(sponge->state, mode->state_words - 1U, domain << 24);
    sponge->used = 0;
    mode->mix(sponge);
    return mode->big_steps;
}

AGLAR_INLINE void beetle_tag(const aglar_parts *mode, const aglar_sponge *sponge, uint8_t *tag,
                             const uint8_t *key)
{
    const size_t key_words = mode->key_size / 4;
    const uint32_t *capacity = sponge->state + (mode->rate / 4);

#ifdef AGLAR_HAVE_QUADS
    if (key_words % 4 == 0) {
        for (size_t i = 0; i < key_words / 4; i++) {
            ((aglar_quad *)tag)[i] =
                ((const aglar_quad *)capacity)[i] ^ ((const aglar_quad *)key)[i];
        }
        return;
    }
#endif
    AGLAR_UNROLL_WORDS
    for (size_t i = 0; i < key_words; i++) {
        store32(tag + (4 * i), capacity[i] ^ load32(key + (4 * i)));
    }
}

/* Defines a variant's mode and the functions named, with its sizes as constants. */
#define SCHWAEMM_MODE(mode, list, sole, kind, slim, big, rate_bytes, capacity_bytes, start_fn,  \
                      feed_fn, mix_fn, pad_fn, tag_fn, crypt_fn, seal_fn, open_fn)              \
    AGLAR_DECLARE_MODE(mode);                                                                   \
    static WHOLE_STEP void start_fn(aglar_sponge *sponge, const uint8_t *nonce,                 \
                                    const uint8_t *key)                                         \
    {                                                                                           \
        sponge_start(AGLAR_PARTS(mode), sponge, nonce, key);                                    \
    }                                                                                           \
    static WHOLE_STEP void mix_fn(aglar_sponge *sponge)                                         \
    {                                                                                           \
        beetle_mix(AGLAR_PARTS(mode), sponge);                                                  \
    }                                                                                           \
    static WHOLE_PAD unsigned pad_fn(aglar_sponge *sponge, aglar_op op)                         \
    {                                                                                           \
        return beetle_pad(AGLAR_PARTS(mode), sponge, op);                                       \
    }                                                                                           \
    static void tag_fn(const aglar_sponge *sponge, uint8_t *tag, const uint8_t *key)            \
    {                                                                                           \
        beetle_tag(AGLAR_PARTS(mode), sponge, tag, key);                                        \
    }                                                                                           \
    SPONGE_FEED(mode, feed_fn)                                                                  \
    WHOLE_AEAD(mode, sole, crypt_fn, seal_fn, open_fn)                                          \
    AGLAR_MODE(mode,                                                                            \
               (.permutation = (kind), .state_words = ((rate_bytes) + (capacity_bytes)) / 4,    \
                .slim_steps = (slim), .big_steps = (big), .rate = (rate_bytes),                 \
                .key_size = (capacity_bytes), .output_size = (capacity_bytes)),                 \
               (.seal = (seal_fn), .open = (open_fn)), .backends = (list), .start = (start_fn), \
               .feed = (feed_fn), .mix = (mix_fn), .pad = (pad_fn), .tag = (tag_fn))

SCHWAEMM_MODE(aglar_schwaemm128_128_mode, aglar_schwaemm128_128_backends,
              AGLAR_SCHWAEMM128_128_SOLE_WHOLE, AGLAR_PERMUTATION_SPARKLE256, SPARKLE256_SLIM,
              SPARKLE256_BIG, 16, 16, schwaemm128_128_start, schwaemm128_128_feed,
              schwaemm128_128_mix, schwaemm128_128_pad, schwaemm128_128_tag, schwaemm128_128_crypt,
              schwaemm128_128_seal, schwaemm128_128_open);

SCHWAEMM_MODE(aglar_schwaemm192_192_mode, aglar_schwaemm192_192_backends,
              AGLAR_SCHWAEMM192_192_SOLE_WHOLE, AGLAR_PERMUTATION_SPARKLE384, SPARKLE384_SLIM,
              SPARKLE384_BIG, 24, 24, schwaemm192_192_start, schwaemm192_192_feed,
              schwaemm192_192_mix, schwaemm192_192_pad, schwaemm192_192_tag, schwaemm192_192_crypt,
              schwaemm192_192_seal, schwaemm192_192_open);

SCHWAEMM_MODE(aglar_schwaemm256_128_mode, aglar_schwaemm256_128_backends,
              AGLAR_SCHWAEMM256_128_SOLE_WHOLE, AGLAR_PERMUTATION_SPARKLE384, SPARKLE384_SLIM,
              SPARKLE384_BIG, 32, 16, schwaemm256_128_start, schwaemm256_128_feed,
              schwaemm256_128_mix, schwaemm256_128_pad, schwaemm256_128_tag, schwaemm256_128_crypt,
              schwaemm256_128_seal, schwaemm256_128_open);

SCHWAEMM_MODE(aglar_schwaemm256_256_mode, aglar_schwaemm256_256_backends,
              AGLAR_SCHWAEMM256_256_SOLE_WHOLE, AGLAR_PERMUTATION_SPARKLE512, SPARKLE512_SLIM,
              SPARKLE512_BIG, 32, 32, schwaemm256_256_start, schwaemm256_256_feed,
              schwaemm256_256_mix, schwaemm256_256_pad, schwaemm256_256_tag, schwaemm256_256_crypt,
              schwaemm256_256_seal, schwaemm256_256_open);
