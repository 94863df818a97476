/* ARMv7-A, and ARMv8-A in 32-bit state: Thumb-2 always, and NEON where the CPU has it. */
#define AGLAR_HAVE_ARMV7A 1
#define AGLAR_HAVE_THUMB2 1
#define AGLAR_HAVE_ASCON_THUMB2 1
#define AGLAR_TUNED_ASCON 1
#define AGLAR_TUNED_SPARKLE 1
#define AGLAR_TUNED_GIMLI 1
#define AGLAR_SPARKLE_IS_PUBLIC 1

/* The soft-float ABI has no vector registers, and only Linux is asked at run time. The vector
 * loads need unaligned access. */
#if defined(__ARM_FEATURE_UNALIGNED) && \
    (defined(__ARM_NEON) || (defined(__ARM_FP) && defined(__linux__)))
#define AGLAR_HAVE_NEON 1
#define AGLAR_BUILT_BACKENDS (1U << AGLAR_ID_C | 1U << AGLAR_ID_THUMB2 | 1U << AGLAR_ID_NEON)
#define AGLAR_MAX_LANES 4
#define AGLAR_ASSEMBLY_LANES 2 /* Ascon's */
#ifndef __ARM_NEON
#define AGLAR_DETECT_CPU 1
#endif
#else
#define AGLAR_BUILT_BACKENDS (1U << AGLAR_ID_C | 1U << AGLAR_ID_THUMB2)
#endif
