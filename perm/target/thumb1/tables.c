/* The tables of the thumb1 back end. */
#include "perm/tables.h"

#if defined(AGLAR_HAVE_THUMB1) && defined(AGLAR_SMALL)
AGLAR_SPARKLE_TABLES(thumb1, PERMUTE);
AGLAR_GIMLI_TABLES(thumb1, PERMUTE);
#elif defined(AGLAR_HAVE_THUMB1)
AGLAR_SPARKLE_TABLES(thumb1, BULK);
AGLAR_GIMLI_TABLES(thumb1, BULK);
#endif
