/*
 * A template: what enables AVX-512 in a source file.
 *
 * With -DAGLAR_SIMDE -mavx2 the same source compiles against SIMDe, so that it can be tested on
 * a CPU without AVX-512, and under Valgrind.
 */
#include "perm/target/x86/intrinsics.h"

#define VEC_ID AGLAR_ID_AVX512
#define VEC_TERNARY
#define VEC_INLINE AGLAR_INLINE VEC_TARGET

#ifdef AGLAR_SIMDE
#define SIMDE_X86_AVX512F_ENABLE_NATIVE_ALIASES
#define SIMDE_X86_AVX512VL_ENABLE_NATIVE_ALIASES
#define SIMDE_X86_AVX512BW_ENABLE_NATIVE_ALIASES
#define SIMDE_CONSTRAINED_COMPILATION /* or each VPTERNLOG inlines all 256 of its cases */
#include <simde/x86/avx512.h>
#define VEC_TARGET
#define VEC_NOW(value) (value)
#else
#include <immintrin.h>
#define VEC_TARGET __attribute__((target("avx512f,avx512vl,avx512bw")))
#define VEC_NOW(value) X86_NOW(value, "+v")
#endif

/* Any function of three vectors, in the first one's register. Around the intrinsic gcc 12 copies
 * registers, which costs the lanes 4%. */
#if defined(__clang__) || defined(AGLAR_SIMDE)
#define X86_LOGIC(intrinsic, type, a, b, c, table) \
    ((__typeof__((a) + 0))intrinsic((type)(a), (type)(b), (type)(c), (table) & 0xff))
#else
#define X86_LOGIC(intrinsic, type, a, b, c, table)           \
    __extension__({                                          \
        __typeof__((a) + 0) logic = (a);                     \
        __asm__("vpternlogd {%3, %2, %1, %0|%0, %1, %2, %3}" \
                : "+v"(logic)                                \
                : "v"(b), "v"(c), "n"((table) & 0xff));      \
        logic;                                               \
    })
#endif

#define XMM_LOGIC(a, b, c, table) X86_LOGIC(_mm_ternarylogic_epi32, __m128i, a, b, c, table)
#define YMM_LOGIC(a, b, c, table) X86_LOGIC(_mm256_ternarylogic_epi32, __m256i, a, b, c, table)
#define ZMM_LOGIC(a, b, c, table) X86_LOGIC(_mm512_ternarylogic_epi32, __m512i, a, b, c, table)
