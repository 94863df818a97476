/* A template: the vector type of perm/lanes.h, 4 lanes in an XMM register. */
#include <immintrin.h>

#include "perm/target/x86/intrinsics.h"

#define VEC_ID AGLAR_ID_SSSE3
#define VEC_TARGET __attribute__((target("ssse3")))
#define VEC_INLINE AGLAR_INLINE VEC_TARGET
#define VEC_NOW(value) X86_NOW(value, "+x")
#define VEC_SPLIT_ROTATIONS
#define VEC_LANES 4
#define VEC_BREAK_EVEN 3

typedef uint32_t vec __attribute__((vector_size(16)));

VEC_INLINE vec vec_splat(uint32_t word)
{
    return (vec)_mm_set1_epi32((int)word);
}

VEC_INLINE vec vec_ror(vec words, unsigned bits)
{
    if (bits % 8 == 0) {
        const vec order = ror32(0x03020100, bits) + (vec){X86_WORD_STARTS};
        return bits == 0 ? words : (vec)_mm_shuffle_epi8((__m128i)words, (__m128i)order);
    }
    /* More ports add than shift. */
    return (words >> bits) | (bits == 31 ? words + words : words << (32 - bits));
}

VEC_INLINE void vec_transpose(vec *rows)
{
    __m128 a = (__m128)rows[0];
    __m128 b = (__m128)rows[1];
    __m128 c = (__m128)rows[2];
    __m128 d = (__m128)rows[3];

    _MM_TRANSPOSE4_PS(a, b, c, d);
    rows[0] = (vec)a;
    rows[1] = (vec)b;
    rows[2] = (vec)c;
    rows[3] = (vec)d;
}

VEC_INLINE vec vec_low_pairs(vec a, vec b)
{
    return (vec)_mm_unpacklo_epi64((__m128i)a, (__m128i)b);
}

VEC_INLINE vec vec_high_pairs(vec a, vec b)
{
    return (vec)_mm_unpackhi_epi64((__m128i)a, (__m128i)b);
}

VEC_INLINE vec vec_load_row(const uint8_t *const *lanes, size_t index, size_t at)
{
    return (vec)_mm_loadu_si128((const void *)(lanes[index] + at));
}

VEC_INLINE void vec_store_row(uint8_t *const *lanes, size_t index, size_t at, vec words)
{
    _mm_storeu_si128((void *)(lanes[index] + at), (__m128i)words);
}
