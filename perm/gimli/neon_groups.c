/* Gimli's lanes on AArch64: the groups around neon_lanes.S, and the table. */
#include "perm/gimli/gimli.h"

#if defined(AGLAR_HAVE_A64) && defined(AGLAR_HAVE_NEON)
#include "perm/group_words.h"

#include "perm/gimli/group.h"

ASSEMBLY_LANES_DECLARE(aglar_gimli_lanes_neon, aglar_gimli_five_neon, aglar_gimli_five_blocks_neon)
GIMLI_GROUPS(group_gimli_cipher, group_gimli_hash, &aglar_gimli_lanes_neon)

const aglar_lanes aglar_gimli_lanes_neon = ASSEMBLY_LANES(
    aglar_gimli_five_neon, aglar_gimli_five_blocks_neon, group_gimli_cipher, group_gimli_hash, 4);
#endif
