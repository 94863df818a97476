/* What all back ends share. */
#include "perm/backend.h"

#if AGLAR_DETECT_CPU
atomic_uint aglar_cpu_backends;
#endif

AGLAR_NOINLINE void aglar_wipe_spills(void)
{
    /* The largest state, and a word for each register that a function may save beside it. */
    uint32_t below[16 + (4 * sizeof(void *))];

    wipe_words(below, sizeof below / sizeof below[0]);
}
