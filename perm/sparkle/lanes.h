/* A template: SPARKLE and its bulk loops in lanes, for every instruction set. */
#include "perm/lanes.h"

/* Without a rotate instruction, taking in the two shifts one by one lets them run apart. */
VEC_INLINE vec lanes_merge_rotated(vec into, vec words, unsigned bits, bool add)
{
#ifdef VEC_SPLIT_ROTATIONS
    if (bits == 31 && add) { /* more ports compare than shift */
        typedef int32_t signed_vec __attribute__((vector_size(sizeof(vec))));
        const vec twice = VEC_NOW(words + words);
        const vec minus_top_bit = VEC_NOW((vec)((signed_vec)words < 0));
        into = VEC_NOW(into + twice);
        return VEC_NOW(into - minus_top_bit);
    }
    if (bits % 8 != 0) {
        const vec high = VEC_NOW(bits == 31 ? words + words : words << (32 - bits));
        const vec low = VEC_NOW(words >> bits);
        into = VEC_NOW(add ? into + high : into ^ high);
        return VEC_NOW(add ? into + low : into ^ low);
    }
#endif
    return VEC_NOW(add ? into + vec_ror(words, bits) : into ^ vec_ror(words, bits));
}

/* Round by round across branches, so that their dependency chains overlap. */
VEC_INLINE void lanes_alzette_add(vec *state, size_t first, size_t count, unsigned r)
{
    AGLAR_UNROLL
    for (size_t j = first; j < first + count; j++) {
        state[2 * j] = lanes_merge_rotated(state[2 * j], state[(2 * j) + 1], r, true);
    }
}

VEC_INLINE void lanes_alzette_xor(vec *state, size_t first, size_t count, unsigned s)
{
    AGLAR_UNROLL
    for (size_t j = first; j < first + count; j++) {
        state[(2 * j) + 1] = lanes_merge_rotated(state[(2 * j) + 1], state[2 * j], s, false);
        state[2 * j] = VEC_NOW(state[2 * j] ^ vec_splat(sparkle_rcon(j)));
    }
}

VEC_INLINE void lanes_alzette_round(vec *state, size_t first, size_t count, unsigned r, unsigned s)
{
    lanes_alzette_add(state, first, count, r);
    lanes_alzette_xor(state, first, count, s);
}

VEC_INLINE void lanes_alzette(vec *state, size_t first, size_t count)
{
    lanes_alzette_round(state, first, count, 31, 24);
    lanes_alzette_round(state, first, count, 17, 17);
    lanes_alzette_round(state, first, count, 0, 31);
    lanes_alzette_round(state, first, count, 24, 16);
}

/* The right half runs a round behind the left. Only some ports shift, and the second round has
 * most of the shifts: this spreads them out. It also has the left half ready early for its sums. */
VEC_INLINE void lanes_alzette_staggered(vec *state, size_t half)
{
    lanes_alzette_round(state, 0, half, 31, 24);
    lanes_alzette_add(state, 0, half, 17);
    lanes_alzette_add(state, half, half, 31);
    lanes_alzette_xor(state, 0, half, 17);
    lanes_alzette_xor(state, half, half, 24);
    lanes_alzette_add(state, 0, half, 0);
    lanes_alzette_add(state, half, half, 17);
    lanes_alzette_xor(state, 0, half, 31);
    lanes_alzette_xor(state, half, half, 17);
    lanes_alzette_add(state, 0, half, 24);
    lanes_alzette_add(state, half, half, 0);
    lanes_alzette_xor(state, 0, half, 16);
    lanes_alzette_xor(state, half, half, 31);
    lanes_alzette_round(state, half, half, 24, 16);
}

