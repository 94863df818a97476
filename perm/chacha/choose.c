/* The public ChaCha permutation: the best back end that this CPU runs. */
#include "aglar/perm.h"
#include "perm/chacha/chacha.h"

void aglar_chacha(uint32_t state[16], unsigned rounds)
{
    aglar_chacha_c(state, rounds);
}
