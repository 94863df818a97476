/* Ascon's lanes, compiled for SSSE3. One state gains nothing from it. */
#include "perm/ascon/ascon.h"

#ifdef AGLAR_HAVE_X86
#include "perm/target/x86/vector_ssse3.h"

#include "perm/ascon/lane_tables.h"

const aglar_lanes aglar_ascon_aead128_lanes_ssse3 = ASCON_AEAD_LANES;
const aglar_lanes aglar_ascon_hash_lanes_ssse3 = ASCON_HASH_LANES;

const aglar_backend aglar_ascon_aead128_ssse3 = {
    ASCON_PORTABLE_AEAD, .lanes = &aglar_ascon_aead128_lanes_ssse3, .id = VEC_ID};
const aglar_backend aglar_ascon_hash_ssse3 = {ASCON_PORTABLE_HASH,
                                              .lanes = &aglar_ascon_hash_lanes_ssse3, .id = VEC_ID};
#endif
