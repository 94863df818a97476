/* ARMv6-M and ARMv8-M Baseline: Cortex-M0, M0+, M1 and M23. */
#define AGLAR_HAVE_ASCON_THUMB1 1
#define AGLAR_TUNED_ASCON 1
#define AGLAR_ASCON_SOLE_WHOLE_AEAD aglar_ascon_aead128_whole_thumb1
#define AGLAR_ASCON_SOLE_WHOLE_HASH aglar_ascon_hash_whole_thumb1

/* Ascon leaves r9 alone. The others need every register, and SPARKLE loads constants from its
 * code in every round. What cannot keep to a restriction is portable C. */
#ifndef AGLAR_FIXED_R9
#define AGLAR_HAVE_THUMB1 1
#define AGLAR_TUNED_GIMLI 1
#endif

#if defined(AGLAR_FIXED_R9) || defined(AGLAR_PURE_CODE)
#define AGLAR_BUILT_BACKENDS (1U << AGLAR_ID_C | 1U << AGLAR_ID_THUMB1)
#else
#define AGLAR_BUILT_BACKENDS (1U << AGLAR_ID_THUMB1)
#define AGLAR_TUNED_SPARKLE 1
#endif
