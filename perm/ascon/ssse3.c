/* Ascon's lanes, compiled for SSSE3. One state gains nothing from it. */
#include "perm/ascon/ascon.h"

#ifdef AGLAR_HAVE_X86
#include "perm/target/x86/vector_ssse3.h"

#include "perm/ascon/x86_lanes.h"

const aglar_lanes aglar_ascon_aead128_lanes_ssse3 =
    LANES_TABLE(two_sets_permute, two_sets_duplex, NULL);
const aglar_lanes aglar_ascon_hash_lanes_ssse3 =
    LANES_TABLE(two_sets_permute, two_sets_sponge, NULL);

const aglar_backend aglar_ascon_aead128_ssse3 = {
    ASCON_PORTABLE_AEAD, .lanes = &aglar_ascon_aead128_lanes_ssse3, .id = VEC_ID};
const aglar_backend aglar_ascon_hash_ssse3 = {ASCON_PORTABLE_HASH,
                                              .lanes = &aglar_ascon_hash_lanes_ssse3, .id = VEC_ID};
#endif
