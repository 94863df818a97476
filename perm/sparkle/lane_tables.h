/* A template: all that SPARKLE does in the lanes of one vector type. */
#include "perm/sparkle/lanes.h"

#include "perm/sparkle/group.h"

/* One copy of the steps serves all of a group's blocks. */
#define SPARKLE_IN_LANES(name, half)                                       \
    static AGLAR_NOINLINE VEC_TARGET void name(vec *words, unsigned steps) \
    {                                                                      \
        vec state[16];                                                     \
        lanes_copy(state, words, 4 * (size_t)(half));                      \
        for (unsigned step = 0; step < steps; step++) {                    \
            lanes_step(state, half, step, SPARKLE512_BIG);                 \
        }                                                                  \
        lanes_copy(words, state, 4 * (size_t)(half));                      \
    }

SPARKLE_IN_LANES(group_sparkle256, 2)
SPARKLE_IN_LANES(group_sparkle384, 3)
SPARKLE_IN_LANES(group_sparkle512, 4)

SCHWAEMM_GROUP(group_schwaemm128_128, 256, 16, group_sparkle256)
SCHWAEMM_GROUP(group_schwaemm192_192, 384, 24, group_sparkle384)
SCHWAEMM_GROUP(group_schwaemm256_128, 384, 32, group_sparkle384)
SCHWAEMM_GROUP(group_schwaemm256_256, 512, 32, group_sparkle512)
ESCH_GROUP(group_esch256, 384, group_sparkle384)
ESCH_GROUP(group_esch384, 512, group_sparkle512)

/* Each algorithm's aglar_lanes. */
#define SCHWAEMM128_128_LANES(narrower) \
    LANES_TABLE(lanes_sparkle256, lanes_schwaemm128_128, group_schwaemm128_128, NULL, narrower)
#define SCHWAEMM192_192_LANES(narrower) \
    LANES_TABLE(lanes_sparkle384, lanes_schwaemm192_192, group_schwaemm192_192, NULL, narrower)
#define SCHWAEMM256_128_LANES(narrower) \
    LANES_TABLE(lanes_sparkle384, lanes_schwaemm256_128, group_schwaemm256_128, NULL, narrower)
#define SCHWAEMM256_256_LANES(narrower) \
    LANES_TABLE(lanes_sparkle512, lanes_schwaemm256_256, group_schwaemm256_256, NULL, narrower)
#define ESCH256_LANES(narrower) \
    LANES_TABLE(lanes_sparkle384, lanes_esch256, NULL, group_esch256, narrower)
#define ESCH384_LANES(narrower) \
    LANES_TABLE(lanes_sparkle512, lanes_esch384, NULL, group_esch384, narrower)
