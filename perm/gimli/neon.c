/* Gimli in NEON, for ARMv7-A and AArch64: one state has a row in each of three registers. */
#include "perm/gimli/gimli.h"

#ifdef AGLAR_HAVE_NEON
#include "perm/target/armv7a/vector_neon.h"

typedef struct neon_rows {
    vec x, y, z;
} neon_rows;

/* Swaps the columns that are `distance` apart, and rotates each by 24 to the left. */
VEC_INLINE vec neon_swap_and_rotate(vec x, uint32_t distance)
{
#ifdef __aarch64__
    return vec_pick_and_ror(x, (vec){0, 1, 2, 3} ^ distance, 8);
#else
    if (distance != 0) {
        x = distance == 1 ? VEC_SHUFFLE(x, 1, 0, 3, 2) : VEC_SHUFFLE(x, 2, 3, 0, 1);
    }
    return vec_ror(x, 8);
#endif
}

/* The previous round's swap, then this round's SP-boxes. `constant`, unless NULL, goes into x. */
VEC_INLINE void neon_gimli_round(neon_rows *state, uint32_t distance, const vec *constant)
{
    const vec z = state->z;
    const vec y_high = vec_now(vec_ror_begin(state->y, 23));
    const vec x = vec_now(neon_swap_and_rotate(state->x, distance));
    const vec y = vec_now(vec_ror_finish(y_high, state->y, 23));
    const vec z_twice = vec_now(vec_ror_begin(z, 31));

    vec x_or_z = vec_now(x | z);
    vec x_and_y = vec_now(x & y);
    vec y_and_z = vec_now(y & z);
    const vec y_linear = vec_now(y ^ x);
    vec x_linear = vec_now(z ^ y);
    x_or_z = vec_now(vec_ror_begin(x_or_z, 31));
    x_and_y = vec_now(x_and_y << 3);
    y_and_z = vec_now(y_and_z << 2);
    const vec z_linear = vec_now(x ^ z_twice);
    if (constant != NULL) {
        x_linear = vec_now(x_linear ^ *constant);
    }

    state->y = vec_now(y_linear ^ x_or_z);
    state->x = vec_now(x_linear ^ x_and_y);
    state->z = vec_now(z_linear ^ y_and_z);
}

VEC_INLINE void neon_gimli(neon_rows *state)
{
    /* In column 1, which the swap that is still to come makes column 0. */
    vec constant = {0, GIMLI_CONSTANT + GIMLI_ROUNDS, 0, 0};

#pragma GCC unroll 1
    for (unsigned round = GIMLI_ROUNDS; round > 0; round -= 4) {
        neon_gimli_round(state, 0, &constant);
        neon_gimli_round(state, 1, NULL);
        constant -= (vec){0, 4, 0, 0};
        neon_gimli_round(state, 0, NULL);
        neon_gimli_round(state, 2, NULL);
    }
}

VEC_INLINE neon_rows neon_rows_load(const uint32_t *words)
{
    return (neon_rows){vec_load(words), vec_load(words + 4), vec_load(words + 8)};
}

VEC_INLINE void neon_rows_store(uint32_t *words, const neon_rows *state)
{
    vec_store(words, state->x);
    vec_store(words + 4, state->y);
    vec_store(words + 8, state->z);
}

VEC_TARGET void aglar_gimli_neon(uint32_t *state, unsigned steps)
{
    neon_rows rows = neon_rows_load(state);

    (void)steps;
    neon_gimli(&rows);
    neon_rows_store(state, &rows);
}

static VEC_TARGET void neon_duplex(uint32_t *state, uint8_t *out, const uint8_t *in, size_t blocks,
                                   aglar_op op)
{
    neon_rows rows = neon_rows_load(state);

    for (size_t at = 0; at < 16 * blocks; at += 16) {
        const vec input = vec_load(in + at);
        const vec output = rows.x ^ input;
        if (op != AGLAR_ABSORB) {
            vec_store(out + at, output);
        }
        rows.x = op == AGLAR_DECRYPT ? input : output;
        neon_gimli(&rows);
    }
    neon_rows_store(state, &rows);
}

#ifdef __aarch64__ /* from neon_groups.c */
extern const aglar_lanes aglar_gimli_lanes_neon;
#else
#include "perm/gimli/lane_tables.h"

const aglar_lanes aglar_gimli_lanes_neon = GIMLI_LANES(NULL);
#endif

const aglar_backend aglar_gimli_cipher_neon =
    NEON_CIPHER_TABLE(aglar_gimli_neon, neon_duplex, aglar_gimli_lanes_neon);
const aglar_backend aglar_gimli_hash_neon =
    NEON_HASH_TABLE(aglar_gimli_neon, neon_duplex, aglar_gimli_lanes_neon);
#endif
