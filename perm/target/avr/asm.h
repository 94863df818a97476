/* The AVR part of perm/asm.h. */
#ifndef AGLAR_PERM_TARGET_AVR_ASM_H
#define AGLAR_PERM_TARGET_AVR_ASM_H

/* clang-format off */
.macro PUBLIC name
    .globl  \name
    .type   \name, %function
\name:
.endm

.macro FUNCTION name
    .section .text.\name, "ax", %progbits
    .hidden \name
    PUBLIC  \name
.endm

.macro END_FUNCTION name
    .size   \name, . - \name
.endm
/* clang-format on */

#endif
