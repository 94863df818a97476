/* Gimli's x86 templates, compiled for AVX2. */
#include "perm/gimli/gimli.h"

#ifdef AGLAR_HAVE_AVX2
#include "perm/target/x86/vector_avx2.h"

#include "perm/gimli/lane_tables.h"
#include "perm/gimli/x86.h"

const aglar_lanes aglar_gimli_lanes_avx2 = GIMLI_LANES(NULL);

const aglar_backend aglar_gimli_cipher_avx2 =
    ROW_CIPHER_TABLE(rows_gimli_permute, rows_duplex, aglar_gimli_lanes_avx2);
const aglar_backend aglar_gimli_hash_avx2 =
    ROW_HASH_TABLE(rows_gimli_permute, rows_duplex, aglar_gimli_lanes_avx2);
#endif
