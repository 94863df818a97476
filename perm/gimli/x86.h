/* A template: one Gimli state, a row in each of three XMM registers. */
#include "perm/target/x86/row.h"

typedef struct gimli_rows {
    row x, y, z;
} gimli_rows;

/* The rotations that begin a round. The previous round's swap, of columns `distance` apart,
 * rides on the byte shuffle that rotates x. */
VEC_INLINE row rows_rotate_x(row x, uint32_t distance)
{
    return row_bytes(x, ror32(0x03020100, 8) + ((row){X86_WORD_STARTS} ^ (0x04040404 * distance)));
}

/* SP-boxes on rotated rows. y's is the longest chain, so its next rotation starts early. */
VEC_INLINE void rows_round(gimli_rows *state, uint32_t round)
{
    const row x = state->x;
    const row y = state->y;
    const row z = state->z;
    const row constant = {0, GIMLI_CONSTANT ^ round, 0, 0}; /* column 0, once swapped */
    const bool is_last = round == 1;

    const row x_or_z = VEC_NOW(x | z);
#ifdef VEC_TERNARY
    const row x_and_y = VEC_NOW(x & y);
    const row y_and_z = VEC_NOW(y & z);
    const row into_y = VEC_NOW(x_or_z + x_or_z);
    const row into_x = VEC_NOW(x_and_y << 3);
    const row into_z = VEC_NOW(y_and_z << 2);
    const row new_y = ROW_XOR3(into_y, x, y);
    const row new_x = ROW_XOR3(into_x, y, round % 4 == 0 ? z ^ constant : z);
    const row twice_z = VEC_NOW(z + z);

    state->y = is_last ? new_y : VEC_NOW(row_ror(new_y, 23));
    state->z = ROW_XOR3(into_z, x, twice_z);
#else
    const row x_xor_y = VEC_NOW(x ^ y);
    const row y_and_z = VEC_NOW(y & z);
    const row x_and_y = VEC_NOW(x & y);
    const row into_x = VEC_NOW(x_and_y << 3);
    const row into_y = VEC_NOW(x_or_z + x_or_z);
    const row new_y = VEC_NOW(x_xor_y ^ into_y);
    const row twice_z = VEC_NOW(z + z);
    state->y = is_last ? new_y : VEC_NOW(row_ror(new_y, 23));

    row y_xor_z = VEC_NOW(y ^ z);
    const row into_z = VEC_NOW(y_and_z << 2);
    const row x_xor_twice_z = VEC_NOW(x ^ twice_z);
    if (round % 4 == 0) {
        y_xor_z ^= constant;
    }
    const row new_x = VEC_NOW(y_xor_z ^ into_x);
    state->z = VEC_NOW(x_xor_twice_z ^ into_z);
#endif
    state->x = is_last ? new_x : VEC_NOW(rows_rotate_x(new_x, round % 2 ? 0 : 1 + (round % 4 / 2)));
}

VEC_INLINE void rows_gimli(gimli_rows *state)
{
    state->y = row_ror(state->y, 23);
    state->x = rows_rotate_x(state->x, 0);
    AGLAR_UNROLL
    for (uint32_t round = GIMLI_ROUNDS; round > 0; round--) {
        rows_round(state, round);
    }
}

VEC_INLINE gimli_rows rows_load(const uint32_t *words)
{
    return (gimli_rows){row_load(words, 16), row_load(words + 4, 16), row_load(words + 8, 16)};
}

VEC_INLINE void rows_store(uint32_t *words, const gimli_rows *state)
{
    row_store(words, 16, state->x);
    row_store(words + 4, 16, state->y);
    row_store(words + 8, 16, state->z);
}

static VEC_TARGET void rows_gimli_permute(uint32_t *state, unsigned steps)
{
    gimli_rows rows = rows_load(state);

    (void)steps;
    rows_gimli(&rows);
    rows_store(state, &rows);
}

static VEC_TARGET void rows_duplex(uint32_t *state, uint8_t *out, const uint8_t *in, size_t blocks,
                                   aglar_op op)
{
    gimli_rows rows = rows_load(state);

    for (size_t block = 0; block < blocks; block++) {
        rows.x ^= row_crypt(rows.x, out, in, 16 * block, 16, op);
        rows_gimli(&rows);
    }
    rows_store(state, &rows);
}
