/* The tables of the avr back end. */
#include "perm/tables.h"

#if defined(AGLAR_HAVE_AVR) && defined(AGLAR_SMALL)
AGLAR_SPARKLE_TABLES(avr, PERMUTE);
AGLAR_GIMLI_TABLES(avr, PERMUTE);
#elif defined(AGLAR_HAVE_AVR)
AGLAR_SPARKLE_TABLES(avr, BULK);
AGLAR_GIMLI_TABLES(avr, BULK);
#endif