/* ell of the XOR of every second word. */
VEC_INLINE vec lanes_spread(const vec *words, size_t count)
{
    vec sum = count == 2 ? words[0] ^ words[2] : vec_xor3(words[0], words[2], words[4]);

    if (count == 4) {
        sum ^= words[6];
    }
#ifdef VEC_TERNARY
    return VEC_NOW(VEC_LOGIC(vec_ror(sum, 16), sum, vec_splat(0xffff), LOGIC_XOR_AND));
#elif defined(VEC_SPLIT_ROTATIONS)
    const vec rotated = VEC_NOW(vec_ror(sum, 16));
    const vec low = VEC_NOW(sum & 0xffff);
    return VEC_NOW(rotated ^ low);
#else
    return VEC_NOW(vec_ror(sum ^ (sum << 16), 16));
#endif
}

/* The linear layer. */
VEC_INLINE void lanes_feistel(vec *state, size_t half)
{
    const size_t left_words = 2 * half;
    const vec spread[2] = {lanes_spread(state + 1, half), lanes_spread(state, half)};
    vec mixed[8];

    AGLAR_UNROLL
    for (size_t i = 0; i < left_words; i++) {
        mixed[i] = VEC_NOW(vec_xor3(state[left_words + i], state[i], spread[i % 2]));
    }
    AGLAR_UNROLL
    for (size_t i = 0; i < left_words; i++) {
        state[left_words + i] = state[i];
        state[i] = mixed[(i + 2) % left_words];
    }
}

/* `steps` is a bound, and a constant wherever speed counts. */
VEC_INLINE void lanes_step(vec *state, size_t half, size_t step, size_t steps)
{
    /* From memory, a splat needs no vector port. */
    static const uint32_t constants[SPARKLE512_BIG][2] = {
        {SPARKLE_RCON0, 0}, {SPARKLE_RCON1, 1}, {SPARKLE_RCON2, 2},  {SPARKLE_RCON3, 3},
        {SPARKLE_RCON4, 4}, {SPARKLE_RCON5, 5}, {SPARKLE_RCON6, 6},  {SPARKLE_RCON7, 7},
        {SPARKLE_RCON0, 8}, {SPARKLE_RCON1, 9}, {SPARKLE_RCON2, 10}, {SPARKLE_RCON3, 11},
    };
    const bool is_listed = steps <= SPARKLE512_BIG;

    state[1] ^= vec_splat(constants[is_listed ? step : step % 8][0]);
    state[3] ^= vec_splat(is_listed ? constants[step][1] : (uint32_t)step);

#ifdef VEC_SPLIT_ROTATIONS
    lanes_alzette_staggered(state, half);
#else
    if (half < 4 || VEC_LANES == 16) {
        lanes_alzette(state, 0, 2 * half);
    } else { /* half by half, or sixteen registers would spill in every round */
        lanes_alzette(state, half, half);
        lanes_alzette(state, 0, half);
    }
#endif
    lanes_feistel(state, half);
}

#ifdef VEC_TERNARY
/* The same for 7 or 8 steps, in two instructions fewer: the next step's constants ride on the last
 * XOR of the two branches that become the first. */
VEC_INLINE void lanes_slim_step(vec *state, size_t half, size_t step, size_t steps)
{
    static const uint32_t constants[2][8][2] = {
        {{SPARKLE_RCON1, 1},
         {SPARKLE_RCON2, 2},
         {SPARKLE_RCON3, 3},
         {SPARKLE_RCON4, 4},
         {SPARKLE_RCON5, 5},
         {SPARKLE_RCON6, 6}},
        {{SPARKLE_RCON1, 1},
         {SPARKLE_RCON2, 2},
         {SPARKLE_RCON3, 3},
         {SPARKLE_RCON4, 4},
         {SPARKLE_RCON5, 5},
         {SPARKLE_RCON6, 6},
         {SPARKLE_RCON7, 7}},
    };

    lanes_alzette_round(state, 0, 2 * half, 31, 24);
    lanes_alzette_round(state, 0, 2 * half, 17, 17);
    lanes_alzette_round(state, 0, 2 * half, 0, 31);
    lanes_alzette_add(state, 0, 2 * half, 24);
    AGLAR_UNROLL
    for (size_t j = 0; j < 2 * half; j++) {
        const size_t becomes = j < half ? half + j : (j - 1) % half;
        const vec rotated = vec_ror(state[2 * j], 16);
        vec *y = &state[(2 * j) + 1];

        *y = VEC_NOW(becomes < 2
                         ? vec_xor3(rotated, *y, vec_splat(constants[steps - 7][step][becomes]))
                         : rotated ^ *y);
        state[2 * j] = VEC_NOW(state[2 * j] ^ vec_splat(sparkle_rcon(j)));
    }
    lanes_feistel(state, half);
}
#else
#define lanes_slim_step lanes_step
#endif

