/* What both x86 vector types need. */
#ifndef AGLAR_PERM_TARGET_X86_INTRINSICS_H
#define AGLAR_PERM_TARGET_X86_INTRINSICS_H

#include <immintrin.h>

/* Added to one word's byte order, this gives PSHUFB the same order for all four. */
#define X86_WORD_STARTS 0x00000000, 0x04040404, 0x08080808, 0x0C0C0C0C

#define VEC_SPLIT_ROTATIONS

/* Computes a vector here and now. Compilers regroup XORs and finish one dependency chain
 * before they start the next, which costs these kernels 10 to 25%. */
#define VEC_NOW(value)                         \
    __extension__({                            \
        __typeof__((value) + 0) now = (value); \
        __asm__ volatile("" : "+x"(now));      \
        now;                                   \
    })

#endif
