/* Whether an AArch64 CPU has the SHA3 extension, and which core this is, as Linux tells it. */
#include "perm/cpu.h"

#if defined(AGLAR_HAVE_A64) && AGLAR_DETECT_CPU
#include <sys/auxv.h>

#include "perm/target/aarch64/families.h"

unsigned aglar_cpu_detect(void)
{
    enum { KERNEL_ANSWERS_MIDR = 1 << 11, HAS_SHA3 = 1 << 17 }; /* older C libraries lack names */
    const uint64_t maker_and_part = 0xff00fff0;
    const uint64_t arm_cortex_a55 = 0x4100d050;
    const unsigned long features = getauxval(AT_HWCAP);
    uint64_t midr = 0;

    if (features & KERNEL_ANSWERS_MIDR) {
        __asm__ volatile("mrs %0, midr_el1" : "=r"(midr));
    }
    const unsigned family = (midr & maker_and_part) == arm_cortex_a55 ? A64_CORTEX_A55 : A64_OTHER;
    return AGLAR_A64_BASELINE | (features & HAS_SHA3 ? 1U << AGLAR_ID_SHA3 : 0) |
           family << AGLAR_CPU_FAMILY_SHIFT;
}
#endif
