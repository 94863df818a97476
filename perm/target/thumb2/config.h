/* Cortex-M3 and up. With one back end listed, no portable permutation is linked. */
#ifndef AGLAR_PERM_TARGET_THUMB2_CONFIG_H
#define AGLAR_PERM_TARGET_THUMB2_CONFIG_H

#define AGLAR_HAVE_THUMB2 1

#define AGLAR_BUILT_BACKENDS (1U << AGLAR_ID_THUMB2)
#define AGLAR_TUNED_SPARKLE 1
#define AGLAR_TUNED_GIMLI 1
#define AGLAR_SPARKLE_IS_PUBLIC 1
#define AGLAR_GIMLI_IS_PUBLIC 1

#endif
