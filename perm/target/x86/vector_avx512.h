/* A template: the vector type of perm/lanes.h, 16 lanes in a ZMM register. */
#include "perm/target/x86/avx512.h"

#define VEC_LANES 16
#define VEC_BREAK_EVEN 9
#define VEC_LOGIC ZMM_LOGIC
#define VEC_OVERLAP_MOVES

typedef uint32_t vec __attribute__((vector_size(64)));

VEC_INLINE vec vec_splat(uint32_t word)
{
    return (vec)_mm512_set1_epi32((int)word);
}

VEC_INLINE vec vec_ror(vec words, unsigned bits)
{
    /* Intel rotates on one of its two ports, and shuffles on the other. */
    if (bits == 8 || bits == 24) {
        const vec starts = {X86_WORD_STARTS, X86_WORD_STARTS, X86_WORD_STARTS, X86_WORD_STARTS};
        return (vec)_mm512_shuffle_epi8((__m512i)words,
                                        (__m512i)(ror32(0x03020100, bits) + starts));
    }
    return bits == 0 ? words : (words >> bits) | (words << (32 - bits));
}

VEC_INLINE vec vec_low_pairs(vec a, vec b)
{
    return (vec)_mm512_unpacklo_epi64((__m512i)a, (__m512i)b);
}

VEC_INLINE vec vec_high_pairs(vec a, vec b)
{
    return (vec)_mm512_unpackhi_epi64((__m512i)a, (__m512i)b);
}

/* Within each quarter: loads and stores have already joined lanes i, i + 4, i + 8 and i + 12. */
VEC_INLINE void vec_transpose(vec *rows)
{
    const vec ab_low = (vec)_mm512_unpacklo_epi32((__m512i)rows[0], (__m512i)rows[1]);
    const vec ab_high = (vec)_mm512_unpackhi_epi32((__m512i)rows[0], (__m512i)rows[1]);
    const vec cd_low = (vec)_mm512_unpacklo_epi32((__m512i)rows[2], (__m512i)rows[3]);
    const vec cd_high = (vec)_mm512_unpackhi_epi32((__m512i)rows[2], (__m512i)rows[3]);

    rows[0] = vec_low_pairs(ab_low, cd_low);
    rows[1] = vec_high_pairs(ab_low, cd_low);
    rows[2] = vec_low_pairs(ab_high, cd_high);
    rows[3] = vec_high_pairs(ab_high, cd_high);
}

VEC_INLINE vec vec_load_row(const uint8_t *const *lanes, size_t index, size_t at)
{
    __m512i words = _mm512_castsi128_si512(_mm_loadu_si128((const void *)(lanes[index] + at)));

    words = _mm512_inserti32x4(words, _mm_loadu_si128((const void *)(lanes[index + 4] + at)), 1);
    words = _mm512_inserti32x4(words, _mm_loadu_si128((const void *)(lanes[index + 8] + at)), 2);
    words = _mm512_inserti32x4(words, _mm_loadu_si128((const void *)(lanes[index + 12] + at)), 3);
    return (vec)words;
}

VEC_INLINE void vec_store_row(uint8_t *const *lanes, size_t index, size_t at, vec row_words)
{
    const __m512i words = (__m512i)row_words;

    _mm_storeu_si128((void *)(lanes[index] + at), _mm512_castsi512_si128(words));
    _mm_storeu_si128((void *)(lanes[index + 4] + at), _mm512_extracti32x4_epi32(words, 1));
    _mm_storeu_si128((void *)(lanes[index + 8] + at), _mm512_extracti32x4_epi32(words, 2));
    _mm_storeu_si128((void *)(lanes[index + 12] + at), _mm512_extracti32x4_epi32(words, 3));
}
