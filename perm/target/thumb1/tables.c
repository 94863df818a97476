/* The tables of the thumb1 back end. */
#include "perm/tables.h"

#ifdef AGLAR_HAVE_THUMB1
AGLAR_SPARKLE_TABLES(thumb1, PERMUTE);
AGLAR_GIMLI_TABLES(thumb1, PERMUTE);
#endif
