/*
 * One SPARKLE state in four NEON registers, the x and the y words of each half. A half has 2, 3
 * or 4 branches; spare words hold junk.
 *
 * Latency sets the speed. The right half has time to spare, since it is last step's left half as
 * it was before the linear layer. So the left half takes short cuts, at the price of more
 * instructions. The order of the source is the schedule (see vec_now): slow shuffles and inserts
 * stand together, which suits an in-order core.
 */
#ifndef AGLAR_PERM_SPARKLE_NEON_H
#define AGLAR_PERM_SPARKLE_NEON_H

#include "perm/sparkle/sparkle.h"
#include "perm/target/armv7a/vector_neon.h"

enum { NEON_MAX_STEPS = SPARKLE512_BIG };

typedef struct neon_half {
    vec x, y;
} neon_half;

typedef struct neon_state {
    neon_half left, right;
} neon_state;

/* What each step adds to the left y words. */
static const vec neon_step_constants[NEON_MAX_STEPS + 1] = {
    {SPARKLE_RCON0, 0},  {SPARKLE_RCON1, 1}, {SPARKLE_RCON2, 2},  {SPARKLE_RCON3, 3},
    {SPARKLE_RCON4, 4},  {SPARKLE_RCON5, 5}, {SPARKLE_RCON6, 6},  {SPARKLE_RCON7, 7},
    {SPARKLE_RCON0, 8},  {SPARKLE_RCON1, 9}, {SPARKLE_RCON2, 10}, {SPARKLE_RCON3, 11},
    {SPARKLE_RCON4, 12},
};

VEC_INLINE vec neon_rcon(size_t first)
{
    return (vec){sparkle_rcon(first), sparkle_rcon(first + 1), sparkle_rcon(first + 2),
                 sparkle_rcon(first + 3)};
}

VEC_INLINE void neon_add_rcon(neon_state *state, size_t half)
{
    state->left.x = vec_now(state->left.x ^ neon_rcon(0));
    state->right.x = vec_now(state->right.x ^ neon_rcon(half));
}

/* Alzette up to its second addition. The short cut: ror(y ^ ror(x, 24), 17) is
 * ror(y, 17) ^ ror(x, 9), of which the first part need not wait for x. */
VEC_INLINE void neon_alzette_begin(neon_state *state, size_t half)
{
    neon_half *left = &state->left;
    neon_half *right = &state->right;

    vec early = vec_now(vec_ror_begin(left->y, 17));
    vec to_left = vec_now(vec_ror_begin(left->y, 31));
    vec to_right = vec_now(vec_ror_begin(right->y, 31));
    to_left = vec_now(vec_ror_finish(to_left, left->y, 31));
    to_right = vec_now(vec_ror_finish(to_right, right->y, 31));
    early = vec_now(vec_ror_finish(early, left->y, 17));
    left->x = vec_now(left->x + to_left);
    right->x = vec_now(right->x + to_right);

    to_left = vec_now(vec_ror_begin(left->x, 9));
    to_right = vec_now(vec_ror(right->x, 24));
    to_left = vec_now(vec_ror_finish(to_left, left->x, 9));
    neon_add_rcon(state, half);
    right->y = vec_now(right->y ^ to_right);
    to_left = vec_now(to_left ^ early);
    left->x = vec_now(left->x + to_left);

    to_right = vec_now(vec_ror_begin(right->y, 17));
    left->y = vec_now(vec_ror_begin(to_left, 15));
    to_right = vec_now(vec_ror_finish(to_right, right->y, 17));
    left->y = vec_now(vec_ror_finish(left->y, to_left, 15));
    right->x = vec_now(right->x + to_right);
}

/* On to the third addition. */
VEC_INLINE void neon_alzette_middle(neon_state *state, size_t half)
{
    neon_half *left = &state->left;
    neon_half *right = &state->right;

    vec to_left = vec_now(vec_ror_begin(left->x, 17));
    vec to_right = vec_now(vec_ror_begin(right->x, 17));
    to_left = vec_now(vec_ror_finish(to_left, left->x, 17));
    to_right = vec_now(vec_ror_finish(to_right, right->x, 17));
    neon_add_rcon(state, half);
    left->y = vec_now(left->y ^ to_left);
    right->y = vec_now(right->y ^ to_right);
    left->x = vec_now(left->x + left->y);
    right->x = vec_now(right->x + right->y);
}

