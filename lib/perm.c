/* The bare permutations. They bypass the tables, so that they link no bulk loop. */
#include "aglar/perm.h"

#include "perm/backend.h"
#include "perm/gimli/constants.h"

#define PERMUTE_IF_CPU_RUNS(name, backend)      \
    if (cpu_runs(AGLAR_ID_##backend)) {         \
        aglar_##name##_##backend(state, steps); \
        return;                                 \
    }

#if !AGLAR_SPARKLE_IS_PUBLIC
void aglar_sparkle256(uint32_t state[8], unsigned steps)
{
    AGLAR_SPARKLE_BACKENDS(PERMUTE_IF_CPU_RUNS, sparkle256)
}

void aglar_sparkle384(uint32_t state[12], unsigned steps)
{
    AGLAR_SPARKLE_BACKENDS(PERMUTE_IF_CPU_RUNS, sparkle384)
}

void aglar_sparkle512(uint32_t state[16], unsigned steps)
{
    AGLAR_SPARKLE_BACKENDS(PERMUTE_IF_CPU_RUNS, sparkle512)
}
#endif

#if !AGLAR_GIMLI_IS_PUBLIC
void aglar_gimli(uint32_t state[12])
{
    const unsigned steps = GIMLI_ROUNDS;

    AGLAR_GIMLI_BACKENDS(PERMUTE_IF_CPU_RUNS, gimli)
}
#endif
