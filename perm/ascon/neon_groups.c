/* Ascon's lanes on Arm: the groups around neon_lanes.S or neon_armv7a.S, and the tables. */
#include "perm/ascon/ascon.h"

#ifdef AGLAR_HAVE_NEON
#include "perm/group_words.h"

#include "perm/ascon/group.h"

#define NEON_ASCON_AEAD(table, group, permutation, loop, break_even) \
    ASSEMBLY_LANES_DECLARE(table, permutation, loop)                 \
    GROUP_AEAD(group, ASCON_AEAD_SHAPE, .code = &(table))            \
    const aglar_lanes table = ASSEMBLY_LANES(permutation, loop, group, NULL, break_even)
#define NEON_ASCON_HASH(table, group, permutation, loop, break_even) \
    ASSEMBLY_LANES_DECLARE(table, permutation, loop)                 \
    GROUP_HASH(group, ASCON_HASH_SHAPE, .code = &(table))            \
    const aglar_lanes table = ASSEMBLY_LANES(permutation, loop, NULL, group, break_even)

#ifdef AGLAR_HAVE_A64
NEON_ASCON_AEAD(aglar_ascon_aead128_lanes_neon, group_aead_neon, aglar_ascon_five_neon,
                aglar_ascon_aead128_five_blocks_neon, 4);
NEON_ASCON_HASH(aglar_ascon_hash_lanes_neon, group_hash_neon, aglar_ascon_five_neon,
                aglar_ascon_hash_five_blocks_neon, 4);
#ifdef AGLAR_HAVE_SHA3
NEON_ASCON_AEAD(aglar_ascon_aead128_lanes_sha3, group_aead_sha3, aglar_ascon_five_sha3,
                aglar_ascon_aead128_five_blocks_sha3, 4);
NEON_ASCON_HASH(aglar_ascon_hash_lanes_sha3, group_hash_sha3, aglar_ascon_five_sha3,
                aglar_ascon_hash_five_blocks_sha3, 4);
#endif
#else
NEON_ASCON_AEAD(aglar_ascon_aead128_lanes_neon, group_aead_neon, aglar_ascon_two_neon,
                aglar_ascon_aead128_two_blocks_neon, 2);
NEON_ASCON_HASH(aglar_ascon_hash_lanes_neon, group_hash_neon, aglar_ascon_two_neon,
                aglar_ascon_hash_two_blocks_neon, 2);
#endif
#endif
