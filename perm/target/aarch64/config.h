/* AArch64. Every CPU runs both back ends, so nothing is detected. */
#if defined(__LP64__) && (defined(__ELF__) || defined(__APPLE__))
#define AGLAR_HAVE_A64 1
#define AGLAR_SPARKLE_IS_PUBLIC 1

#ifdef __ARM_NEON
#define AGLAR_HAVE_NEON 1
#define AGLAR_SPARKLE_BACKENDS(X, name) X(name, a64) X(name, neon) X(name, c)
#define AGLAR_GIMLI_BACKENDS(X, name) X(name, neon) X(name, a64) X(name, c)
#define AGLAR_MAX_LANES 5
#else /* -mgeneral-regs-only, as in a kernel */
#define AGLAR_SPARKLE_BACKENDS(X, name) X(name, a64) X(name, c)
#define AGLAR_GIMLI_BACKENDS AGLAR_SPARKLE_BACKENDS
#endif

#endif
