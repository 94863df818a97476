/*
 * A template: the steps of one SPARKLE state with AVX-512VL. All the x words share a register,
 * and all the y words another, so Alzette runs once. The right half starts at word 4, or at word 2
 * for SPARKLE256, which thus never crosses the middle of a register.
 */

typedef uint32_t wide_row __attribute__((vector_size(32)));

#define WIDE_SHUFFLE(v, a, b, c, d) \
    VEC_NOW((wide_row)_mm256_shuffle_epi32((__m256i)(v), _MM_SHUFFLE(d, c, b, a)))
#define WIDE_LOGIC(a, b, c, table) VEC_NOW(YMM_LOGIC(a, b, c, table))

VEC_INLINE wide_row wide_ror(wide_row words, unsigned bits)
{
    return VEC_NOW((words >> bits) | (words << (32 - bits)));
}

VEC_INLINE wide_row wide_join(row left, row right, size_t half)
{
    if (half == 2) {
        return (wide_row)_mm256_zextsi128_si256(_mm_unpacklo_epi64((__m128i)left, (__m128i)right));
    }
    return (wide_row)_mm256_inserti128_si256(_mm256_castsi128_si256((__m128i)left), (__m128i)right,
                                             1);
}

VEC_INLINE row wide_left(wide_row words)
{
    return (row)_mm256_castsi256_si128((__m256i)words);
}

VEC_INLINE row wide_right(wide_row words, size_t half)
{
    return half == 2 ? ROW_SHUFFLE(wide_left(words), 2, 3, 2, 3)
                     : (row)_mm256_extracti128_si256((__m256i)words, 1);
}

/* Twice, y is rotated before the XOR that it waits for, which takes a step off the chain. */
VEC_INLINE void wide_alzette(wide_row *x, wide_row *y, wide_row rcon)
{
    const wide_row x1 = VEC_NOW(*x + wide_ror(*y, 31));
    const wide_row y0_ror17 = wide_ror(*y, 17);
    const wide_row x1_ror9 = wide_ror(x1, (24 + 17) % 32);
    const wide_row x1_rcon = VEC_NOW(x1 ^ rcon);
    const wide_row x1_ror24 = wide_ror(x1, 24);
    const wide_row y1_ror17 = VEC_NOW(y0_ror17 ^ x1_ror9);
    const wide_row x2 = VEC_NOW(x1_rcon + y1_ror17);

    const wide_row x2_ror17 = wide_ror(x2, 17);
    const wide_row x2_rcon = VEC_NOW(x2 ^ rcon);
    const wide_row y2 = WIDE_LOGIC(*y, x1_ror24, x2_ror17, LOGIC_XOR);
    const wide_row x3 = VEC_NOW(x2_rcon + y2);

    const wide_row y2_ror24 = wide_ror(y2, 24);
    const wide_row x3_ror23 = wide_ror(x3, (31 + 24) % 32);
    const wide_row x3_rcon = VEC_NOW(x3 ^ rcon);
    const wide_row y3_ror24 = VEC_NOW(y2_ror24 ^ x3_ror23);
    const wide_row x4 = VEC_NOW(x3_rcon + y3_ror24);

    const wide_row y3 = wide_ror(y3_ror24, 8);
    const wide_row x4_ror16 = wide_ror(x4, 16);
    *x = VEC_NOW(x4 ^ rcon);
    *y = VEC_NOW(y3 ^ x4_ror16);
}

/* What the linear layer needs of the x words, or of the y words. */
typedef struct wide_terms {
    wide_row next;    /* on the left, branch j + 1 */
    wide_row crossed; /* the right half's branch j + 1, then the left half */
    wide_row sum;     /* on the left, the XOR of its branches */
} wide_terms;

VEC_INLINE wide_terms wide_terms_of(wide_row words, size_t half)
{
    if (half == 2) {
        const wide_row next = WIDE_SHUFFLE(words, 1, 0, 0, 0);
        return (wide_terms){next, WIDE_SHUFFLE(words, 3, 2, 0, 1), VEC_NOW(words ^ next)};
    }
    const wide_row order = {5, 6, half == 3 ? 4 : 7, 4, 0, 1, 2, 3};
    wide_terms terms;

    if (half == 3) {
        terms.next = WIDE_SHUFFLE(words, 1, 2, 0, 0);
        const wide_row previous = WIDE_SHUFFLE(words, 2, 0, 1, 1);
        terms.sum = WIDE_LOGIC(previous, words, terms.next, LOGIC_XOR);
    } else {
        terms.next = WIDE_SHUFFLE(words, 1, 2, 3, 0);
        const wide_row pairs = VEC_NOW(words ^ terms.next);
        const wide_row other_pairs = WIDE_SHUFFLE(pairs, 2, 3, 0, 1);
        terms.sum = VEC_NOW(pairs ^ other_pairs);
    }
    terms.crossed = VEC_NOW((wide_row)_mm256_permutexvar_epi32((__m256i)order, (__m256i)words));
    return terms;
}

/* XORs `next` and ell(sum) into the left half of `crossed`. */
VEC_INLINE wide_row wide_feistel(wide_row crossed, wide_row next, wide_row sum, size_t half)
{
    const wide_row sum_ror16 = wide_ror(sum, 16);
    const wide_row rest = WIDE_LOGIC(next, sum, (wide_row){0} + 0xffff, LOGIC_XOR_AND);

    return VEC_NOW((wide_row)_mm256_mask_ternarylogic_epi32(
        (__m256i)crossed, half == 2 ? 0x3 : 0xf, (__m256i)rest, (__m256i)sum_ror16, LOGIC_XOR));
}

/* Each step adds the next one's constants where it has time to spare; the end undoes that. */
VEC_INLINE void halves_sparkle(halves *state, size_t half, unsigned steps)
{
    const wide_row rcon = wide_join(rcon_row(0), rcon_row(half), half);
    wide_row x = wide_join(state->left.x, state->right.x, half);
    wide_row y = wide_join(state->left.y ^ step_constants(0), state->right.y, half);

    for (unsigned step = 0; step < steps; step++) {
        const wide_row constants =
            (wide_row)_mm256_castsi128_si256((__m128i)step_constants(step + 1));

        wide_alzette(&x, &y, rcon);
        const wide_terms of_x = wide_terms_of(x, half);
        const wide_terms of_y = wide_terms_of(y, half);
        y = wide_feistel(of_y.crossed, VEC_NOW(of_y.next ^ constants), of_x.sum, half);
        x = wide_feistel(of_x.crossed, of_x.next, of_y.sum, half);
    }
    state->left = (branches){wide_left(x), wide_left(y) ^ step_constants(steps)};
    state->right = (branches){wide_right(x, half), wide_right(y, half)};
}
