/* ARMv7-A, and ARMv8-A in 32-bit state: Thumb-2 always, and NEON where the CPU has it. */
#define AGLAR_HAVE_THUMB2 1

/* The soft-float ABI has no vector registers, and only Linux is asked at run time. Lanes fall
 * back on Thumb-2's bulk loops, which need unaligned access. */
#if defined(__ARM_FEATURE_UNALIGNED) && \
    (defined(__ARM_NEON) || (defined(__ARM_FP) && defined(__linux__)))
#define AGLAR_HAVE_NEON 1
#define AGLAR_SPARKLE_BACKENDS(X, name) X(name, thumb2) X(name, neon) X(name, c)
#define AGLAR_GIMLI_BACKENDS(X, name) X(name, neon) X(name, thumb2) X(name, c)
#define AGLAR_MAX_LANES 4
#ifndef __ARM_NEON
#define AGLAR_DETECT_CPU 1
#endif
#else
#define AGLAR_SPARKLE_BACKENDS(X, name) X(name, thumb2) X(name, c)
#define AGLAR_GIMLI_BACKENDS AGLAR_SPARKLE_BACKENDS
#endif
