/* A template: Gimli and its bulk loop in lanes, for every instruction set. */
#include "perm/lanes.h"

VEC_INLINE void lanes_sp_boxes(vec *state)
{
    AGLAR_UNROLL
    for (size_t column = 0; column < 4; column++) {
        state[column] = VEC_NOW(vec_ror(state[column], 8));
        state[4 + column] = VEC_NOW(vec_ror(state[4 + column], 23));
    }
    AGLAR_UNROLL
    for (size_t column = 0; column < 4; column++) {
        const vec x = state[column];
        const vec y = state[4 + column];
        const vec z = state[8 + column];
        const vec into_z = VEC_NOW((y & z) << 2);
        const vec into_x = VEC_NOW((x & y) << 3);
        const vec into_y = VEC_NOW((x | z) + (x | z));
#ifdef VEC_TERNARY
        state[8 + column] = VEC_NOW(vec_xor3(into_z, x, z + z));
        state[column] = VEC_NOW(vec_xor3(into_x, y, z));
        state[4 + column] = VEC_NOW(vec_xor3(into_y, x, y));
#else
        const vec x_xor_y = VEC_NOW(x ^ y);
        const vec y_xor_z = VEC_NOW(y ^ z);
        const vec x_xor_twice_z = VEC_NOW(x ^ (z + z));

        state[column] = VEC_NOW(y_xor_z ^ into_x);
        state[4 + column] = VEC_NOW(x_xor_y ^ into_y);
        state[8 + column] = VEC_NOW(x_xor_twice_z ^ into_z);
#endif
    }
}

/* Column i of the top row trades places with column i ^ distance. */
VEC_INLINE void lanes_swap(vec *state, size_t distance)
{
    const vec top[4] = {state[0], state[1], state[2], state[3]};

    AGLAR_UNROLL
    for (size_t column = 0; column < 4; column++) {
        state[column] = top[column ^ distance];
    }
}

/* Rounds count down. */
VEC_INLINE void lanes_four_rounds(vec *state, uint32_t round)
{
    lanes_sp_boxes(state);
    lanes_swap(state, 1);
#if VEC_LANES > 4
    /* From memory, a splat needs no vector port. */
    static const uint32_t constants[] = {GIMLI_CONSTANT ^ 4,  GIMLI_CONSTANT ^ 8,
                                         GIMLI_CONSTANT ^ 12, GIMLI_CONSTANT ^ 16,
                                         GIMLI_CONSTANT ^ 20, GIMLI_CONSTANT ^ 24};
    state[0] ^= vec_splat(constants[(round / 4) - 1]);
#else
    state[0] ^= vec_splat(GIMLI_CONSTANT ^ round);
#endif
    lanes_sp_boxes(state);
    lanes_sp_boxes(state);
    lanes_swap(state, 2);
    lanes_sp_boxes(state);
}

static VEC_TARGET void lanes_gimli_permute(const aglar_lane *lanes, unsigned steps)
{
    lane_pointers pointers;
    vec state[12];

    (void)steps;
    lanes_begin(&pointers, state, 12, lanes);
    for (uint32_t round = GIMLI_ROUNDS; round > 0; round -= 4) {
        lanes_four_rounds(state, round);
    }
    lanes_end(&pointers, state, 12);
}

static VEC_TARGET void lanes_gimli_duplex(const aglar_lane *lanes, size_t blocks, aglar_op op)
{
    lane_pointers pointers;
    vec state[12];

    lanes_begin(&pointers, state, 12, lanes);
    lanes_begin_blocks(&pointers, 4);
    for (size_t block = 0; block < blocks; block++) {
        vec plain[4];
        lanes_crypt(plain, state, 0, 4, &pointers, 16 * block, op);
        AGLAR_UNROLL
        for (size_t i = 0; i < 4; i++) {
            state[i] ^= plain[i];
        }
        for (uint32_t round = GIMLI_ROUNDS; round > 0; round -= 4) {
            lanes_move(&pointers, 4, 16 * block, blocks - block, (GIMLI_ROUNDS - round) / 4, op);
            lanes_four_rounds(state, round);
        }
    }
    lanes_end(&pointers, state, 12);
}
