/* Gimli's x86 templates, compiled for SSSE3. */
#include "perm/gimli/gimli.h"

#ifdef AGLAR_HAVE_X86
#include "perm/target/x86/vector_ssse3.h"

#include "perm/gimli/lane_tables.h"
#include "perm/gimli/x86.h"

const aglar_lanes aglar_gimli_lanes_ssse3 = GIMLI_LANES(NULL);

const aglar_backend aglar_gimli_cipher_ssse3 =
    ROW_CIPHER_TABLE(rows_gimli_permute, rows_duplex, aglar_gimli_lanes_ssse3);
const aglar_backend aglar_gimli_hash_ssse3 =
    ROW_HASH_TABLE(rows_gimli_permute, rows_duplex, aglar_gimli_lanes_ssse3);
#endif
