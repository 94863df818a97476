/*
 * A template: moves states and blocks between memory and lanes, where a vector holds the
 * same word of several states. A template has no include guard: a back end's C file includes
 * it once, after a header that supplies
 *
 *   vec                  uint32_t lanes, with the compiler's vector operators
 *   vec_splat, vec_ror   a word in every lane; rotation by a constant from 0 to 31
 *   vec_load_row, vec_store_row, vec_transpose
 *                        rows 0 to 3, transposed, are the four words at an offset of each lane
 *   VEC_LANES, VEC_BREAK_EVEN      the numbers of aglar_lanes
 *   VEC_TARGET, VEC_INLINE         what enables the instructions in a function
 *   VEC_SPLIT_ROTATIONS            optional: a rotation costs two shifts and an OR
 *   VEC_TERNARY, VEC_LOGIC         optional: any function of three vectors is one instruction
 *   VEC_OVERLAP_MOVES              optional: transposing keeps few ports busy, so blocks move
 *                                  between the steps, beside other work
 *   VEC_LATE_STORES      optional: the vector ports are the limit, so general registers finish the
 *                        transposition of a wide block's output, between the steps
 *   VEC_NOW(value)                 optional: keeps the compiler to the order written here
 */
#ifndef VEC_NOW
#define VEC_NOW(value) (value)
#endif

#define LANES_TABLE(permutation, loop, aead_group, hash_group, narrower) \
    {permutation, loop, aead_group, hash_group, VEC_LANES, VEC_BREAK_EVEN, narrower}

VEC_INLINE vec vec_xor3(vec a, vec b, vec c)
{
#ifdef VEC_TERNARY
    return VEC_LOGIC(a, b, c, LOGIC_XOR);
#else
    return a ^ b ^ c;
#endif
}

VEC_INLINE void lanes_copy(vec *to, const vec *from, size_t count)
{
    AGLAR_UNROLL_ALWAYS
    for (size_t i = 0; i < count; i++) {
        to[i] = VEC_NOW(from[i]);
    }
}

typedef struct lane_pointers {
    uint8_t *state[VEC_LANES];
    uint8_t *out[VEC_LANES];
    const uint8_t *in[VEC_LANES];
#ifdef VEC_OVERLAP_MOVES
    vec input[8];  /* the next block */
    vec output[8]; /* the last one, still to be stored */
#elif defined(VEC_LATE_STORES)
    vec pairs[8]; /* the last block, still to be stored */
#endif
} lane_pointers;

/* Words move in fours. Of six, the second four overlap the first. */
VEC_INLINE size_t lanes_group_start(size_t word, size_t count)
{
    return word + 4 > count ? count - 4 : word;
}

VEC_INLINE void lanes_load(vec *words, size_t count, const uint8_t *const *lanes, size_t at)
{
    AGLAR_UNROLL
    for (size_t word = 0; word < count; word += 4) {
        const size_t start = lanes_group_start(word, count);
        AGLAR_UNROLL
        for (size_t i = 0; i < 4; i++) {
            words[start + i] = vec_load_row(lanes, i, at + (4 * start));
        }
        vec_transpose(words + start);
    }
}

VEC_INLINE void lanes_store(const vec *words, size_t count, uint8_t *const *lanes, size_t at)
{
    AGLAR_UNROLL
    for (size_t word = 0; word < count; word += 4) {
        const size_t start = lanes_group_start(word, count);
        vec rows[4] = {words[start], words[start + 1], words[start + 2], words[start + 3]};
        vec_transpose(rows);
        AGLAR_UNROLL
        for (size_t i = 0; i < 4; i++) {
            vec_store_row(lanes, i, at + (4 * start), rows[i]);
        }
    }
}

VEC_INLINE void lanes_point(lane_pointers *pointers, size_t index, const aglar_lane *lane)
{
    pointers->state[index] = (uint8_t *)lane->state;
    pointers->out[index] = lane->out;
    pointers->in[index] = lane->in;
}

/* Loads the states. The copied pointers cannot alias the data, so they need no reloading. */
VEC_INLINE void lanes_begin(lane_pointers *pointers, vec *state, size_t count,
                            const aglar_lane *lanes)
{
    AGLAR_UNROLL
    for (size_t lane = 0; lane < VEC_LANES; lane++) {
        lanes_point(pointers, lane, &lanes[lane]);
    }
    lanes_load(state, count, (const uint8_t *const *)pointers->state, 0);
}

VEC_INLINE void lanes_end(const lane_pointers *pointers, const vec *state, size_t count)
{
    lanes_store(state, count, pointers->state, 0);
}

#ifdef VEC_OVERLAP_MOVES
/* Before a loop over blocks of `count` words. */
VEC_INLINE void lanes_begin_blocks(lane_pointers *pointers, size_t count)
{
    lanes_load(pointers->input, count, pointers->in, 0);
}

/* Asks for the data two cache lines on, which may be past the end, in one group of four lanes if
 * there is such a group. */