/* On to the last addition. The short cut: ror(y ^ ror(x, 31), 24) is ror(y, 24) ^ ror(x, 23). */
VEC_INLINE void neon_alzette_end(neon_state *state, size_t half)
{
    neon_half *left = &state->left;
    neon_half *right = &state->right;

    vec late = vec_now(vec_ror_begin(left->x, 23));
    vec to_right = vec_now(vec_ror_begin(right->x, 31));
    vec to_left = vec_now(vec_ror_begin(left->x, 31));
    const vec early = vec_now(vec_ror(left->y, 24));
    late = vec_now(vec_ror_finish(late, left->x, 23));
    to_right = vec_now(vec_ror_finish(to_right, right->x, 31));
    to_left = vec_now(vec_ror_finish(to_left, left->x, 31));
    late = vec_now(late ^ early);
    right->y = vec_now(right->y ^ to_right);
    neon_add_rcon(state, half);
    left->x = vec_now(left->x + late);
    left->y = vec_now(left->y ^ to_left);
    right->x = vec_now(right->x + vec_now(vec_ror(right->y, 24)));
}

/* Branch j takes branch j + 1. */
VEC_INLINE vec neon_next_branch(vec words, size_t half)
{
    if (half == 2) {
        return VEC_SHUFFLE(words, 1, 0, 3, 2);
    }
    return half == 3 ? VEC_LOOK_UP(words, 1, 2, 0, 3) : VEC_SHUFFLE(words, 1, 2, 3, 0);
}

/* The XOR of a half's words, in each of them. No shuffle waits for another. */
VEC_INLINE vec neon_sum(vec words, size_t half)
{
    if (half == 2) {
        return words ^ neon_next_branch(words, half);
    }
    if (half == 3) {
        const vec first = vec_now(VEC_SHUFFLE(words, 0, 0, 0, 0));
        const vec second = vec_now(VEC_SHUFFLE(words, 1, 1, 1, 1));
        const vec third = vec_now(VEC_SHUFFLE(words, 2, 2, 2, 2));
        return vec_now(first ^ second) ^ third;
    }
    const vec second = vec_now(VEC_SHUFFLE(words, 1, 2, 3, 0));
    const vec third = vec_now(VEC_SHUFFLE(words, 2, 3, 0, 1));
    const vec fourth = vec_now(VEC_SHUFFLE(words, 3, 0, 1, 2));
    const vec two = vec_now(words ^ second);
    return two ^ vec_now(third ^ fourth);
}

/* ell of the sum of the left half's Alzette constants. */
VEC_INLINE uint32_t neon_ell_of_rcon(size_t half)
{
    return sparkle_ell(SPARKLE_RCON0 ^ SPARKLE_RCON1 ^ (half > 2 ? SPARKLE_RCON2 : 0) ^
                       (half > 3 ? SPARKLE_RCON3 : 0));
}

/* The last two XORs of Alzette, the linear layer, and the next step's constants. The x words are
 * summed before Alzette's last constants go in. ell(v) is ror(v, 16) ^ (v & 0xFFFF). */
VEC_INLINE void neon_linear(neon_state *state, size_t half, vec constants)
{
    neon_half *left = &state->left;
    neon_half *right = &state->right;

    const vec sum_x = vec_now(neon_sum(left->x, half));
    const vec to_left = vec_now(vec_ror(left->x, 16));
    const vec to_right = vec_now(vec_ror(right->x, 16));
    const vec turned_x = vec_now(vec_ror(sum_x, 16));
    vec to_y = vec_now(sum_x & 0xFFFF);
    left->y = vec_now(left->y ^ to_left);
    right->y = vec_now(right->y ^ to_right);
    neon_add_rcon(state, half);

    vec y = vec_now(left->y ^ right->y);
    vec x = vec_now(left->x ^ right->x);
    to_y = vec_now(to_y ^ vec_now(constants ^ neon_ell_of_rcon(half)));
    to_y = vec_now(to_y ^ turned_x);
    const vec sum_y = vec_now(neon_sum(left->y, half));
    y = vec_now(neon_next_branch(y, half));
    x = vec_now(neon_next_branch(x, half));
    const vec turned_y = vec_now(vec_ror(sum_y, 16));
    const vec to_x = vec_now(sum_y & 0xFFFF);

    *right = *left;
    left->y = vec_now(y ^ to_y);
    left->x = vec_now(vec_now(x ^ to_x) ^ turned_y);
}

/* From 1 to NEON_MAX_STEPS steps. */
VEC_INLINE void neon_sparkle(neon_state *state, size_t half, unsigned steps)
{
    const vec *next = neon_step_constants;
    vec constants = *next;

    state->left.y ^= constants;
    do {
        neon_alzette_begin(state, half);
        neon_alzette_middle(state, half);
        constants = vec_now(*++next);
        steps--;
        __asm__ volatile("" : "+r"(steps)); /* counted early, the branch does not wait for it */
        neon_alzette_end(state, half);
        neon_linear(state, half, constants);
    } while (steps > 0);
    state->left.y ^= constants; /* there is no next step */
}

#endif
