/* SPARKLE in NEON, for ARMv7-A and AArch64: moving neon.h's state, and its bulk loops. */
#include "perm/tables.h"

#ifdef AGLAR_HAVE_NEON
#include "perm/sparkle/neon.h"

/* `count` branches, from words in the specification's order. Spare words are zero for two
 * branches, and junk for three. */
VEC_INLINE neon_half neon_half_load(const void *words, size_t count)
{
    const vec low = vec_load(words);
    vec high = vec_splat(0);

    if (count > 2) {
        high = vec_load((const uint8_t *)words + (8 * count) - 16);
        high = count == 3 ? VEC_SHUFFLE(high, 2, 3, 0, 1) : high;
    }
    return (neon_half){VEC_PICK(low, high, 0, 2, 4, 6), VEC_PICK(low, high, 1, 3, 5, 7)};
}

VEC_INLINE void neon_half_store(void *words, size_t count, neon_half half)
{
    const vec low = VEC_PICK(half.x, half.y, 0, 4, 1, 5);
    const vec high = VEC_PICK(half.x, half.y, 2, 6, 3, 7);

    vec_store(words, low);
    if (count > 2) {
        vec_store((uint8_t *)words + (8 * count) - 16,
                  count == 3 ? VEC_PICK(low, high, 2, 3, 4, 5) : high);
    }
}

VEC_INLINE neon_state neon_state_load(const uint32_t *words, size_t half)
{
    return (neon_state){neon_half_load(words, half), neon_half_load(words + (2 * half), half)};
}

VEC_INLINE void neon_state_store(uint32_t *words, size_t half, const neon_state *state)
{
    neon_half_store(words, half, state->left);
    neon_half_store(words + (2 * half), half, state->right);
}

/* The rate's halves (L, R) become (R, R ^ L). In three branches, L is x0 y0 x1. */
VEC_INLINE neon_half neon_beetle_feistel(neon_half rate, size_t count)
{
    const uint32_t all = UINT32_MAX;

    if (count == 3) {
        return (neon_half){neon_next_branch(rate.y, 3) ^ (rate.x & (vec){0, 0, all, 0}),
                           VEC_LOOK_UP(rate.x, 2, 0, 1, 3) ^ (rate.y & (vec){0, all, all, 0})};
    }
    if (count == 2) {
        return (neon_half){VEC_SHUFFLE(rate.x, 1, 0, 3, 2) ^ (rate.x & (vec){0, all, 0, 0}),
                           VEC_SHUFFLE(rate.y, 1, 0, 3, 2) ^ (rate.y & (vec){0, all, 0, 0})};
    }
    return (neon_half){VEC_SHUFFLE(rate.x, 2, 3, 0, 1) ^ (rate.x & (vec){0, 0, all, all}),
                       VEC_SHUFFLE(rate.y, 2, 3, 0, 1) ^ (rate.y & (vec){0, 0, all, all})};
}

/* Beetle on the block at an offset. The rate is `count` branches: the left half, and in
 * Schwaemm256-128 one more. */
VEC_INLINE void neon_beetle_block(neon_state *state, size_t half, size_t count, uint8_t *out,
                                  const uint8_t *in, size_t at, aglar_op op)
{
    neon_half rate = state->left;
    neon_half capacity = state->right;
    neon_half plain = neon_half_load(in + at, count);

    if (count > half) {
        rate.x[3] = capacity.x[0];
        rate.y[3] = capacity.y[0];
        capacity.x = VEC_LOOK_UP(capacity.x, 1, 2, 1, 2);
        capacity.y = VEC_LOOK_UP(capacity.y, 1, 2, 1, 2);
    }
    if (op != AGLAR_ABSORB) {
        const neon_half output = {plain.x ^ rate.x, plain.y ^ rate.y};
        neon_half_store(out + at, count, output);
        plain = op == AGLAR_DECRYPT ? output : plain;
    }
    rate = neon_beetle_feistel(rate, count);
    state->left = (neon_half){rate.x ^ plain.x ^ capacity.x, rate.y ^ plain.y ^ capacity.y};
    if (count > half) {
        state->right.x[0] = state->left.x[3];
        state->right.y[0] = state->left.y[3];
    }
}

/* Esch's block goes into two branches, and ell of its sums into every left branch. */
VEC_INLINE void neon_esch_block(neon_state *state, const uint8_t *in)
{
    const vec words = vec_load(in);
    const neon_half block = neon_half_load(in, 2);
    const vec sums = words ^ VEC_SHUFFLE(words, 2, 3, 0, 1);
    const vec ells = vec_ror(sums, 16) ^ (sums & 0xFFFF);

    state->left.x ^= vec_now(block.x ^ VEC_SHUFFLE(ells, 1, 1, 1, 1));
    state->left.y ^= vec_now(block.y ^ VEC_SHUFFLE(ells, 0, 0, 0, 0));
}

#define NEON_PERMUTE(width)                                                      \
    VEC_TARGET void aglar_sparkle##width##_neon(uint32_t *words, unsigned steps) \
    {                                                                            \
        if (steps == 0 || steps > NEON_MAX_STEPS) {                              \
            aglar_sparkle##width##_c(words, steps);                              \
            return;                                                              \
        }                                                                        \
        neon_state state = neon_state_load(words, (width) / 128);                \
        neon_sparkle(&state, (width) / 128, steps);                              \
        neon_state_store(words, (width) / 128, &state);                          \
    }

/* `mix` is a call that takes the block at offset `at`. */
#define NEON_BULK(name, width, rate, mix)                                                \
    static VEC_TARGET void neon_##name(uint32_t *words, uint8_t *out, const uint8_t *in, \
                                       size_t blocks, aglar_op op)                       \
    {                                                                                    \
        neon_state state = neon_state_load(words, (width) / 128);                        \
        (void)out;                                                                       \
        (void)op;                                                                        \
        for (size_t at = 0; at < (rate) * blocks; at += (rate)) {                        \
            mix;                                                                         \
            neon_sparkle(&state, (width) / 128, SPARKLE##width##_SLIM);                  \
        }                                                                                \
        neon_state_store(words, (width) / 128, &state);                                  \
    }

#define NEON_SCHWAEMM(name, width, rate)                                             \
    NEON_BULK(name, width, rate,                                                     \
              neon_beetle_block(&state, (width) / 128, (rate) / 8, out, in, at, op)) \
    NEON_CIPHER_LOOPS(name, neon_##name)

#define NEON_ESCH(name, width)                                   \
    NEON_BULK(name, width, 16, neon_esch_block(&state, in + at)) \
    NEON_LOOP(name##_absorb, neon_##name, AGLAR_ABSORB)

NEON_PERMUTE(256)
NEON_PERMUTE(384)
NEON_PERMUTE(512)

NEON_SCHWAEMM(schwaemm128_128, 256, 16)
NEON_SCHWAEMM(schwaemm192_192, 384, 24)
NEON_SCHWAEMM(schwaemm256_128, 384, 32)
NEON_SCHWAEMM(schwaemm256_256, 512, 32)
NEON_ESCH(esch256, 384)
NEON_ESCH(esch384, 512)

#ifndef __aarch64__ /* which has neon_lanes.S */
#include "perm/sparkle/lanes.h"
#endif

AGLAR_SPARKLE_TABLES(neon, LANES);
#endif
