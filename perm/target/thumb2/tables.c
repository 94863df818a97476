/* The tables of the Thumb-2 back end. */
#include "perm/tables.h"

#ifdef AGLAR_HAVE_THUMB2

/* The bulk loops move data by LDR and STR at any address, which -mno-unaligned-access forbids. */
#ifdef __ARM_FEATURE_UNALIGNED
AGLAR_SPARKLE_TABLES(thumb2, BULK);
AGLAR_GIMLI_TABLES(thumb2, BULK);
#else
AGLAR_SPARKLE_TABLES(thumb2, PERMUTE);
AGLAR_GIMLI_TABLES(thumb2, PERMUTE);
#endif

#endif
