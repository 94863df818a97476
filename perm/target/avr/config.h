/* 8-bit AVR. The assembly needs 32 registers, MOVW and LPM Z+, which only the oldest and
 * the reduced cores lack. */
#if defined(__AVR_HAVE_MOVW__) && defined(__AVR_HAVE_LPMX__)
#define AGLAR_HAVE_AVR 1

#define AGLAR_BUILT_BACKENDS (1U << AGLAR_ID_AVR)
#define AGLAR_TUNED_SPARKLE 1
#define AGLAR_TUNED_GIMLI 1
#define AGLAR_TUNED_ASCON 1

#ifndef AGLAR_SMALL
#define AGLAR_ASCON_SOLE_WHOLE_AEAD aglar_ascon_aead128_whole_avr
#define AGLAR_ASCON_SOLE_WHOLE_HASH aglar_ascon_hash_whole_avr
#endif
#endif
