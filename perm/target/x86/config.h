/* x86 and x86-64: SSSE3 and AVX2, chosen at run time. */
#define AGLAR_HAVE_X86 1
#define AGLAR_DETECT_CPU 1
#define AGLAR_CPU_FAMILIES 1
#define AGLAR_TUNED_SPARKLE 1
#define AGLAR_TUNED_GIMLI 1

/* On Win64, gcc spills 32-byte vectors to a stack that it aligns to 16 (its bug 54412).
 * Meson has the assembler relax those moves, and says so. */
#if defined(_WIN64) && !defined(__clang__) && !defined(AGLAR_UNALIGNED_VECTOR_MOVES)
#define AGLAR_BUILT_BACKENDS (1U << AGLAR_ID_C | 1U << AGLAR_ID_SSSE3)
#define AGLAR_MAX_LANES 4
#else
#define AGLAR_HAVE_AVX2 1
#define AGLAR_BUILT_BACKENDS (1U << AGLAR_ID_C | 1U << AGLAR_ID_SSSE3 | 1U << AGLAR_ID_AVX2)
#define AGLAR_MAX_LANES 8
#endif
