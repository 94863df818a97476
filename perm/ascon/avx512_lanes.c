/* Ascon's lanes, compiled for AVX-512. */
#include "perm/ascon/ascon.h"

#ifdef AGLAR_HAVE_AVX512
#include "perm/target/x86/vector_avx512.h"

#include "perm/ascon/lane_tables.h"

const aglar_lanes aglar_ascon_aead128_lanes_avx512 = ASCON_AEAD_LANES;
const aglar_lanes aglar_ascon_hash_lanes_avx512 = ASCON_HASH_LANES;
#endif
