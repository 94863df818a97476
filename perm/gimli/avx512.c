/* Gimli's x86 templates, compiled for AVX-512. */
#include "perm/gimli/gimli.h"

#ifdef AGLAR_HAVE_AVX512
#include "perm/target/x86/vector_avx512.h"

#include "perm/gimli/lane_tables.h"
#include "perm/gimli/x86.h"

/* Eight states or fewer go to AVX2, which does not lower the clock. */
extern const aglar_lanes aglar_gimli_lanes_avx2;

const aglar_lanes aglar_gimli_lanes_avx512 = GIMLI_LANES(&aglar_gimli_lanes_avx2);

const aglar_backend aglar_gimli_cipher_avx512 =
    ROW_CIPHER_TABLE(rows_gimli_permute, rows_duplex, aglar_gimli_lanes_avx512);
const aglar_backend aglar_gimli_hash_avx512 =
    ROW_HASH_TABLE(rows_gimli_permute, rows_duplex, aglar_gimli_lanes_avx512);
#endif
