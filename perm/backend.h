/*
 * The vtable: what one back end gives one algorithm. There is a table for each pair, named
 * aglar_<algorithm>_<back end>, so that a linker can drop the algorithms that go unused.
 *
 * A state is native uint32_t words in the specification's order, aligned to 4 bytes.
 * Data has any alignment, and `out` may equal `in`.
 */
#ifndef AGLAR_PERM_BACKEND_H
#define AGLAR_PERM_BACKEND_H

#include "perm/cpu.h"

typedef enum aglar_op { AGLAR_ABSORB, AGLAR_ENCRYPT, AGLAR_DECRYPT, AGLAR_OP_COUNT } aglar_op;

/* SPARKLE takes any step count, 0 included. Gimli ignores it and runs 24 rounds. */
typedef void aglar_permute_fn(uint32_t *state, unsigned steps);

/* For each of one or more whole blocks, none of them the last of its message: mix it into
 * the state, then run slim steps. Equal to the plain loop in modes/sponge.h.
 * Absorbing ignores `out`, and hashes only absorb. */
typedef void aglar_bulk_fn(uint32_t *state, uint8_t *out, const uint8_t *in, size_t blocks);

typedef struct aglar_lane {
    uint32_t *state;
    uint8_t *out;
    const uint8_t *in;
} aglar_lane;

/* The same over `count` independent states. A spare lane repeats a busy one, so read given
 * bytes of a state or block in every lane before writing those bytes in any. */
typedef struct aglar_lanes {
    void (*permute)(const aglar_lane *lanes, unsigned steps);
    void (*bulk)(const aglar_lane *lanes, size_t blocks, aglar_op op);
    uint8_t count;
    uint8_t break_even; /* with fewer busy lanes, one state at a time is faster */
} aglar_lanes;

typedef struct aglar_backend {
    aglar_permute_fn *permute;
    aglar_bulk_fn *bulk[AGLAR_OP_COUNT]; /* optional, unless the target has lanes */
#if AGLAR_MAX_LANES > 1
    const aglar_lanes *lanes; /* optional */
#endif
    uint8_t id;
} aglar_backend;

/* Each algorithm's tables in the order of config.h, then NULL. */
extern const aglar_backend *const aglar_schwaemm128_128_backends[];
extern const aglar_backend *const aglar_schwaemm192_192_backends[];
extern const aglar_backend *const aglar_schwaemm256_128_backends[];
extern const aglar_backend *const aglar_schwaemm256_256_backends[];
extern const aglar_backend *const aglar_esch256_backends[];
extern const aglar_backend *const aglar_esch384_backends[];
extern const aglar_backend *const aglar_gimli_cipher_backends[];
extern const aglar_backend *const aglar_gimli_hash_backends[];

AGLAR_INLINE const aglar_backend *best_backend(const aglar_backend *const *backends)
{
    const unsigned usable = cpu_backends();

    while (!backends_hold(usable, (*backends)->id)) {
        backends++;
    }
    return *backends;
}

#define AGLAR_DECLARE_PERMUTE(name, backend) \
    AGLAR_INTERNAL aglar_permute_fn aglar_##name##_##backend;
AGLAR_SPARKLE_BACKENDS(AGLAR_DECLARE_PERMUTE, sparkle256)
AGLAR_SPARKLE_BACKENDS(AGLAR_DECLARE_PERMUTE, sparkle384)
AGLAR_SPARKLE_BACKENDS(AGLAR_DECLARE_PERMUTE, sparkle512)
AGLAR_GIMLI_BACKENDS(AGLAR_DECLARE_PERMUTE, gimli)

/* The portable permutations are in every build, for tests to compare with. */
aglar_permute_fn aglar_sparkle256_c, aglar_sparkle384_c, aglar_sparkle512_c, aglar_gimli_c;

#endif
