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
 *   VEC_NOW(value)                 optional: keeps the compiler to the order written here
 */
#ifndef VEC_NOW
#define VEC_NOW(value) (value)
#endif

#define LANES_TABLE(permutation, loop, narrower) \
    {permutation, loop, VEC_LANES, VEC_BREAK_EVEN, narrower}

VEC_INLINE vec vec_xor3(vec a, vec b, vec c)
{
#ifdef VEC_TERNARY
    return VEC_LOGIC(a, b, c, LOGIC_XOR);
#else
    return a ^ b ^ c;
#endif
}

typedef struct lane_pointers {
    uint8_t *state[VEC_LANES];
    uint8_t *out[VEC_LANES];
    const uint8_t *in[VEC_LANES];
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

/* Loads the states. The copied pointers cannot alias the data, so they need no reloading. */
VEC_INLINE void lanes_begin(lane_pointers *pointers, vec *state, size_t count,
                            const aglar_lane *lanes)
{
    AGLAR_UNROLL
    for (size_t lane = 0; lane < VEC_LANES; lane++) {
        pointers->state[lane] = (uint8_t *)lanes[lane].state;
        pointers->out[lane] = lanes[lane].out;
        pointers->in[lane] = lanes[lane].in;
    }
    lanes_load(state, count, (const uint8_t *const *)pointers->state, 0);
}

VEC_INLINE void lanes_end(const lane_pointers *pointers, const vec *state, size_t count)
{
    lanes_store(state, count, pointers->state, 0);
}

/* Absorbs, encrypts or decrypts `count` words at an offset, and gives the plaintext. */
VEC_INLINE void lanes_crypt(vec *plain, const vec *rate, size_t count,
                            const lane_pointers *pointers, size_t at, aglar_op op)
{
    lanes_load(plain, count, pointers->in, at);
    if (op == AGLAR_ABSORB) {
        return;
    }
    vec output[8];
    AGLAR_UNROLL
    for (size_t i = 0; i < count; i++) {
        output[i] = plain[i] ^ rate[i];
    }
    lanes_store(output, count, pointers->out, at);
    if (op == AGLAR_DECRYPT) {
        AGLAR_UNROLL
        for (size_t i = 0; i < count; i++) {
            plain[i] = output[i];
        }
    }
}
