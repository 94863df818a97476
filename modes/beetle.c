/* Schwaemm: the Beetle mode over SPARKLE. The capacity is the size of the key and the tag. */
#include "modes/whole.h"
#include "perm/sparkle/sparkle.h"

/* The rate's halves (L, R) become (R, R ^ L), and take the block and the capacity. */
AGLAR_INLINE void beetle_mix(const aglar_mode *mode, aglar_sponge *sponge)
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

AGLAR_INLINE bool beetle_pad(const aglar_mode *mode, aglar_sponge *sponge, aglar_op op)
{
    uint32_t domain = (op == AGLAR_ABSORB ? 0 : 2) ^ (1U << (mode->key_size / 8));

    if (sponge->used == 0) {
        return false; /* empty associated data, or an empty message, is skipped */
    }
    if (sponge->used == mode->rate) {
        domain ^= 1;
    } else {
        *word_byte(sponge->block, sponge->used) = 0x80;
    }
    xor_word(sponge->state, sponge_state_words(mode) - 1, domain << 24);
    sponge->used = 0;
    mode->mix(sponge);
    return true;
}

AGLAR_INLINE void beetle_tag(const aglar_mode *mode, const aglar_sponge *sponge, uint8_t *tag,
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

/* Compiles the functions above for one variant, with its sizes as constants. */
#define SCHWAEMM_MODE(name, permutation, rate_bytes, capacity_bytes)                              \
    static WHOLE_STEP void name##_start(aglar_sponge *sponge, const uint8_t *nonce,               \
                                        const uint8_t *key)                                       \
    {                                                                                             \
        sponge_start(&aglar_##name##_mode, sponge, nonce, key);                                   \
    }                                                                                             \
    static AGLAR_NOINLINE void name##_feed(aglar_sponge *sponge, uint8_t *out, const uint8_t *in, \
                                           size_t len, aglar_op op)                               \
    {                                                                                             \
        sponge_feed(&aglar_##name##_mode, sponge, out, in, len, op);                              \
    }                                                                                             \
    static WHOLE_STEP void name##_mix(aglar_sponge *sponge)                                       \
    {                                                                                             \
        beetle_mix(&aglar_##name##_mode, sponge);                                                 \
    }                                                                                             \
    static inline bool name##_pad(aglar_sponge *sponge, aglar_op op)                              \
    {                                                                                             \
        return beetle_pad(&aglar_##name##_mode, sponge, op);                                      \
    }                                                                                             \
    static void name##_tag(const aglar_sponge *sponge, uint8_t *tag, const uint8_t *key)          \
    {                                                                                             \
        beetle_tag(&aglar_##name##_mode, sponge, tag, key);                                       \
    }                                                                                             \
    WHOLE_AEAD(name)                                                                              \
    const aglar_mode aglar_##name##_mode = {.backends = aglar_##name##_backends,                  \
                                            .start = name##_start,                                \
                                            .feed = name##_feed,                                  \
                                            .mix = name##_mix,                                    \
                                            .pad = name##_pad,                                    \
                                            .tag = name##_tag,                                    \
                                            .family = AGLAR_ON_##permutation,                     \
                                            .slim_steps = permutation##_SLIM,                     \
                                            .big_steps = permutation##_BIG,                       \
                                            .rate = (rate_bytes),                                 \
                                            .key_size = (capacity_bytes),                         \
                                            .output_size = (capacity_bytes),                      \
                                            WHOLE_AEAD_ENTRIES(name)}

SCHWAEMM_MODE(schwaemm128_128, SPARKLE256, 16, 16);
SCHWAEMM_MODE(schwaemm192_192, SPARKLE384, 24, 24);
SCHWAEMM_MODE(schwaemm256_128, SPARKLE384, 32, 16);
SCHWAEMM_MODE(schwaemm256_256, SPARKLE512, 32, 32);
