/* Cortex-M3 and up. With one back end listed, no portable permutation is linked. */
#ifndef AGLAR_PERM_TARGET_THUMB2_CONFIG_H
#define AGLAR_PERM_TARGET_THUMB2_CONFIG_H

#define AGLAR_HAVE_THUMB2 1

#define AGLAR_SPARKLE_BACKENDS(X, name) X(name, thumb2)
#define AGLAR_GIMLI_BACKENDS(X, name) X(name, thumb2)
#define AGLAR_SPARKLE_IS_PUBLIC 1
#define AGLAR_GIMLI_IS_PUBLIC 1

#endif
