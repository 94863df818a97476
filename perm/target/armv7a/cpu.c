/* Whether a 32-bit ARM CPU has NEON, as Linux tells it. */
#include "perm/cpu.h"

#if defined(__arm__) && AGLAR_DETECT_CPU
#include <sys/auxv.h>

unsigned aglar_cpu_detect(void)
{
    enum { HAS_NEON = 1 << 12 }; /* the C libraries differ on its name */
    const unsigned always = (1U << AGLAR_ID_C) | (1U << AGLAR_ID_THUMB2);

    return getauxval(AT_HWCAP) & HAS_NEON ? always | (1U << AGLAR_ID_NEON) : always;
}
#endif
