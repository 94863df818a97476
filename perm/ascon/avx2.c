/* Ascon's lanes, compiled for AVX2. One state gains nothing from it. */
#include "perm/ascon/ascon.h"

#ifdef AGLAR_HAVE_AVX2
#include "perm/target/x86/vector_avx2.h"

#include "perm/ascon/lane_tables.h"

const aglar_lanes aglar_ascon_aead128_lanes_avx2 = ASCON_AEAD_LANES;
const aglar_lanes aglar_ascon_hash_lanes_avx2 = ASCON_HASH_LANES;

const aglar_backend aglar_ascon_aead128_avx2 = {
    ASCON_PORTABLE_AEAD, .lanes = &aglar_ascon_aead128_lanes_avx2, .id = VEC_ID};
const aglar_backend aglar_ascon_hash_avx2 = {ASCON_PORTABLE_HASH,
                                             .lanes = &aglar_ascon_hash_lanes_avx2, .id = VEC_ID};
#endif
