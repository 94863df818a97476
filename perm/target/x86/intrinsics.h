/* What all x86 vector types need. */
#ifndef AGLAR_PERM_TARGET_X86_INTRINSICS_H
#define AGLAR_PERM_TARGET_X86_INTRINSICS_H

/* Added to one word's byte order, this gives PSHUFB the same order for all four. */
#define X86_WORD_STARTS 0x00000000, 0x04040404, 0x08080808, 0x0C0C0C0C

/* Computes a value here and now. Compilers regroup XORs and finish one dependency chain
 * before they start the next, which costs these kernels 10 to 25%. */
#define X86_NOW(value, registers)              \
    __extension__({                            \
        __typeof__((value) + 0) now = (value); \
        __asm__ volatile("" : registers(now)); \
        now;                                   \
    })

/* The truth table for VPTERNLOG is the wanted expression of these three. */
enum { LOGIC_A = 0xf0, LOGIC_B = 0xcc, LOGIC_C = 0xaa };
enum { LOGIC_XOR = LOGIC_A ^ LOGIC_B ^ LOGIC_C, LOGIC_XOR_AND = LOGIC_A ^ (LOGIC_B & LOGIC_C) };

#endif
