/* A template: one Gimli state, a row in each of three XMM registers. */
#include "perm/target/x86/row.h"

typedef struct gimli_rows {
    row x, y, z;
} gimli_rows;

/* One round's SP-boxes. The previous round's swap, of columns `distance` apart, rides on the
 * byte shuffle that rotates x. */
VEC_INLINE void rows_sp_boxes(gimli_rows *state, uint32_t distance)
{
    const row columns = (row){X86_WORD_STARTS} ^ (0x04040404 * distance);
    const row x = row_bytes(state->x, ror32(0x03020100, 8) + columns);
    const row y = row_ror(state->y, 23);
    const row z = state->z;

    state->z = row_settle(x ^ (z + z)) ^ ((y & z) << 2);
    state->y = row_settle(y ^ x) ^ ((x | z) + (x | z));
    state->x = row_settle(z ^ y) ^ ((x & y) << 3);
}

VEC_INLINE void rows_gimli(gimli_rows *state)
{
    AGLAR_UNROLL
    for (uint32_t round = GIMLI_ROUNDS; round > 0; round -= 4) {
        rows_sp_boxes(state, 0);
        state->x ^= (row){0, GIMLI_CONSTANT ^ round, 0, 0}; /* column 0, once swapped */
        rows_sp_boxes(state, 1);
        rows_sp_boxes(state, 0);
        rows_sp_boxes(state, 2);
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

VEC_TARGET void VEC_NAME(gimli)(uint32_t *state, unsigned steps)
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

ROW_CIPHER_LOOPS(gimli, rows_duplex)
