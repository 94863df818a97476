/* The RISC-V part of perm/asm.h. */
#ifndef AGLAR_PERM_TARGET_RV32_ASM_H
#define AGLAR_PERM_TARGET_RV32_ASM_H

/* clang-format off */
.macro PUBLIC name
    .globl  \name
    .type   \name, @function
\name:
.endm

/* A further entry point in the current function. */
.macro ENTRY name
    .hidden \name
    PUBLIC  \name
.endm

.macro FUNCTION name
    .section .text.\name, "ax", @progbits
#if defined(AGLAR_SMALL) && defined(__riscv_compressed)
    .balign 2
#else
    .balign 4                           /* a jump to a split instruction costs some cores a cycle */
#endif
    ENTRY   \name
.endm

.macro END_FUNCTION name
    .size   \name, . - \name
.endm
/* clang-format on */

#endif
