/* Cortex-M3 and up. With one back end listed, no portable permutation is linked. */
#ifndef AGLAR_PERM_TARGET_THUMB2_CONFIG_H
#define AGLAR_PERM_TARGET_THUMB2_CONFIG_H

#define AGLAR_HAVE_ASCON_THUMB2 1
#define AGLAR_TUNED_ASCON 1

/* Ascon leaves r9 alone. The others need every register, so without r9 they are portable C. */
#ifdef AGLAR_FIXED_R9
#define AGLAR_BUILT_BACKENDS (1U << AGLAR_ID_C | 1U << AGLAR_ID_THUMB2)
#else
#define AGLAR_BUILT_BACKENDS (1U << AGLAR_ID_THUMB2)
#define AGLAR_HAVE_THUMB2 1
#define AGLAR_TUNED_SPARKLE 1
#define AGLAR_TUNED_GIMLI 1
#define AGLAR_SPARKLE_IS_PUBLIC 1
#define AGLAR_GIMLI_IS_PUBLIC 1
#endif

/* The modes call these for one-shot messages, and need no such code of their own.
 * They move data by LDR and STR at any address, which -mno-unaligned-access forbids. */
#ifdef __ARM_FEATURE_UNALIGNED
#define AGLAR_ASCON_SOLE_WHOLE_AEAD aglar_ascon_aead128_whole_thumb2
#define AGLAR_ASCON_SOLE_WHOLE_HASH aglar_ascon_hash_whole_thumb2
#endif

#endif
