/*
 * A template: Ascon in lanes of 64 bits. A set of five vectors has half of VEC_LANES, so two sets
 * fill them, and their rounds overlap. One set serves part-filled batches.
 */
#include "perm/lanes.h"

typedef uint64_t ascon_word __attribute__((vector_size(sizeof(vec))));

/* With two rounds to a pass, gcc copies fewer registers; but sixteen would spill more. */
#ifdef VEC_TERNARY
#define ASCON_LOGIC VEC_LOGIC
#define ASCON_ROUNDS_AT_ONCE 2
#else
#define ASCON_ROUNDS_AT_ONCE 1
#endif
#include "perm/ascon/x86_rounds.h"

/* Two words at an offset of each lane. A set has two of the four rows. */
VEC_INLINE void set_load(ascon_word *first, ascon_word *second, const uint8_t *const *lanes,
                         size_t set, size_t at)
{
    const vec even = vec_load_row(lanes, 2 * set, at);
    const vec odd = vec_load_row(lanes, (2 * set) + 1, at);

    *first = (ascon_word)vec_low_pairs(even, odd);
    *second = (ascon_word)vec_high_pairs(even, odd);
}

VEC_INLINE void set_store(ascon_word first, ascon_word second, uint8_t *const *lanes, size_t set,
                          size_t at)
{
    vec_store_row(lanes, 2 * set, at, vec_low_pairs((vec)first, (vec)second));
    vec_store_row(lanes, (2 * set) + 1, at, vec_high_pairs((vec)first, (vec)second));
}

/* One word, where the next may not exist. */
VEC_INLINE ascon_word set_gather(const uint8_t *const *lanes, size_t set, size_t at)
{
    uint64_t values[VEC_LANES / 2];
    ascon_word word;

    for (size_t i = 0; i < VEC_LANES / 2; i++) {
        __builtin_memcpy(&values[i], lanes[(4 * (i / 2)) + (2 * set) + (i % 2)] + at, 8);
    }
    __builtin_memcpy(&word, values, sizeof word);
    return word;
}

/* For half as many states: which of them goes in a lane, so that both sets hold them all. */
AGLAR_INLINE size_t one_set_lane(size_t lane)
{
    return (2 * (lane / 4)) + (lane % 2);
}

VEC_INLINE void sets_begin(lane_pointers *pointers, ascon_words *s, size_t sets,
                           const aglar_lane *lanes)
{
    const uint8_t *const *states = (const uint8_t *const *)pointers->state;

    AGLAR_UNROLL
    for (size_t i = 0; i < VEC_LANES; i++) {
        lanes_point(pointers, i, &lanes[sets == 2 ? i : one_set_lane(i)]);
    }
    AGLAR_UNROLL
    for (size_t set = 0; set < sets; set++) {
        ascon_word x3_again;
        set_load(&s[set].x0, &s[set].x1, states, set, 0);
        set_load(&s[set].x2, &s[set].x3, states, set, 16);
        set_load(&x3_again, &s[set].x4, states, set, 24);
    }
}

VEC_INLINE void sets_end(const lane_pointers *pointers, const ascon_words *s, size_t sets)
{
    AGLAR_UNROLL
    for (size_t set = 0; set < sets; set++) {
        set_store(s[set].x0, s[set].x1, pointers->state, set, 0);
        set_store(s[set].x2, s[set].x3, pointers->state, set, 16);
        set_store(s[set].x3, s[set].x4, pointers->state, set, 24);
    }
}

VEC_INLINE void sets_permute(const aglar_lane *lanes, size_t sets, unsigned rounds)
{
    lane_pointers pointers;
    ascon_words s[2];

    sets_begin(&pointers, s, sets, lanes);
    ascon_sets_permute(s, sets, rounds, 1);
    sets_end(&pointers, s, sets);
}

VEC_INLINE void sets_duplex(const aglar_lane *lanes, size_t sets, size_t blocks, aglar_op op)
{
    lane_pointers pointers;
    ascon_words s[2];

    sets_begin(&pointers, s, sets, lanes);
    for (size_t at = 0; at < ASCON_AEAD_RATE * blocks; at += ASCON_AEAD_RATE) {
        ascon_word first[2];
        ascon_word second[2];

        lanes_prefetch(&pointers, at / 16 % 4, at, op);
        AGLAR_UNROLL
        for (size_t set = 0; set < sets; set++) {
            set_load(&first[set], &second[set], pointers.in, set, at);
        }
        AGLAR_UNROLL
        for (size_t set = 0; set < sets; set++) {
            s[set].x0 ^= first[set];
            s[set].x1 ^= second[set];
            if (op != AGLAR_ABSORB) {
                set_store(s[set].x0, s[set].x1, pointers.out, set, at);
            }
            if (op == AGLAR_DECRYPT) {
                s[set].x0 = first[set];
                s[set].x1 = second[set];
            }
        }
        ascon_sets_permute(s, sets, ASCON_SLIM, ASCON_ROUNDS_AT_ONCE);
    }
    sets_end(&pointers, s, sets);
}

/* A load gives two blocks. */
VEC_INLINE void sets_sponge(const aglar_lane *lanes, size_t sets, size_t blocks)
{
    lane_pointers pointers;
    ascon_words s[2];
    ascon_word next[2] = {{0}, {0}};

    sets_begin(&pointers, s, sets, lanes);
    for (size_t block = 0; block < blocks; block++) {
        const size_t at = ASCON_HASH_RATE * block;

        lanes_prefetch(&pointers, block % 8, at, AGLAR_ABSORB);
        AGLAR_UNROLL
        for (size_t set = 0; set < sets; set++) {
            ascon_word given = next[set];
            if (block % 2 == 0 && block + 1 < blocks) {
                set_load(&given, &next[set], pointers.in, set, at);
            } else if (block % 2 == 0) {
                given = set_gather(pointers.in, set, at);
            }
            s[set].x0 ^= given;
        }
        ascon_sets_permute(s, sets, ASCON_BIG, ASCON_ROUNDS_AT_ONCE);
    }
    sets_end(&pointers, s, sets);
}

#define ASCON_LANE_CALLS(permute, duplex, sponge, sets)                                \
    static VEC_TARGET void permute(const aglar_lane *lanes, unsigned rounds)           \
    {                                                                                  \
        sets_permute(lanes, sets, rounds);                                             \
    }                                                                                  \
    static VEC_TARGET void duplex(const aglar_lane *lanes, size_t blocks, aglar_op op) \
    {                                                                                  \
        sets_duplex(lanes, sets, blocks, op);                                          \
    }                                                                                  \
    static VEC_TARGET void sponge(const aglar_lane *lanes, size_t blocks, aglar_op op) \
    {                                                                                  \
        (void)op;                                                                      \
        sets_sponge(lanes, sets, blocks);                                              \
    }

ASCON_LANE_CALLS(two_sets_permute, two_sets_duplex, two_sets_sponge, 2)

#if VEC_LANES > 4
ASCON_LANE_CALLS(one_set_permute, one_set_duplex, one_set_sponge, 1)
#endif