/* What follows a block of `count` words. */
VEC_INLINE void lanes_slim_steps(vec *state, size_t half, unsigned steps, lane_pointers *pointers,
                                 size_t count, size_t blocks_left, size_t at, aglar_op op)
{
    unsigned step = 0;

#ifdef VEC_TERNARY
    state[1] ^= vec_splat(SPARKLE_RCON0);
#elif defined(VEC_LATE_STORES)
    if (half == 3 && count == 8) { /* out of the loop, the first step overlaps the block's moves */
        lanes_step(state, half, step, steps);
        lanes_store_late(pointers, count, 0, at, op);
        lanes_store_late(pointers, count, steps, at, op); /* eight lanes, and seven steps */
        step++;
    }
#endif
    for (; step < steps; step++) {
        lanes_move(pointers, count, at, blocks_left, step, op);
        lanes_slim_step(state, half, step, steps);
        lanes_store_late(pointers, count, step, at, op);
    }
}

VEC_INLINE void lanes_permute(const aglar_lane *lanes, size_t half, unsigned steps)
{
    lane_pointers pointers;
    vec state[16];

    lanes_begin(&pointers, state, 4 * half, lanes);
    for (unsigned step = 0; step < steps; step++) {
        lanes_step(state, half, step, VEC_LANES > 1 ? SPARKLE512_BIG : SIZE_MAX);
    }
    lanes_end(&pointers, state, 4 * half);
}

VEC_INLINE void lanes_beetle(const aglar_lane *lanes, size_t blocks, aglar_op op, size_t half,
                             size_t rate_words, unsigned steps)
{
    const size_t capacity_words = (4 * half) - rate_words;
    const size_t rate_half = rate_words / 2;
    const bool by_halves = rate_half == 4;
    lane_pointers pointers;
    vec state[16];
    vec *right = state + rate_half;
    const vec *capacity = state + rate_words;

    lanes_begin(&pointers, state, 4 * half, lanes);
    lanes_begin_blocks(&pointers, rate_words);
    for (size_t block = 0; block < blocks; block++) {
        const size_t at = 4 * rate_words * block;
        vec plain[8];
        vec left[4];

        /* A wide rate goes half by half, so that fewer words are live and spill. */
        if (by_halves) {
            lanes_crypt_half(plain, state, 0, &pointers, at, op);
        } else {
            lanes_crypt(plain, state, 0, rate_words, &pointers, at, op);
        }
        AGLAR_UNROLL
        for (size_t i = 0; i < rate_half; i++) {
            left[i] = VEC_NOW(state[i] ^ capacity[(rate_half + i) % capacity_words]);
            state[i] = VEC_NOW(vec_xor3(right[i], plain[i], capacity[i]));
        }
        if (by_halves) {
            lanes_crypt_half(plain + 4, right, 4, &pointers, at, op);
        }
        AGLAR_UNROLL
        for (size_t i = 0; i < rate_half; i++) {
            right[i] = VEC_NOW(vec_xor3(right[i], plain[rate_half + i], left[i]));
        }
        lanes_slim_steps(state, half, steps, &pointers, rate_words, blocks - block, at, op);
    }
    lanes_end(&pointers, state, 4 * half);
}

