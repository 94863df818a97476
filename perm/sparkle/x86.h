/*
 * A template: one SPARKLE state in four XMM registers, the x and the y words of each half.
 * A half has 2, 3 or 4 branches; spare words hold junk. The speed is set by latency: the
 * right half runs in the gaps of the left, which also waits for the linear layer.
 */
#include "perm/target/x86/row.h"

typedef struct branches {
    row x, y;
} branches;

typedef struct halves {
    branches left, right;
} halves;

/* Between branches and the specification's word order: x0 y0 x1 y1, then x2 y2 x3 y3. */
VEC_INLINE branches branches_of(row low, row high)
{
    return (branches){ROW_PICK(low, 0, 2, high, 0, 2), ROW_PICK(low, 1, 3, high, 1, 3)};
}

VEC_INLINE row low_words(branches half)
{
    return (row)_mm_unpacklo_epi32((__m128i)half.x, (__m128i)half.y);
}

VEC_INLINE row high_words(branches half)
{
    return (row)_mm_unpackhi_epi32((__m128i)half.x, (__m128i)half.y);
}

/* In whole rows, as the modes' vectorised code does: a load that spans two stores stalls. */
VEC_INLINE halves halves_load(const uint32_t *words, size_t half)
{
    const row a = row_load(words, 16);
    const row b = row_load(words + 4, 16);

    if (half == 2) {
        return (halves){branches_of(a, a), branches_of(b, b)};
    }
    const row c = row_load(words + 8, 16);
    if (half == 3) {
        return (halves){branches_of(a, b), branches_of(ROW_SPAN(b, c, 2), ROW_SPAN(c, c, 2))};
    }
    return (halves){branches_of(a, b), branches_of(c, row_load(words + 12, 16))};
}

VEC_INLINE void halves_store(uint32_t *words, size_t half, halves state)
{
    const row right_low = low_words(state.right);

    row_store(words, 16, low_words(state.left));
    if (half == 2) {
        row_store(words + 4, 16, right_low);
    } else if (half == 3) {
        row_store(words + 4, 16, ROW_PICK(high_words(state.left), 0, 1, right_low, 0, 1));
        row_store(words + 8, 16, ROW_PICK(right_low, 2, 3, high_words(state.right), 0, 1));
    } else {
        row_store(words + 4, 16, high_words(state.left));
        row_store(words + 8, 16, right_low);
        row_store(words + 12, 16, high_words(state.right));
    }
}

VEC_INLINE row rcon_row(size_t first)
{
    return (row){sparkle_rcon(first), sparkle_rcon(first + 1), sparkle_rcon(first + 2),
                 sparkle_rcon(first + 3)};
}

/* A rotation's two parts are taken in one by one, so their shifts need not run together. */
VEC_INLINE row merge_rotated(row into, row words, unsigned bits, bool add)
{
    if (bits % 8 == 0) {
        return VEC_NOW(add ? into + row_ror(words, bits) : into ^ row_ror(words, bits));
    }
    const row high = row_ror_high(words, bits);
    const row low = row_ror_low(words, bits);
    into = VEC_NOW(add ? into + high : into ^ high);
    return VEC_NOW(add ? into + low : into ^ low);
}

VEC_INLINE void alzette_add(branches *half, unsigned bits)
{
    half->x = merge_rotated(half->x, half->y, bits, true);
}

VEC_INLINE void alzette_xor(branches *half, unsigned bits, row rcon)
{
    half->y = merge_rotated(half->y, half->x, bits, false);
    half->x = VEC_NOW(half->x ^ rcon);
}

/* Alzette on both halves, the left a little ahead since the linear layer waits for it.
 * Returns the left half rotated by 16, as that layer wants it, with x short of its RCON. */
VEC_INLINE branches halves_alzette(halves *state, size_t half)
{
    branches *left = &state->left;
    branches *right = &state->right;
    const row left_rcon = rcon_row(0);
    const row right_rcon = rcon_row(half);

    alzette_add(left, 31);
    alzette_xor(left, 24, left_rcon);
    alzette_add(right, 31);
    alzette_add(left, 17);
    alzette_xor(right, 24, right_rcon);
    alzette_add(right, 17);
    alzette_xor(left, 17, left_rcon);
    alzette_add(left, 0);
    alzette_xor(right, 17, right_rcon);
    alzette_add(right, 0);

    /* From here the left half rotates y before it XORs, which shortens the chain. */
    const row y_ror24 = merge_rotated(row_ror(left->y, 24), left->x, (31 + 24) % 32, false);
    left->x = VEC_NOW((left->x ^ left_rcon) + y_ror24);
    alzette_xor(right, 31, right_rcon);
    const row y_ror16 = VEC_NOW(row_ror(y_ror24, 24) ^ left->x);
    const row x_ror16 = VEC_NOW(row_ror(left->x, 16));
    alzette_add(right, 24);
    left->y = VEC_NOW(row_ror(y_ror16, 16));
    left->x = VEC_NOW(left->x ^ left_rcon);
    alzette_xor(right, 16, right_rcon);
    return (branches){x_ror16, y_ror16};
}

