/* The tables of what is written in assembly. */
#include "perm/tables.h"

#ifdef AGLAR_HAVE_A64
AGLAR_SPARKLE_TABLES(a64, BULK);
AGLAR_GIMLI_TABLES(a64, BULK);

#ifdef AGLAR_HAVE_NEON
/* What five_lanes.h takes for granted. */
_Static_assert(sizeof(aglar_lane) == 24 && offsetof(aglar_lane, out) == 8 &&
                   offsetof(aglar_lane, in) == 16 && AGLAR_ABSORB == 0 && AGLAR_ENCRYPT == 1 &&
                   AGLAR_DECRYPT == 2,
               "the assembly's idea of a lane and of an operation");

typedef void five_permute_fn(const aglar_lane *lanes, unsigned steps);
typedef void five_bulk_fn(const aglar_lane *lanes, size_t blocks, aglar_op op);

five_permute_fn aglar_sparkle256_five_neon, aglar_sparkle384_five_neon, aglar_sparkle512_five_neon,
    aglar_gimli_five_neon;

#define FIVE_LANES(name, permutation, break_even)                                   \
    five_bulk_fn aglar_##name##_five_blocks_neon;                                   \
    const aglar_lanes aglar_##name##_lanes_neon = {aglar_##permutation##_five_neon, \
                                                   aglar_##name##_five_blocks_neon, 5, break_even}

FIVE_LANES(schwaemm128_128, sparkle256, 3);
FIVE_LANES(schwaemm192_192, sparkle384, 3);
FIVE_LANES(schwaemm256_128, sparkle384, 3);
FIVE_LANES(schwaemm256_256, sparkle512, 3);
FIVE_LANES(esch256, sparkle384, 3);
FIVE_LANES(esch384, sparkle512, 3);
FIVE_LANES(gimli, gimli, 4);
#endif
#endif
