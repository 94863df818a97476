/* Esch and XOEsch: a sponge over SPARKLE that spreads each block over the left branches. */
#include "modes/whole.h"
#include "perm/sparkle/sparkle.h"

AGLAR_INLINE size_t esch_left_words(const aglar_mode *mode)
{
    return sponge_state_words(mode) / 2;
}

AGLAR_INLINE void esch_mix(const aglar_mode *mode, aglar_sponge *sponge)
{
    const size_t left_words = esch_left_words(mode);
    uint32_t *block = sponge->block;
    const uint32_t from_x = sparkle_ell(block[0] ^ block[2]);
    const uint32_t from_y = sparkle_ell(block[1] ^ block[3]);

    AGLAR_UNROLL_WORDS
    for (size_t i = 0; i < left_words; i += 2) {
        sponge->state[i] ^= from_y;
        sponge->state[i + 1] ^= from_x;
    }
    AGLAR_UNROLL_WORDS
    for (size_t i = 0; i < AGLAR_HASH_RATE / 4; i++) {
        sponge->state[i] ^= block[i];
        block[i] = 0;
    }
}

AGLAR_INLINE bool esch_pad(const aglar_mode *mode, aglar_sponge *sponge)
{
    uint32_t domain = mode->is_xof ? 4 : 0;

    if (sponge->used == AGLAR_HASH_RATE) {
        domain |= 2;
    } else {
        domain |= 1;
        *word_byte(sponge->block, sponge->used) = 0x80;
    }
    sponge->state[esch_left_words(mode) - 1] ^= domain << 24;
    sponge->used = 0;
    mode->mix(sponge);
    return true;
}

/* `base` is the hash whose blocks this mode shares: an XOF differs only in its padding. */
#define ESCH_MODE(name, base, permutation, digest_bytes, xof)                    \
    static bool name##_pad(aglar_sponge *sponge, aglar_op op)                    \
    {                                                                            \
        (void)op;                                                                \
        return esch_pad(&aglar_##name##_mode, sponge);                           \
    }                                                                            \
    WHOLE_HASH(name)                                                             \
    const aglar_mode aglar_##name##_mode = {.backends = aglar_##base##_backends, \
                                            .feed = base##_feed,                 \
                                            .mix = base##_mix,                   \
                                            .pad = name##_pad,                   \
                                            .family = AGLAR_ON_##permutation,    \
                                            .slim_steps = permutation##_SLIM,    \
                                            .big_steps = permutation##_BIG,      \
                                            .rate = AGLAR_HASH_RATE,             \
                                            .output_size = (digest_bytes),       \
                                            .is_xof = (xof),                     \
                                            WHOLE_HASH_ENTRIES(name)}

/* Compiles the functions above for one width, with its sizes as constants. */
#define ESCH_MODES(name, permutation, digest_bytes)                                               \
    static AGLAR_NOINLINE void name##_feed(aglar_sponge *sponge, uint8_t *out, const uint8_t *in, \
                                           size_t len, aglar_op op)                               \
    {                                                                                             \
        (void)op;                                                                                 \
        sponge_feed(&aglar_##name##_mode, sponge, out, in, len, AGLAR_ABSORB);                    \
    }                                                                                             \
    static AGLAR_NOINLINE void name##_mix(aglar_sponge *sponge)                                   \
    {                                                                                             \
        esch_mix(&aglar_##name##_mode, sponge);                                                   \
    }                                                                                             \
    ESCH_MODE(name, name, permutation, digest_bytes, false);                                      \
    ESCH_MODE(xo##name, name, permutation, digest_bytes, true)

ESCH_MODES(esch256, SPARKLE384, 32);
ESCH_MODES(esch384, SPARKLE512, 48);
