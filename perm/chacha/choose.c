/* The public ChaCha permutation: the best back end that this CPU runs. */
#include "aglar/perm.h"
#include "perm/chacha/chacha.h"
#include "perm/cpu.h"

/* The Thumb-2 code carries the name itself. On ARM, four scalar chains beat NEON's one:
 * `bench/run chacha-on-arm` compares them. */
#ifndef AGLAR_HAVE_THUMB2
void aglar_chacha(uint32_t state[16], unsigned rounds)
{
#ifdef AGLAR_HAVE_X86
    if (cpu_runs(AGLAR_ID_SSSE3)) {
        aglar_chacha_ssse3(state, rounds);
        return;
    }
#endif
    aglar_chacha_c(state, rounds);
}
#endif
