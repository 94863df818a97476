/* Ascon's lanes, compiled for AVX2. One state gains nothing from it. */
#include "perm/ascon/ascon.h"

#ifdef AGLAR_HAVE_AVX2
#include "perm/target/x86/vector_avx2.h"

#include "perm/ascon/x86_lanes.h"

const aglar_lanes aglar_ascon_aead128_lanes_avx2 = ASCON_LANES_TABLE(two_sets_duplex, one_set_aead);
const aglar_lanes aglar_ascon_hash_lanes_avx2 = ASCON_LANES_TABLE(two_sets_sponge, one_set_hash);

const aglar_backend aglar_ascon_aead128_avx2 = {
    ASCON_PORTABLE_AEAD, .lanes = &aglar_ascon_aead128_lanes_avx2, .id = VEC_ID};
const aglar_backend aglar_ascon_hash_avx2 = {ASCON_PORTABLE_HASH,
                                             .lanes = &aglar_ascon_hash_lanes_avx2, .id = VEC_ID};
#endif
