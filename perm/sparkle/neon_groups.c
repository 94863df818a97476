/* SPARKLE's lanes on AArch64: the groups around neon_lanes.S, and the tables. */
#include "perm/sparkle/sparkle.h"

#if defined(AGLAR_HAVE_A64) && defined(AGLAR_HAVE_NEON)
#include "perm/group_words.h"

#include "perm/sparkle/group.h"

#define FIVE_SCHWAEMM(table, group, bits, rate, permutation, loop) \
    ASSEMBLY_LANES_DECLARE(table, permutation, loop)               \
    SCHWAEMM_GROUP(group, bits, rate, &(table))                    \
    const aglar_lanes table = ASSEMBLY_LANES(permutation, loop, group, NULL, 3)
#define FIVE_ESCH(table, group, bits, permutation, loop) \
    ASSEMBLY_LANES_DECLARE(table, permutation, loop)     \
    ESCH_GROUP(group, bits, &(table))                    \
    const aglar_lanes table = ASSEMBLY_LANES(permutation, loop, NULL, group, 3)

FIVE_SCHWAEMM(aglar_schwaemm128_128_lanes_neon, group_schwaemm128_128, 256, 16,
              aglar_sparkle256_five_neon, aglar_schwaemm128_128_five_blocks_neon);
FIVE_SCHWAEMM(aglar_schwaemm192_192_lanes_neon, group_schwaemm192_192, 384, 24,
              aglar_sparkle384_five_neon, aglar_schwaemm192_192_five_blocks_neon);
FIVE_SCHWAEMM(aglar_schwaemm256_128_lanes_neon, group_schwaemm256_128, 384, 32,
              aglar_sparkle384_five_neon, aglar_schwaemm256_128_five_blocks_neon);
FIVE_SCHWAEMM(aglar_schwaemm256_256_lanes_neon, group_schwaemm256_256, 512, 32,
              aglar_sparkle512_five_neon, aglar_schwaemm256_256_five_blocks_neon);
FIVE_ESCH(aglar_esch256_lanes_neon, group_esch256, 384, aglar_sparkle384_five_neon,
          aglar_esch256_five_blocks_neon);
FIVE_ESCH(aglar_esch384_lanes_neon, group_esch384, 512, aglar_sparkle512_five_neon,
          aglar_esch384_five_blocks_neon);
#endif
