/* A template: all that Gimli does in the lanes of one vector type. */
#include "perm/gimli/lanes.h"

#include "perm/gimli/group.h"

static AGLAR_NOINLINE VEC_TARGET void group_gimli(vec *words, unsigned steps)
{
    vec state[12];

    (void)steps;
    lanes_copy(state, words, 12);
    for (uint32_t round = GIMLI_ROUNDS; round > 0; round -= 4) {
        lanes_four_rounds(state, round);
    }
    lanes_copy(words, state, 12);
}

GIMLI_GROUPS(group_gimli_cipher, group_gimli_hash, group_gimli)

#define GIMLI_LANES(narrower)                                                                  \
    LANES_TABLE(lanes_gimli_permute, lanes_gimli_duplex, group_gimli_cipher, group_gimli_hash, \
                narrower)
