/* A template: the vector type of perm/lanes.h, 8 lanes in a YMM register. */
#include <immintrin.h>

#include "perm/target/x86/intrinsics.h"

#define VEC_ID AGLAR_ID_AVX2
#define VEC_TARGET __attribute__((target("avx2")))
#define VEC_INLINE AGLAR_INLINE VEC_TARGET
#define VEC_NOW(value) X86_NOW(value, "+x")
#define VEC_SPLIT_ROTATIONS
#ifdef __x86_64__
#define VEC_LATE_STORES
#endif
#define VEC_LANES 8
#define VEC_BREAK_EVEN 3

typedef uint32_t vec __attribute__((vector_size(32)));

VEC_INLINE vec vec_splat(uint32_t word)
{
    return (vec)_mm256_set1_epi32((int)word);
}

VEC_INLINE vec vec_ror(vec words, unsigned bits)
{
    if (bits % 8 == 0) {
        const vec order = ror32(0x03020100, bits) + (vec){X86_WORD_STARTS, X86_WORD_STARTS};
        return bits == 0 ? words : (vec)_mm256_shuffle_epi8((__m256i)words, (__m256i)order);
    }
    /* More ports add than shift. */
    return (words >> bits) | (bits == 31 ? words + words : words << (32 - bits));
}

/* Within each half: loads and stores have already paired lane i with lane i + 4. */
VEC_INLINE void vec_transpose(vec *rows)
{
    const __m256i ab_low = _mm256_unpacklo_epi32((__m256i)rows[0], (__m256i)rows[1]);
    const __m256i ab_high = _mm256_unpackhi_epi32((__m256i)rows[0], (__m256i)rows[1]);
    const __m256i cd_low = _mm256_unpacklo_epi32((__m256i)rows[2], (__m256i)rows[3]);
    const __m256i cd_high = _mm256_unpackhi_epi32((__m256i)rows[2], (__m256i)rows[3]);

    rows[0] = (vec)_mm256_unpacklo_epi64(ab_low, cd_low);
    rows[1] = (vec)_mm256_unpackhi_epi64(ab_low, cd_low);
    rows[2] = (vec)_mm256_unpacklo_epi64(ab_high, cd_high);
    rows[3] = (vec)_mm256_unpackhi_epi64(ab_high, cd_high);
}

#ifdef VEC_LATE_STORES
/* Half of a transposition: each lane's word of a, and then of b, side by side. */
VEC_INLINE void vec_pair_up(vec *pairs, vec a, vec b)
{
    pairs[0] = (vec)_mm256_unpacklo_epi32((__m256i)a, (__m256i)b);
    pairs[1] = (vec)_mm256_unpackhi_epi32((__m256i)a, (__m256i)b);
}

VEC_INLINE size_t vec_lane_of_pair(size_t index)
{
    static const uint8_t lanes[VEC_LANES] = {0, 1, 4, 5, 2, 3, 6, 7};

    return lanes[index];
}
#endif

VEC_INLINE vec vec_low_pairs(vec a, vec b)
{
    return (vec)_mm256_unpacklo_epi64((__m256i)a, (__m256i)b);
}

VEC_INLINE vec vec_high_pairs(vec a, vec b)
{
    return (vec)_mm256_unpackhi_epi64((__m256i)a, (__m256i)b);
}

VEC_INLINE vec vec_load_row(const uint8_t *const *lanes, size_t index, size_t at)
{
    const __m128i low = _mm_loadu_si128((const void *)(lanes[index] + at));
    const __m128i high = _mm_loadu_si128((const void *)(lanes[index + 4] + at));

    return (vec)_mm256_inserti128_si256(_mm256_castsi128_si256(low), high, 1);
}

VEC_INLINE void vec_store_row(uint8_t *const *lanes, size_t index, size_t at, vec words)
{
    _mm_storeu_si128((void *)(lanes[index] + at), _mm256_castsi256_si128((__m256i)words));
    _mm_storeu_si128((void *)(lanes[index + 4] + at), _mm256_extracti128_si256((__m256i)words, 1));
}
