/* The AArch64 cores that backends.c tells apart. */
#ifndef AGLAR_PERM_TARGET_AARCH64_FAMILIES_H
#define AGLAR_PERM_TARGET_AARCH64_FAMILIES_H

enum {
    A64_OTHER = 1,
    A64_CORTEX_A55 = 2 /* in order, with 64-bit NEON pipes: Ascon is faster one state at a time */
};

#endif
