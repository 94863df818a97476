/* The 32-bit Arm part of perm/asm.h, for Thumb-1, Thumb-2 and ARMv7-A. */
#ifndef AGLAR_PERM_TARGET_ARM_ASM_H
#define AGLAR_PERM_TARGET_ARM_ASM_H

/* clang-format off */
    .syntax unified
    .eabi_attribute Tag_ABI_align_preserved, 1

.macro PUBLIC name
    .globl  \name
    .type   \name, %function
    .thumb_func
\name:
.endm

.macro FUNCTION name
    .section .text.\name, "ax", %progbits
    .thumb
    .balign 4
    .hidden \name
    PUBLIC  \name
.endm

.macro END_FUNCTION name
    .size   \name, . - \name
.endm
/* clang-format on */

#endif
