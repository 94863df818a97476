/*
 * A template: the vector type of perm/lanes.h, 4 lanes in a NEON register. AArch64 takes it for
 * its one-state code. It does without <arm_neon.h>, which some compilers refuse without -mfpu=neon.
 */
#include "perm/words.h"

#if defined(__ARM_NEON)
#define VEC_TARGET
#elif defined(__clang__) /* a 16-register default switches off what NEON builds on */
#define VEC_TARGET __attribute__((target("neon,vfp3,vfp3sp,d32")))
#else
#define VEC_TARGET __attribute__((target("fpu=neon")))
#endif
#define VEC_INLINE AGLAR_INLINE VEC_TARGET
#define VEC_NOW vec_now
#define VEC_LANES 4
#define VEC_BREAK_EVEN 4

#ifndef AGLAR_PERM_TARGET_ARMV7A_VECTOR_NEON_H
#define AGLAR_PERM_TARGET_ARMV7A_VECTOR_NEON_H

typedef uint32_t vec __attribute__((vector_size(16)));
typedef uint16_t vec_halfwords __attribute__((vector_size(16)));
typedef uint64_t vec_pairs __attribute__((vector_size(16)));
typedef struct __attribute__((packed, may_alias)) {
    vec words;
} vec_unaligned;

/* Elements of `low` and `high` side by side, by index. */
#ifdef __clang__
#define VEC_PICK(low, high, ...) __builtin_shufflevector(low, high, __VA_ARGS__)
#else
#define VEC_PICK(low, high, ...) __builtin_shuffle(low, high, (__typeof__(low)){__VA_ARGS__})
#endif
#define VEC_SHUFFLE(words, ...) VEC_PICK(words, words, __VA_ARGS__)

/* Has a value worked out here and as written: the order of the source is then the schedule. */
VEC_INLINE vec vec_now(vec words)
{
#ifdef __clang__
    __asm__ volatile("" : "+w"(words));
#else
    __asm__ volatile("" : : "w"(words));
#endif
    return words;
}

VEC_INLINE vec vec_splat(uint32_t word)
{
    return (vec){word, word, word, word};
}

/* A rotation to the right is this, then vec_ror_finish. More pipes add than shift. */
VEC_INLINE vec vec_ror_begin(vec words, unsigned bits)
{
    if (bits != 31) {
        return words << (32 - bits);
    }
    vec twice;
#ifdef __aarch64__
    __asm__("add %0.4s, %1.4s, %1.4s" : "=w"(twice) : "w"(words));
#else
    __asm__("vadd.i32 %q0, %q1, %q1" : "=w"(twice) : "w"(words));
#endif
    return twice;
}

#ifdef __aarch64__
#define VEC_INSERT_CASE(bits)                                           \
    case bits:                                                          \
        __asm__("sri %0.4s, %1.4s, #" #bits : "+w"(high) : "w"(words)); \
        return high
#else
#define VEC_INSERT_CASE(bits)                                           \
    case bits:                                                          \
        __asm__("vsri.32 %q0, %q1, #" #bits : "+w"(high) : "w"(words)); \
        return high
#endif

/* No compiler finds the shift-and-insert instruction by itself. */
VEC_INLINE vec vec_ror_finish(vec high, vec words, unsigned bits)
{
    switch (bits) {
        VEC_INSERT_CASE(8);
        VEC_INSERT_CASE(9);
        VEC_INSERT_CASE(15);
        VEC_INSERT_CASE(17);
        VEC_INSERT_CASE(23);
        VEC_INSERT_CASE(24);
        VEC_INSERT_CASE(31);
    default:
        return high | (words >> bits);
    }
}

#ifdef __aarch64__
/* Word i is word columns[i], rotated by whole bytes: one table look-up. */
VEC_INLINE vec vec_pick_and_ror(vec words, vec columns, unsigned bits)
{
    const vec order = (columns * 0x04040404) + ror32(0x03020100, bits);

    __asm__("tbl %0.16b, {%1.16b}, %2.16b" : "=w"(words) : "w"(words), "w"(order));
    return words;
}

/* For a shuffle that no other instruction does: gcc's own look-up takes two registers. */
#define VEC_LOOK_UP(words, ...) vec_pick_and_ror(words, (vec){__VA_ARGS__}, 0)
#else
#define VEC_LOOK_UP VEC_SHUFFLE
#endif

VEC_INLINE vec vec_ror(vec words, unsigned bits)
{
    if (bits == 0) {
        return words;
    }
    if (bits == 16) {
        return (vec)VEC_SHUFFLE((vec_halfwords)words, 1, 0, 3, 2, 5, 4, 7, 6);
    }
#ifdef __aarch64__
    if (bits % 8 == 0) {
        return vec_pick_and_ror(words, (vec){0, 1, 2, 3}, bits);
    }
#endif
    return vec_ror_finish(vec_ror_begin(words, bits), words, bits);
}

VEC_INLINE void vec_transpose(vec *rows)
{
    const vec_pairs ab_even = (vec_pairs)VEC_PICK(rows[0], rows[1], 0, 4, 2, 6);
    const vec_pairs ab_odd = (vec_pairs)VEC_PICK(rows[0], rows[1], 1, 5, 3, 7);
    const vec_pairs cd_even = (vec_pairs)VEC_PICK(rows[2], rows[3], 0, 4, 2, 6);
    const vec_pairs cd_odd = (vec_pairs)VEC_PICK(rows[2], rows[3], 1, 5, 3, 7);

    rows[0] = (vec)VEC_PICK(ab_even, cd_even, 0, 2);
    rows[1] = (vec)VEC_PICK(ab_odd, cd_odd, 0, 2);
    rows[2] = (vec)VEC_PICK(ab_even, cd_even, 1, 3);
    rows[3] = (vec)VEC_PICK(ab_odd, cd_odd, 1, 3);
}

/* At any alignment. For ARMv7, gcc would go through general registers. */
VEC_INLINE vec vec_load(const void *bytes)
{
    const vec_unaligned *place = bytes;
#ifdef __aarch64__
    return place->words;
#else
    vec words;
    __asm__("vld1.8 {%e0, %f0}, [%1]" : "=w"(words) : "r"(place), "m"(*place));
    return words;
#endif
}

VEC_INLINE void vec_store(void *bytes, vec words)
{
    vec_unaligned *place = bytes;
#ifdef __aarch64__
    place->words = words;
#else
    __asm__("vst1.8 {%e1, %f1}, [%2]" : "=m"(*place) : "w"(words), "r"(place));
#endif
}

VEC_INLINE vec vec_load_row(const uint8_t *const *lanes, size_t index, size_t at)
{
    return vec_load(lanes[index] + at);
}

VEC_INLINE void vec_store_row(uint8_t *const *lanes, size_t index, size_t at, vec words)
{
    vec_store(lanes[index] + at, words);
}

#define NEON_CIPHER_TABLE(permutation, loop, lanes_table) \
    {.permute = (permutation),                            \
     .bulk = {loop, loop, loop},                          \
     .lanes = &(lanes_table),                             \
     .id = AGLAR_ID_NEON}
#define NEON_HASH_TABLE(permutation, loop, lanes_table) \
    {.permute = (permutation), .bulk = {loop}, .lanes = &(lanes_table), .id = AGLAR_ID_NEON}

#endif
