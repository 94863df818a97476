/*
 * A template: the steps of one SPARKLE state with SSSE3 or AVX2. The speed is set by latency: the
 * right half runs in the gaps of the left, which also waits for the linear layer.
 */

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

/* These two pass over a half that is NULL. */
VEC_INLINE void alzette_add(branches *half, unsigned bits)
{
    if (half != NULL) {
        half->x = merge_rotated(half->x, half->y, bits, true);
    }
}

VEC_INLINE void alzette_xor(branches *half, unsigned bits, row rcon)
{
    if (half != NULL) {
        half->y = merge_rotated(half->y, half->x, bits, false);
        half->x = VEC_NOW(half->x ^ rcon);
    }
}

/* Alzette on both halves, the left a little ahead since the linear layer waits for it.
 * Returns the left half rotated by 16, as that layer wants it, with x short of its RCON. */
VEC_INLINE branches halves_alzette(branches *left, branches *right, size_t half)
{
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

VEC_INLINE uint32_t ell_of_left_rcons(size_t half)
{
    return sparkle_ell(SPARKLE_RCON0 ^ SPARKLE_RCON1 ^ (half > 2 ? SPARKLE_RCON2 : 0) ^
                       (half > 3 ? SPARKLE_RCON3 : 0));
}

/* Words 1 and 0, then two zeros. */
VEC_INLINE row swapped_pair(row words)
{
    return VEC_NOW(row_bytes(words, (row){0x07060504, 0x03020100, ~0U, ~0U}));
}

VEC_INLINE row pair_sum(row words)
{
    const row straight = VEC_NOW((row)_mm_move_epi64((__m128i)words));
    const row swapped = swapped_pair(words);

    return VEC_NOW(straight ^ swapped);
}

/* The linear layer but for ell, on four branches in one row. */
VEC_INLINE row cross_pairs(row words)
{
    return ROW_SHUFFLE(words, 3, 2, 0, 1) ^ swapped_pair(words);
}

/* All of SPARKLE256 fits the rows of one half, which halves the instructions. */
VEC_INLINE void joined_sparkle256(halves *state, unsigned steps)
{
    const row ell_of_rcons = {ell_of_left_rcons(2), ell_of_left_rcons(2)};
    branches all = {ROW_PICK(state->left.x, 0, 1, state->right.x, 0, 1),
                    ROW_PICK(state->left.y, 0, 1, state->right.y, 0, 1) ^ step_constants(0)};

    for (unsigned step = 0; step < steps; step++) {
        const row constants = VEC_NOW(step_constants(step + 1) ^ ell_of_rcons);
        const branches ror16 = halves_alzette(&all, NULL, 2);
        const row sum_x = pair_sum(ror16.x);
        const row sum_y = pair_sum(ror16.y);
        const row mixed_y = cross_pairs(all.y) ^ constants;
        const row mixed_x = cross_pairs(all.x);

        all.y = xor_ell(VEC_NOW(mixed_y), sum_x);
        all.x = xor_ell(VEC_NOW(mixed_x), sum_y);
    }
    state->left = (branches){all.x, all.y ^ step_constants(steps)};
    state->right = (branches){ROW_SHUFFLE(all.x, 2, 3, 2, 3), ROW_SHUFFLE(all.y, 2, 3, 2, 3)};
}

/* Each step adds the next one's constants where it has time to spare; the end undoes that. */
VEC_INLINE void halves_sparkle(halves *state, size_t half, unsigned steps)
{
    if (half == 2) {
        joined_sparkle256(state, steps);
        return;
    }
    state->left.y ^= step_constants(0);
    for (unsigned step = 0; step < steps; step++) {
        const row constants = VEC_NOW(step_constants(step + 1) ^ ell_of_left_rcons(half));
        const branches ror16 = halves_alzette(&state->left, &state->right, half);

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
