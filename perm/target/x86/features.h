/* From what an x86 CPU and its OS report, to the back ends that run and the CPU's family. */
#ifndef AGLAR_PERM_TARGET_X86_FEATURES_H
#define AGLAR_PERM_TARGET_X86_FEATURES_H

#include <cpuid.h>

#include "perm/cpu.h"

/* The families that backends.c tells apart. */
enum {
    X86_OTHER = 1,
    X86_ZEN5 = 2, /* and later: vector instructions take two cycles, scalar ones take one */
    X86_EVERY_FAMILY = X86_OTHER | X86_ZEN5
};

typedef struct x86_report {
    unsigned vendor;    /* CPUID leaf 0, EBX */
    unsigned signature; /* leaf 1, EAX */
    unsigned leaf1_ecx;
    unsigned leaf7_ebx;
    unsigned xcr0; /* the registers that the OS saves; 0 if it does not say */
} x86_report;

static inline bool x86_has_all(unsigned bits, unsigned wanted)
{
    return (bits & wanted) == wanted;
}

static inline unsigned x86_family(const x86_report *cpu)
{
    /* The extended field is 0 unless the base one is full. */
    const unsigned family = ((cpu->signature >> 8) & 0xf) + ((cpu->signature >> 20) & 0xff);

    return cpu->vendor == signature_AMD_ebx && family >= 0x1a ? X86_ZEN5 : X86_OTHER;
}

/* The answer of aglar_cpu_detect. A vector back end may call a narrower one, so it implies it. */
static inline unsigned x86_backends(const x86_report *cpu)
{
    enum { SAVES_YMM = 0x06, SAVES_MASKS_AND_ZMM = 0xe0 };
    const bool bmi2 = x86_has_all(cpu->leaf7_ebx, bit_BMI | bit_BMI2);
    const bool ssse3 = x86_has_all(cpu->leaf1_ecx, bit_SSSE3);
    const bool avx2 = ssse3 && x86_has_all(cpu->leaf1_ecx, bit_AVX) &&
                      x86_has_all(cpu->leaf7_ebx, bit_AVX2) && x86_has_all(cpu->xcr0, SAVES_YMM);
#ifdef AGLAR_SIMDE
    const bool avx512 = avx2;
#else
    /* The source does not ask for DQ, but gcc 12 uses it all the same. */
    const bool avx512 =
        avx2 && x86_has_all(cpu->xcr0, SAVES_MASKS_AND_ZMM) &&
        x86_has_all(cpu->leaf7_ebx, bit_AVX512F | bit_AVX512VL | bit_AVX512BW | bit_AVX512DQ);
#endif
    const unsigned runs = 1U << AGLAR_ID_C | (unsigned)bmi2 << AGLAR_ID_BMI2 |
                          (unsigned)ssse3 << AGLAR_ID_SSSE3 | (unsigned)avx2 << AGLAR_ID_AVX2 |
                          (unsigned)avx512 << AGLAR_ID_AVX512;

    return (runs & AGLAR_BUILT_BACKENDS) | x86_family(cpu) << AGLAR_CPU_FAMILY_SHIFT;
}

#endif
