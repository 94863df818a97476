/* Which back ends this CPU can run. */
#ifndef AGLAR_PERM_CPU_H
#define AGLAR_PERM_CPU_H

#include <stdbool.h>

#include "perm/compiler.h"

/* Lower case, so that macros can paste a back end's name. */
typedef enum aglar_backend_id {
    AGLAR_ID_c,
    AGLAR_ID_ssse3,
    AGLAR_ID_avx2,
    AGLAR_ID_a64,
    AGLAR_ID_neon,
    AGLAR_ID_thumb2,
    AGLAR_ID_thumb1,
    AGLAR_ID_avr,
    AGLAR_ID_COUNT
} aglar_backend_id;

#if AGLAR_DETECT_CPU
#include <stdatomic.h>

/* Asks the CPU and the OS. One bit for each id; that of `c` is always set. */
AGLAR_INTERNAL __attribute__((cold)) unsigned aglar_cpu_detect(void);

/* Its answer, or 0 before the first use. Racing threads store the same value. */
AGLAR_INTERNAL extern atomic_uint aglar_cpu_backends;

static inline unsigned cpu_backends(void)
{
    unsigned backends = atomic_load_explicit(&aglar_cpu_backends, memory_order_relaxed);
    if (backends == 0) {
        backends = aglar_cpu_detect();
        atomic_store_explicit(&aglar_cpu_backends, backends, memory_order_relaxed);
    }
    return backends;
}
#else
AGLAR_INLINE unsigned cpu_backends(void)
{
    return ~0U;
}
#endif

AGLAR_INLINE bool backends_hold(unsigned backends, unsigned id)
{
    return !AGLAR_DETECT_CPU || ((backends >> id) & 1);
}

AGLAR_INLINE bool cpu_runs(unsigned id)
{
    return backends_hold(cpu_backends(), id);
}

#endif
