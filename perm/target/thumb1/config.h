/* ARMv6-M and ARMv8-M Baseline: Cortex-M0, M0+, M1 and M23. */
#define AGLAR_HAVE_THUMB1 1

#define AGLAR_SPARKLE_BACKENDS(X, name) X(name, thumb1)
#define AGLAR_GIMLI_BACKENDS(X, name) X(name, thumb1)
#define AGLAR_SPARKLE_IS_PUBLIC 1
#define AGLAR_GIMLI_IS_PUBLIC 1
