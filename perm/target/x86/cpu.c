/* Which x86 back ends the CPU and the OS allow. */
#include "perm/cpu.h"

#ifdef AGLAR_HAVE_X86
#include <cpuid.h>

static bool os_saves_ymm_registers(unsigned leaf1_ecx)
{
    enum { XMM_AND_YMM = 6 };
    unsigned low = 0;
    unsigned high = 0;

    if (!(leaf1_ecx & bit_OSXSAVE) || !(leaf1_ecx & bit_AVX)) {
        return false;
    }
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return (low & XMM_AND_YMM) == XMM_AND_YMM;
}

unsigned aglar_cpu_detect(void)
{
    unsigned backends = 1U << AGLAR_ID_C;
    unsigned eax = 0;
    unsigned ebx = 0;
    unsigned ecx = 0;
    unsigned edx = 0;

    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !(ecx & bit_SSSE3)) {
        return backends;
    }
    backends |= 1U << AGLAR_ID_SSSE3;
    if (os_saves_ymm_registers(ecx) && __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) &&
        (ebx & bit_AVX2)) {
        backends |= 1U << AGLAR_ID_AVX2;
    }
    return backends & AGLAR_BUILT_BACKENDS;
}
#endif
