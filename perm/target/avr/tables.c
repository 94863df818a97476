/* The tables of the avr back end. */
#include "perm/tables.h"

#ifdef AGLAR_HAVE_AVR
AGLAR_SPARKLE_TABLES(avr, PERMUTE);
AGLAR_GIMLI_TABLES(avr, PERMUTE);
#endif
