/* SPARKLE's x86 templates, compiled for AVX2. */
#include "perm/sparkle/sparkle.h"
#include "perm/tables.h"

#ifdef AGLAR_HAVE_AVX2
#include "perm/target/x86/vector_avx2.h"

#include "perm/sparkle/lanes.h"
#include "perm/sparkle/x86.h"
#include "perm/sparkle/x86_bulk.h"

AGLAR_SPARKLE_TABLES(avx2, LANES);
#endif