/* Branch j takes branch j + 1. */
VEC_INLINE row next_branch(row words, size_t half)
{
    if (half == 2) {
        return ROW_SHUFFLE(words, 1, 0, 1, 0);
    }
    return half == 3 ? ROW_SHUFFLE(words, 1, 2, 0, 0) : ROW_SHUFFLE(words, 1, 2, 3, 0);
}

/* The XOR of a half's words, in each of them. */
VEC_INLINE row row_sum(row words, size_t half)
{
    const row next = VEC_NOW(next_branch(words, half));

    if (half == 3) {
        const row previous = VEC_NOW(ROW_SHUFFLE(words, 2, 0, 1, 1));
        const row pairs = VEC_NOW(words ^ next);
        return VEC_NOW(pairs ^ previous);
    }
    const row pairs = VEC_NOW(words ^ next);
    return half == 2 ? pairs : VEC_NOW(pairs ^ ROW_SHUFFLE(pairs, 2, 3, 0, 1));
}

/* words ^ ell(sum), given the sum rotated by 16. */
VEC_INLINE row xor_ell(row words, row sum_ror16)
{
    const row shifted = VEC_NOW(sum_ror16 >> 16);

    words = VEC_NOW(words ^ sum_ror16);
    return VEC_NOW(words ^ shifted);
}

VEC_INLINE uint32_t ell_of_left_rcons(size_t half)
{
    return sparkle_ell(SPARKLE_RCON0 ^ SPARKLE_RCON1 ^ (half > 2 ? SPARKLE_RCON2 : 0) ^
                       (half > 3 ? SPARKLE_RCON3 : 0));
}

/* The standard step counts need only the table. */
VEC_INLINE row step_constants(unsigned step)
{
    static const row standard[] = {
        {SPARKLE_RCON0, 0},  {SPARKLE_RCON1, 1}, {SPARKLE_RCON2, 2},  {SPARKLE_RCON3, 3},
        {SPARKLE_RCON4, 4},  {SPARKLE_RCON5, 5}, {SPARKLE_RCON6, 6},  {SPARKLE_RCON7, 7},
        {SPARKLE_RCON0, 8},  {SPARKLE_RCON1, 9}, {SPARKLE_RCON2, 10}, {SPARKLE_RCON3, 11},
        {SPARKLE_RCON4, 12},
    };
    return __builtin_expect(step <= SPARKLE512_BIG, 1) ? standard[step]
                                                       : (row){sparkle_rcon(step % 8), step};
}

/* Each step adds the next one's constants where it has time to spare; the end undoes that. */
VEC_INLINE void halves_sparkle(halves *state, size_t half, unsigned steps)
{
    state->left.y ^= step_constants(0);
    for (unsigned step = 0; step < steps; step++) {
        const row constants = VEC_NOW(step_constants(step + 1) ^ ell_of_left_rcons(half));
        const branches ror16 = halves_alzette(state, half);

        const branches left = state->left;
        const row sum_x = row_sum(ror16.x, half);
        const row mixed_y = VEC_NOW(next_branch(state->right.y ^ left.y, half) ^ constants);
        const row sum_y = row_sum(ror16.y, half);
        const row mixed_x = VEC_NOW(next_branch(state->right.x ^ left.x, half));
        state->left.y = xor_ell(mixed_y, sum_x);
        state->left.x = xor_ell(mixed_x, sum_y);
        state->right = left;
    }
    state->left.y ^= step_constants(steps);
}

VEC_INLINE void rows_permute(uint32_t *state, size_t half, unsigned steps)
{
    halves rows = halves_load(state, half);

    halves_sparkle(&rows, half, steps);
    halves_store(state, half, rows);
}

static VEC_TARGET void rows_sparkle256(uint32_t *state, unsigned steps)
{
    rows_permute(state, 2, steps);
}

static VEC_TARGET void rows_sparkle384(uint32_t *state, unsigned steps)
{
    rows_permute(state, 3, steps);
}

static VEC_TARGET void rows_sparkle512(uint32_t *state, unsigned steps)
{
    rows_permute(state, 4, steps);
}
