/* Gimli's x86 templates, compiled for SSSE3. */
#include "perm/gimli/constants.h"
#include "perm/tables.h"
#include "perm/words.h"

#ifdef AGLAR_HAVE_X86
#include "perm/target/x86/vector_ssse3.h"

#include "perm/gimli/lanes.h"
#include "perm/gimli/x86.h"

AGLAR_GIMLI_TABLES(ssse3, LANES);
#endif
