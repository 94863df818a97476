/* The tables of the back ends that are written in assembly. */
#include "perm/tables.h"

#ifdef AGLAR_HAVE_A64
AGLAR_SPARKLE_TABLES(a64, BULK);
AGLAR_GIMLI_TABLES(a64, BULK);
#endif
