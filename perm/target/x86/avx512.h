/*
 * A template: what enables AVX-512 in a source file.
 *
 * With -DAGLAR_SIMDE the same source compiles against SIMDe's plain C, so that it can be tested
 * on any CPU, and under Valgrind.
 */
#include "perm/target/x86/intrinsics.h"

#define VEC_ID AGLAR_ID_AVX512
#define VEC_TERNARY
#define VEC_INLINE AGLAR_INLINE VEC_TARGET

#ifdef AGLAR_SIMDE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#define VEC_TARGET
#define VEC_NOW(value) (value)
#else
#include <immintrin.h>
#define VEC_TARGET __attribute__((target("avx512f,avx512vl,avx512bw")))
#define VEC_NOW(value) X86_NOW(value, "+v")
#endif
