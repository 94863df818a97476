/* SPARKLE in NEON, for ARMv7-A and AArch64: moving neon.h's state, and its bulk loops. */
#include "perm/sparkle/sparkle.h"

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

VEC_INLINE void neon_permute(uint32_t *words, size_t half, unsigned steps,
                             aglar_permute_fn *portable)
{
    if (steps == 0 || steps > NEON_MAX_STEPS) {
        portable(words, steps);
        return;
    }
    neon_state state = neon_state_load(words, half);
    neon_sparkle(&state, half, steps);
    neon_state_store(words, half, &state);
}

VEC_TARGET void aglar_sparkle256_neon(uint32_t *words, unsigned steps)
{
    neon_permute(words, 2, steps, aglar_sparkle256_c);
}

VEC_TARGET void aglar_sparkle384_neon(uint32_t *words, unsigned steps)
{
    neon_permute(words, 3, steps, aglar_sparkle384_c);
}

VEC_TARGET void aglar_sparkle512_neon(uint32_t *words, unsigned steps)
{
    neon_permute(words, 4, steps, aglar_sparkle512_c);
}

/* `mix` is a call that takes the block at offset `at`. On ARMv7-A the compiler spills. */
#define NEON_BULK(loop, half, steps, rate, mix)                                                    \
    static AGLAR_NOINLINE VEC_TARGET void loop##_spilling(                                         \
        uint32_t *words, uint8_t *out, const uint8_t *in, size_t blocks, aglar_op op)              \
    {                                                                                              \
        neon_state state = neon_state_load(words, half);                                           \
        (void)out;                                                                                 \
        (void)op;                                                                                  \
        for (size_t at = 0; at < (rate) * blocks; at += (rate)) {                                  \
            mix;                                                                                   \
            neon_sparkle(&state, half, steps);                                                     \
        }                                                                                          \
        neon_state_store(words, half, &state);                                                     \
    }                                                                                              \
    static void loop(uint32_t *words, uint8_t *out, const uint8_t *in, size_t blocks, aglar_op op) \
    {                                                                                              \
        loop##_spilling(words, out, in, blocks, op);                                               \
        wipe_many_spills();                                                                        \
    }

#define NEON_SCHWAEMM(loop, half, steps, rate) \
    NEON_BULK(loop, half, steps, rate, neon_beetle_block(&state, half, (rate) / 8, out, in, at, op))
#define NEON_ESCH(loop, half, steps) \
    NEON_BULK(loop, half, steps, 16, neon_esch_block(&state, in + at))

NEON_SCHWAEMM(neon_schwaemm128_128, 2, SPARKLE256_SLIM, 16)
NEON_SCHWAEMM(neon_schwaemm192_192, 3, SPARKLE384_SLIM, 24)
NEON_SCHWAEMM(neon_schwaemm256_128, 3, SPARKLE384_SLIM, 32)
NEON_SCHWAEMM(neon_schwaemm256_256, 4, SPARKLE512_SLIM, 32)
NEON_ESCH(neon_esch256, 3, SPARKLE384_SLIM)
NEON_ESCH(neon_esch384, 4, SPARKLE512_SLIM)

#ifdef __aarch64__ /* from neon_groups.c */
extern const aglar_lanes aglar_schwaemm128_128_lanes_neon, aglar_schwaemm192_192_lanes_neon,
    aglar_schwaemm256_128_lanes_neon, aglar_schwaemm256_256_lanes_neon, aglar_esch256_lanes_neon,
    aglar_esch384_lanes_neon;
#else
#include "perm/sparkle/lane_tables.h"

const aglar_lanes aglar_schwaemm128_128_lanes_neon = SCHWAEMM128_128_LANES(NULL);
const aglar_lanes aglar_schwaemm192_192_lanes_neon = SCHWAEMM192_192_LANES(NULL);
const aglar_lanes aglar_schwaemm256_128_lanes_neon = SCHWAEMM256_128_LANES(NULL);
const aglar_lanes aglar_schwaemm256_256_lanes_neon = SCHWAEMM256_256_LANES(NULL);
const aglar_lanes aglar_esch256_lanes_neon = ESCH256_LANES(NULL);
const aglar_lanes aglar_esch384_lanes_neon = ESCH384_LANES(NULL);
#endif

const aglar_backend aglar_schwaemm128_128_neon = NEON_CIPHER_TABLE(
    aglar_sparkle256_neon, neon_schwaemm128_128, aglar_schwaemm128_128_lanes_neon);
const aglar_backend aglar_schwaemm192_192_neon = NEON_CIPHER_TABLE(
    aglar_sparkle384_neon, neon_schwaemm192_192, aglar_schwaemm192_192_lanes_neon);
const aglar_backend aglar_schwaemm256_128_neon = NEON_CIPHER_TABLE(
    aglar_sparkle384_neon, neon_schwaemm256_128, aglar_schwaemm256_128_lanes_neon);
const aglar_backend aglar_schwaemm256_256_neon = NEON_CIPHER_TABLE(
    aglar_sparkle512_neon, neon_schwaemm256_256, aglar_schwaemm256_256_lanes_neon);
const aglar_backend aglar_esch256_neon =
    NEON_HASH_TABLE(aglar_sparkle384_neon, neon_esch256, aglar_esch256_lanes_neon);
const aglar_backend aglar_esch384_neon =
    NEON_HASH_TABLE(aglar_sparkle512_neon, neon_esch384, aglar_esch384_lanes_neon);
#endif