VEC_INLINE void lanes_prefetch(lane_pointers *pointers, size_t group, size_t at, aglar_op op)
{
    /* Or gcc keeps some pointers in vector registers, where each use takes a vector port. */
    __asm__("" : "+m"(pointers->in), "+m"(pointers->out));
    if (group >= VEC_LANES / 4) {
        return;
    }
    /* NOLINTBEGIN(performance-no-int-to-ptr) */
    AGLAR_UNROLL
    for (size_t i = 0; i < 4; i++) {
        __builtin_prefetch((const void *)((uintptr_t)pointers->in[(4 * group) + i] + at + 128));
        if (op != AGLAR_ABSORB) {
            __builtin_prefetch(
                (const void *)((uintptr_t)pointers->out[(4 * group) + i] + at + 128));
        }
    }
    /* NOLINTEND(performance-no-int-to-ptr) */
}

/* Before each step that follows the block at an offset; there must be four or more. Stores four
 * words of its output, or loads four of the next block. Lanes take turns to prefetch, since all at
 * once would fill the CPU's queue of misses. */
VEC_INLINE void lanes_move(lane_pointers *pointers, size_t count, size_t at, size_t blocks_left,
                           size_t step, aglar_op op)
{
    const size_t groups = (count + 3) / 4;

    if (step >= 4) {
        return;
    }
    if (step < groups && op != AGLAR_ABSORB) {
        const size_t start = lanes_group_start(4 * step, count);
        lanes_store(pointers->output + start, 4, pointers->out, at + (4 * start));
    } else if (step >= 4 - groups && blocks_left > 1) {
        const size_t start = lanes_group_start(4 * (step + groups - 4), count);
        vec words[4];
        lanes_load(words, 4, pointers->in, at + (4 * (count + start)));
        AGLAR_UNROLL
        for (size_t i = 0; i < 4; i++) {
            pointers->input[start + i] = words[i];
        }
    }
    lanes_prefetch(pointers, at % 64 < 4 * count ? step : VEC_LANES, at, op);
}
#else
#define lanes_begin_blocks(pointers, count) ((void)0)
#define lanes_prefetch(pointers, group, at, op) ((void)0)
#define lanes_move(pointers, count, at, blocks_left, step, op) \
    ((void)(pointers), (void)(count), (void)(at), (void)(blocks_left), (void)(op))
#endif

/* Absorbs, encrypts or decrypts `count` words of the block at an offset, from word `first`, and
 * gives the plaintext. */
VEC_INLINE void lanes_crypt(vec *plain, const vec *rate, size_t first, size_t count,
                            lane_pointers *pointers, size_t at, aglar_op op)
{
#ifdef VEC_OVERLAP_MOVES
    vec *output = pointers->output + first;

    (void)at;
    AGLAR_UNROLL
    for (size_t i = 0; i < count; i++) {
        plain[i] = pointers->input[first + i];
    }
#else
    vec output[8];

    lanes_load(plain, count, pointers->in, at + (4 * first));
#endif
    if (op == AGLAR_ABSORB) {
        return;
    }
    AGLAR_UNROLL
    for (size_t i = 0; i < count; i++) {
        output[i] = plain[i] ^ rate[i];
    }
#ifndef VEC_OVERLAP_MOVES
    lanes_store(output, count, pointers->out, at + (4 * first));
#endif
    if (op == AGLAR_DECRYPT) {
        AGLAR_UNROLL
        for (size_t i = 0; i < count; i++) {
            plain[i] = output[i];
        }
    }
}

#ifdef VEC_LATE_STORES
/* lanes_crypt for half of a block of eight words, whose output waits for lanes_store_late. */
VEC_INLINE void lanes_crypt_half(vec *plain, const vec *rate, size_t first, lane_pointers *pointers,
                                 size_t at, aglar_op op)
{
    lanes_load(plain, 4, pointers->in, at + (4 * first));
    if (op == AGLAR_ABSORB) {
        return;
    }
    AGLAR_UNROLL
    for (size_t i = 0; i < 4; i += 2) {
        const vec output[2] = {plain[i] ^ rate[i], plain[i + 1] ^ rate[i + 1]};

        vec_pair_up(pointers->pairs + first + i, output[0], output[1]);
        plain[i] = op == AGLAR_DECRYPT ? output[0] : plain[i];
        plain[i + 1] = op == AGLAR_DECRYPT ? output[1] : plain[i + 1];
    }
}

/* One lane's output of the block at an offset, if blocks have eight words. */
VEC_INLINE void lanes_store_late(lane_pointers *pointers, size_t count, size_t index, size_t at,
                                 aglar_op op)
{
    typedef uint64_t pair __attribute__((aligned(1), may_alias));

    if (count == 8 && op != AGLAR_ABSORB) {
        pair *out = (pair *)(pointers->out[vec_lane_of_pair(index)] + at);

        AGLAR_UNROLL
        for (size_t i = 0; i < 4; i++) {
            uint64_t words = ((const pair *)pointers->pairs)[(VEC_LANES * i) + index];
            __asm__("" : "+r"(words)); /* or the compiler would gather them into a vector again */
            out[i] = words;
        }
    }
}
#else
#define lanes_crypt_half(plain, rate, first, pointers, at, op) \
    lanes_crypt(plain, rate, first, 4, pointers, at, op)
#define lanes_store_late(pointers, count, index, at, op) ((void)0)
#endif
