/* Asks an x86 CPU, and the OS, what they allow. */
#include "perm/cpu.h"

#ifdef AGLAR_HAVE_X86
#include "perm/target/x86/features.h"

unsigned aglar_cpu_detect(void)
{
    x86_report cpu = {0};
    unsigned unused = 0;

    /* A leaf that the CPU lacks leaves its zeros. */
    __get_cpuid(0, &unused, &cpu.vendor, &unused, &unused);
    __get_cpuid(1, &cpu.signature, &unused, &cpu.leaf1_ecx, &unused);
    __get_cpuid_count(7, 0, &unused, &cpu.leaf7_ebx, &unused, &unused);
    if (cpu.leaf1_ecx & bit_OSXSAVE) {
        __asm__ volatile("xgetbv" : "=a"(cpu.xcr0), "=d"(unused) : "c"(0));
    }
    return x86_backends(&cpu);
}
#endif