VEC_INLINE void lanes_esch(const aglar_lane *lanes, size_t blocks, size_t half, unsigned steps)
{
    lane_pointers pointers;
    vec state[16];

    lanes_begin(&pointers, state, 4 * half, lanes);
    lanes_begin_blocks(&pointers, 4);
    for (size_t block = 0; block < blocks; block++) {
        vec message[4];
        lanes_crypt(message, state, 0, 4, &pointers, 16 * block, AGLAR_ABSORB);
        const vec spread[2] = {lanes_spread(message + 1, 2), lanes_spread(message, 2)};
        AGLAR_UNROLL
        for (size_t i = 0; i < 2 * half; i++) {
            state[i] =
                i < 4 ? vec_xor3(message[i], spread[i % 2], state[i]) : state[i] ^ spread[i % 2];
        }
        lanes_slim_steps(state, half, steps, &pointers, 4, blocks - block, 16 * block,
                         AGLAR_ABSORB);
    }
    lanes_end(&pointers, state, 4 * half);
}

static VEC_TARGET void lanes_sparkle256(const aglar_lane *lanes, unsigned steps)
{
    lanes_permute(lanes, 2, steps);
}

static VEC_TARGET void lanes_sparkle384(const aglar_lane *lanes, unsigned steps)
{
    lanes_permute(lanes, 3, steps);
}

static VEC_TARGET void lanes_sparkle512(const aglar_lane *lanes, unsigned steps)
{
    lanes_permute(lanes, 4, steps);
}

static VEC_TARGET void lanes_schwaemm128_128(const aglar_lane *lanes, size_t blocks, aglar_op op)
{
    lanes_beetle(lanes, blocks, op, 2, 4, SPARKLE256_SLIM);
}

static VEC_TARGET void lanes_schwaemm192_192(const aglar_lane *lanes, size_t blocks, aglar_op op)
{
    lanes_beetle(lanes, blocks, op, 3, 6, SPARKLE384_SLIM);
}

#if defined(VEC_SPLIT_ROTATIONS) && AGLAR_COPY_LANE_CODE
/* Files use this cipher. With a loop for each operation, the compiler spills less between steps. */
#define LANES_SCHWAEMM256_128(name, op)                                                \
    static AGLAR_NOINLINE VEC_TARGET void name(const aglar_lane *lanes, size_t blocks) \
    {                                                                                  \
        lanes_beetle(lanes, blocks, op, 3, 8, SPARKLE384_SLIM);                        \
    }

LANES_SCHWAEMM256_128(lanes_schwaemm256_128_absorb, AGLAR_ABSORB)
LANES_SCHWAEMM256_128(lanes_schwaemm256_128_encrypt, AGLAR_ENCRYPT)
LANES_SCHWAEMM256_128(lanes_schwaemm256_128_decrypt, AGLAR_DECRYPT)

static void lanes_schwaemm256_128(const aglar_lane *lanes, size_t blocks, aglar_op op)
{
    (op == AGLAR_ABSORB    ? lanes_schwaemm256_128_absorb
     : op == AGLAR_ENCRYPT ? lanes_schwaemm256_128_encrypt
                           : lanes_schwaemm256_128_decrypt)(lanes, blocks);
}
#else
static VEC_TARGET void lanes_schwaemm256_128(const aglar_lane *lanes, size_t blocks, aglar_op op)
{
    lanes_beetle(lanes, blocks, op, 3, 8, SPARKLE384_SLIM);
}
#endif

static VEC_TARGET void lanes_schwaemm256_256(const aglar_lane *lanes, size_t blocks, aglar_op op)
{
    lanes_beetle(lanes, blocks, op, 4, 8, SPARKLE512_SLIM);
}

static VEC_TARGET void lanes_esch256(const aglar_lane *lanes, size_t blocks, aglar_op op)
{
    (void)op;
    lanes_esch(lanes, blocks, 3, SPARKLE384_SLIM);
}

static VEC_TARGET void lanes_esch384(const aglar_lane *lanes, size_t blocks, aglar_op op)
{
    (void)op;
    lanes_esch(lanes, blocks, 4, SPARKLE512_SLIM);
}
