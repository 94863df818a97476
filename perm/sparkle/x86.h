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

VEC_INLINE void row_alzette_round(branches *half, unsigned r, unsigned s, row rcon)
{
    half->x += row_ror(half->y, r);
    half->y ^= row_ror(half->x, s);
    half->x ^= rcon;
}

VEC_INLINE void row_alzette(branches *half, row rcon)
{
    row_alzette_round(half, 31, 24, rcon);
    row_alzette_round(half, 17, 17, rcon);
    row_alzette_round(half, 0, 31, rcon);
    row_alzette_round(half, 24, 16, rcon);
}

/* Branch j takes branch j + 1. */
VEC_INLINE row next_branch(row words, size_t half)
{
    if (half == 2) {
        return ROW_SHUFFLE(words, 1, 0, 1, 0);
    }
    return half == 3 ? ROW_SHUFFLE(words, 1, 2, 0, 0) : ROW_SHUFFLE(words, 1, 2, 3, 0);
}

/* ell of the XOR of a half's words, in each of them. */
VEC_INLINE row row_spread(row words, size_t half)
{
    row sum = words ^ next_branch(words, half);

    if (half == 3) {
        sum ^= ROW_SHUFFLE(words, 2, 0, 1, 1);
    } else if (half == 4) {
        sum ^= ROW_SHUFFLE(sum, 2, 3, 0, 1);
    }
    return row_ror(sum, 16) ^ (sum & 0xFFFF);
}

VEC_INLINE row step_constants(unsigned step)
{
    return (row){sparkle_rcon(step % 8), step, 0, 0};
}

VEC_INLINE void halves_sparkle(halves *state, size_t half, unsigned steps)
{
    state->left.y ^= step_constants(0);
    for (unsigned step = 0; step < steps; step++) {
        branches left = state->left;
        branches right = state->right;

        row_alzette(&right, rcon_row(half));
        row_alzette(&left, rcon_row(0));
        state->left.x = row_settle(next_branch(right.x ^ left.x, half)) ^ row_spread(left.y, half);
        state->left.y = row_settle(next_branch(right.y ^ left.y, half) ^ step_constants(step + 1)) ^
                        row_spread(left.x, half);
        state->right = left;
    }
    state->left.y ^= step_constants(steps);
}

#define ROW_PERMUTE(width)                                                    \
    VEC_TARGET void VEC_NAME(sparkle##width)(uint32_t *state, unsigned steps) \
    {                                                                         \
        halves rows = halves_load(state, (width) / 128);                      \
        halves_sparkle(&rows, (width) / 128, steps);                          \
        halves_store(state, (width) / 128, rows);                             \
    }

ROW_PERMUTE(256)
ROW_PERMUTE(384)
ROW_PERMUTE(512)
