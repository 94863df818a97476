/*
 * A template: what perm/group.h needs where the lanes are assembly. The states then wait between
 * permutations as plain words, a lane in each part, and the assembly transposes them.
 * AGLAR_ASSEMBLY_LANES, from the target's config.h, is their number.
 */
#include "perm/backend.h"

#define GROUP_IN_ASSEMBLY
#define GROUP_PARTS AGLAR_ASSEMBLY_LANES
#define GROUP_LOAD words_load
#define GROUP_STORE words_store
#define GROUP_WIDTH 1
#define GROUP_TARGET
#define GROUP_INLINE AGLAR_INLINE

typedef uint32_t vec;

#define vec_splat(word) ((vec)(word))
#define vec_ror ror32

GROUP_INLINE void words_load(vec *words, size_t count, const uint8_t *const *lanes, size_t at)
{
    const uint8_t *bytes = lanes[0] + at;

    AGLAR_UNROLL
    for (size_t i = 0; i < count; i++) {
        words[i] = load32(bytes + (4 * i));
    }
}

GROUP_INLINE void words_store(const vec *words, size_t count, uint8_t *const *lanes, size_t at)
{
    uint8_t *bytes = lanes[0] + at;

    AGLAR_UNROLL
    for (size_t i = 0; i < count; i++) {
        store32(bytes + (4 * i), words[i]);
    }
}

/* Declares the assembly's calls and a table, which its groups name before it names them. */
#define ASSEMBLY_LANES_DECLARE(table, permutation, loop) \
    AGLAR_INTERNAL aglar_lanes_permute_fn permutation;   \
    AGLAR_INTERNAL aglar_lanes_bulk_fn loop;             \
    AGLAR_INTERNAL extern const aglar_lanes table;

#define ASSEMBLY_LANES(permutation, loop, aead_group, hash_group, break_even) \
    {permutation, loop, aead_group, hash_group, AGLAR_ASSEMBLY_LANES, break_even, NULL}
