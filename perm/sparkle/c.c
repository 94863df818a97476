/* SPARKLE in portable C. Every other back end is tested against this one. */
#include "aglar/perm.h"
#include "perm/sparkle/sparkle.h"

AGLAR_INLINE void alzette_round(uint32_t *branch, unsigned r, unsigned s, uint32_t rcon)
{
    branch[0] += ror32(branch[1], r);
    branch[1] ^= ror32(branch[0], s);
    branch[0] ^= rcon;
}

AGLAR_INLINE void alzette(uint32_t *branch, uint32_t rcon)
{
    alzette_round(branch, 31, 24, rcon);
    alzette_round(branch, 17, 17, rcon);
    alzette_round(branch, 0, 31, rcon);
    alzette_round(branch, 24, 16, rcon);
}

/* Applied to the x words, then to the y words: each takes the other's sum. */
AGLAR_INLINE void feistel(uint32_t *left, size_t half, uint32_t other_sum)
{
    uint32_t *right = left + (2 * half);
    const uint32_t spread = sparkle_ell(other_sum);
    const uint32_t first = right[0] ^ left[0] ^ spread;

    right[0] = left[0];
    AGLAR_UNROLL
    for (size_t j = 1; j < half; j++) {
        left[2 * (j - 1)] = right[2 * j] ^ left[2 * j] ^ spread;
        right[2 * j] = left[2 * j];
    }
    left[2 * (half - 1)] = first;
}

AGLAR_INLINE void sparkle_steps(uint32_t *state, size_t half, unsigned steps)
{
    for (unsigned step = 0; step < steps; step++) {
        state[1] ^= sparkle_rcon(step % 8);
        state[3] ^= step;

        AGLAR_UNROLL
        for (size_t j = 0; j < 2 * half; j++) {
            alzette(state + (2 * j), sparkle_rcon(j));
        }

        uint32_t sum_x = 0;
        uint32_t sum_y = 0;
        AGLAR_UNROLL
        for (size_t j = 0; j < half; j++) {
            sum_x ^= state[2 * j];
            sum_y ^= state[(2 * j) + 1];
        }
        feistel(state, half, sum_y);
        feistel(state + 1, half, sum_x);
    }
}

#if defined(AGLAR_SMALL) || defined(__AVR__)
static AGLAR_NOINLINE void sparkle_portable(uint32_t *state, size_t half, unsigned steps)
{
    sparkle_steps(state, half, steps);
}
#else
/* Works on a copy, which the compiler keeps in registers. */
AGLAR_INLINE void sparkle_portable(uint32_t *state, size_t half, unsigned steps)
{
    uint32_t words[16];
    AGLAR_UNROLL
    for (size_t i = 0; i < 4 * half; i++) {
        words[i] = state[i];
    }
    sparkle_steps(words, half, steps);
    AGLAR_UNROLL
    for (size_t i = 0; i < 4 * half; i++) {
        state[i] = words[i];
    }
}
#endif

static AGLAR_NOINLINE void sparkle256_spilling(uint32_t *state, unsigned steps)
{
    sparkle_portable(state, 2, steps);
}

static AGLAR_NOINLINE void sparkle384_spilling(uint32_t *state, unsigned steps)
{
    sparkle_portable(state, 3, steps);
}

static AGLAR_NOINLINE void sparkle512_spilling(uint32_t *state, unsigned steps)
{
    sparkle_portable(state, 4, steps);
}

void aglar_sparkle256_c(uint32_t *state, unsigned steps)
{
    sparkle256_spilling(state, steps);
    wipe_spills();
}

void aglar_sparkle384_c(uint32_t *state, unsigned steps)
{
    sparkle384_spilling(state, steps);
    wipe_spills();
}

void aglar_sparkle512_c(uint32_t *state, unsigned steps)
{
    sparkle512_spilling(state, steps);
    wipe_many_spills();
}

const aglar_backend aglar_schwaemm128_128_c = {.permute = aglar_sparkle256_c, .id = AGLAR_ID_C};
const aglar_backend aglar_schwaemm192_192_c = {.permute = aglar_sparkle384_c, .id = AGLAR_ID_C};
const aglar_backend aglar_schwaemm256_128_c = {.permute = aglar_sparkle384_c, .id = AGLAR_ID_C};
const aglar_backend aglar_schwaemm256_256_c = {.permute = aglar_sparkle512_c, .id = AGLAR_ID_C};
const aglar_backend aglar_esch256_c = {.permute = aglar_sparkle384_c, .id = AGLAR_ID_C};
const aglar_backend aglar_esch384_c = {.permute = aglar_sparkle512_c, .id = AGLAR_ID_C};

#ifndef AGLAR_TUNED_SPARKLE
AGLAR_SOLE_CHOICE(aglar_schwaemm128_128_backends, aglar_schwaemm128_128_c);
AGLAR_SOLE_CHOICE(aglar_schwaemm192_192_backends, aglar_schwaemm192_192_c);
AGLAR_SOLE_CHOICE(aglar_schwaemm256_128_backends, aglar_schwaemm256_128_c);
AGLAR_SOLE_CHOICE(aglar_schwaemm256_256_backends, aglar_schwaemm256_256_c);
AGLAR_SOLE_CHOICE(aglar_esch256_backends, aglar_esch256_c);
AGLAR_SOLE_CHOICE(aglar_esch384_backends, aglar_esch384_c);

void aglar_sparkle256(uint32_t state[8], unsigned steps)
{
    aglar_sparkle256_c(state, steps);
}

void aglar_sparkle384(uint32_t state[12], unsigned steps)
{
    aglar_sparkle384_c(state, steps);
}

void aglar_sparkle512(uint32_t state[16], unsigned steps)
{
    aglar_sparkle512_c(state, steps);
}
#endif
