/* Esch and XOEsch: a sponge over SPARKLE that spreads each block over the left branches. */
#include "modes/whole.h"
#include "perm/sparkle/sparkle.h"

enum { ESCH_RATE = 16 };

AGLAR_INLINE size_t esch_left_words(const aglar_parts *mode)
{
    return mode->state_words / 2;
}

AGLAR_INLINE void esch_mix(const aglar_parts *mode, aglar_sponge *sponge)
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
    for (size_t i = 0; i < ESCH_RATE / 4; i++) {
        sponge->state[i] ^= block[i];
        block[i] = 0;
    }
}

AGLAR_INLINE unsigned esch_pad(const aglar_parts *mode, aglar_sponge *sponge)
{
    uint32_t domain = mode->is_xof ? 4 : 0;

    if (sponge->used == ESCH_RATE) {
        domain |= 2;
    } else {
        domain |= 1;
        *word_byte(sponge->block, sponge->used) = 0x80;
    }
    sponge->state[esch_left_words(mode) - 1] ^= domain << 24;
    sponge->used = 0;
    mode->mix(sponge);
    return mode->big_steps;
}

/* Defines what a width's hash and XOF share, with its sizes as constants. */
#define ESCH_BLOCKS(mode, feed, mix)                     \
    SPONGE_FEED(mode, feed)                              \
    static AGLAR_NOINLINE void mix(aglar_sponge *sponge) \
    {                                                    \
        esch_mix(AGLAR_PARTS(mode), sponge);             \
    }

/* And what sets them apart. */
#define ESCH_ENDING(mode, sole, pad, digest)               \
    static unsigned pad(aglar_sponge *sponge, aglar_op op) \
    {                                                      \
        (void)op;                                          \
        return esch_pad(AGLAR_PARTS(mode), sponge);        \
    }                                                      \
    WHOLE_HASH(mode, sole, digest)

AGLAR_DECLARE_MODE(aglar_esch256_mode);
AGLAR_DECLARE_MODE(aglar_xoesch256_mode);
AGLAR_DECLARE_MODE(aglar_esch384_mode);
AGLAR_DECLARE_MODE(aglar_xoesch384_mode);

ESCH_BLOCKS(aglar_esch256_mode, esch256_feed, esch256_mix)
ESCH_ENDING(aglar_esch256_mode, AGLAR_ESCH256_SOLE_WHOLE, esch256_pad, esch256_digest)
ESCH_ENDING(aglar_xoesch256_mode, AGLAR_ESCH256_SOLE_WHOLE, xoesch256_pad, xoesch256_digest)

#define ESCH256_SIZES                                                                              \
    .permutation = AGLAR_PERMUTATION_SPARKLE384, .state_words = 12, .slim_steps = SPARKLE384_SLIM, \
    .big_steps = SPARKLE384_BIG, .rate = ESCH_RATE, .output_size = AGLAR_ESCH256_DIGEST_SIZE
#define ESCH256_PARTS .backends = aglar_esch256_backends, .feed = esch256_feed, .mix = esch256_mix

AGLAR_MODE(aglar_esch256_mode, (ESCH256_SIZES), (.digest = esch256_digest), ESCH256_PARTS,
           .pad = esch256_pad);
AGLAR_MODE(aglar_xoesch256_mode, (ESCH256_SIZES, .is_xof = true), (.digest = xoesch256_digest),
           ESCH256_PARTS, .pad = xoesch256_pad);

ESCH_BLOCKS(aglar_esch384_mode, esch384_feed, esch384_mix)
ESCH_ENDING(aglar_esch384_mode, AGLAR_ESCH384_SOLE_WHOLE, esch384_pad, esch384_digest)
ESCH_ENDING(aglar_xoesch384_mode, AGLAR_ESCH384_SOLE_WHOLE, xoesch384_pad, xoesch384_digest)

#define ESCH384_SIZES                                                                              \
    .permutation = AGLAR_PERMUTATION_SPARKLE512, .state_words = 16, .slim_steps = SPARKLE512_SLIM, \
    .big_steps = SPARKLE512_BIG, .rate = ESCH_RATE, .output_size = AGLAR_ESCH384_DIGEST_SIZE
#define ESCH384_PARTS .backends = aglar_esch384_backends, .feed = esch384_feed, .mix = esch384_mix

AGLAR_MODE(aglar_esch384_mode, (ESCH384_SIZES), (.digest = esch384_digest), ESCH384_PARTS,
           .pad = esch384_pad);
AGLAR_MODE(aglar_xoesch384_mode, (ESCH384_SIZES, .is_xof = true), (.digest = xoesch384_digest),
           ESCH384_PARTS, .pad = xoesch384_pad);
