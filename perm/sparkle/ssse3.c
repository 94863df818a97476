/* SPARKLE's x86 templates, compiled for SSSE3. */
#include "perm/sparkle/sparkle.h"
#include "perm/tables.h"

#ifdef AGLAR_HAVE_X86
#include "perm/target/x86/vector_ssse3.h"

#include "perm/sparkle/lanes.h"
#include "perm/sparkle/x86.h"
#include "perm/sparkle/x86_bulk.h"

AGLAR_SPARKLE_TABLES(ssse3, LANES);
#endif
