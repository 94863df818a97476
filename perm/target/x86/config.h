/* x86 and x86-64: SSSE3 and AVX2, chosen at run time. */
#define AGLAR_HAVE_X86 1
#define AGLAR_DETECT_CPU 1
#define AGLAR_CPU_FAMILIES 1
#define AGLAR_TUNED_SPARKLE 1
#define AGLAR_TUNED_GIMLI 1

/* The Windows calling convention. Cygwin and MSYS use it too, but do not define _WIN64. */
#if defined(__x86_64__) && (defined(_WIN64) || defined(__CYGWIN__))
#define AGLAR_WIN64_ABI 1
#endif

/* There gcc spills 32-byte vectors to a stack that it aligns to 16 (its bug 54412).
 * Meson has the assembler relax those moves, and says so. */
#if defined(AGLAR_WIN64_ABI) && !defined(__clang__) && !defined(AGLAR_UNALIGNED_VECTOR_MOVES)
#define AGLAR_BUILT_BACKENDS (1U << AGLAR_ID_C | 1U << AGLAR_ID_SSSE3)
#define AGLAR_MAX_LANES 4
#else
#define AGLAR_HAVE_AVX2 1
#define AGLAR_BUILT_BACKENDS (1U << AGLAR_ID_C | 1U << AGLAR_ID_SSSE3 | 1U << AGLAR_ID_AVX2)
#define AGLAR_MAX_LANES 8
#endif
