/*
 * A template: one SPARKLE state in four XMM registers, the x and the y words of each half.
 * A half has 2, 3 or 4 branches; spare words hold junk. A *_steps.h follows, then x86_bulk.h.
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
