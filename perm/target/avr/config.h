/* 8-bit AVR. The assembly needs 32 registers, MOVW and LPM Z+, which only the oldest and
 * the reduced cores lack. */
#if defined(__AVR_HAVE_MOVW__) && defined(__AVR_HAVE_LPMX__)
#define AGLAR_HAVE_AVR 1

#define AGLAR_SPARKLE_BACKENDS(X, name) X(name, avr)
#define AGLAR_GIMLI_BACKENDS(X, name) X(name, avr)
#define AGLAR_SPARKLE_IS_PUBLIC 1
#define AGLAR_GIMLI_IS_PUBLIC 1
#endif
