/* The public ChaCha permutation: the best back end that this CPU runs. */
#include "aglar/perm.h"
#include "perm/chacha/chacha.h"
#include "perm/cpu.h"

/* The Thumb-2 code carries the name itself. */
#ifndef AGLAR_HAVE_THUMB2
#define CHACHA_IF_CPU_RUNS(backend)            \
    if (cpu_runs(AGLAR_ID_##backend)) {        \
        aglar_chacha_##backend(state, rounds); \
        return;                                \
    }

void aglar_chacha(uint32_t state[16], unsigned rounds)
{
    CHACHA_BACKENDS(CHACHA_IF_CPU_RUNS)
}
#endif
