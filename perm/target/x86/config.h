/* x86 and x86-64: SSSE3, AVX2, BMI2 and AVX-512, chosen at run time.
 * AGLAR_NO_AVX512 leaves that one out. */
#define AGLAR_HAVE_X86 1
#define AGLAR_DETECT_CPU 1
#define AGLAR_CPU_FAMILIES 1
#define AGLAR_TUNED_SPARKLE 1
#define AGLAR_TUNED_GIMLI 1
#define AGLAR_TUNED_ASCON 1

/* The Windows calling convention. Cygwin and MSYS use it too, but do not define _WIN64. */
#if defined(__x86_64__) && (defined(_WIN64) || defined(__CYGWIN__))
#define AGLAR_WIN64_ABI 1
#endif

/* There gcc spills wide vectors to a stack that it aligns to 16 (its bug 54412).
 * Meson has the assembler relax those moves, and says so. */
#if !defined(AGLAR_WIN64_ABI) || defined(__clang__) || defined(AGLAR_UNALIGNED_VECTOR_MOVES)
#define AGLAR_HAVE_AVX2 1
#endif

/* These two need the registers of 64-bit mode. */
#ifdef __x86_64__
#define AGLAR_HAVE_BMI2 1
#if defined(AGLAR_HAVE_AVX2) && !defined(AGLAR_NO_AVX512)
#define AGLAR_HAVE_AVX512 1
#endif
#endif

#if defined(AGLAR_HAVE_AVX512)
#define AGLAR_X86_WIDE (1U << AGLAR_ID_AVX2 | 1U << AGLAR_ID_AVX512)
#define AGLAR_MAX_LANES 16
#elif defined(AGLAR_HAVE_AVX2)
#define AGLAR_X86_WIDE (1U << AGLAR_ID_AVX2)
#define AGLAR_MAX_LANES 8
#else
#define AGLAR_X86_WIDE 0
#define AGLAR_MAX_LANES 4
#endif

#ifdef AGLAR_HAVE_BMI2
#define AGLAR_X86_SCALAR (1U << AGLAR_ID_C | 1U << AGLAR_ID_BMI2)
#else
#define AGLAR_X86_SCALAR (1U << AGLAR_ID_C)
#endif
#define AGLAR_BUILT_BACKENDS (AGLAR_X86_SCALAR | 1U << AGLAR_ID_SSSE3 | AGLAR_X86_WIDE)
