/* Ascon's lanes, compiled for AVX-512. */
#include "perm/ascon/ascon.h"

#ifdef AGLAR_HAVE_AVX512
#include "perm/target/x86/vector_avx512.h"

#include "perm/ascon/x86_lanes.h"

const aglar_lanes aglar_ascon_aead128_lanes_avx512 =
    ASCON_LANES_TABLE(two_sets_duplex, one_set_aead);
const aglar_lanes aglar_ascon_hash_lanes_avx512 = ASCON_LANES_TABLE(two_sets_sponge, one_set_hash);
#endif
