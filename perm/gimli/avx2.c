/* Gimli's x86 templates, compiled for AVX2. */
#include "perm/gimli/constants.h"
#include "perm/tables.h"
#include "perm/words.h"

#ifdef AGLAR_HAVE_AVX2
#include "perm/target/x86/vector_avx2.h"

#include "perm/gimli/lanes.h"
#include "perm/gimli/x86.h"

AGLAR_GIMLI_TABLES(avx2, LANES);
#endif
