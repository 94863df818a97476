/*
 * The 32-bit Arm part of perm/asm.h, for Thumb-1, Thumb-2 and ARMv7-A.
 *
 * Code that keeps to these macros honours AGLAR_PURE_CODE and Armv8.1-M branch protection.
 */
#ifndef AGLAR_PERM_TARGET_ARM_ASM_H
#define AGLAR_PERM_TARGET_ARM_ASM_H

/* The stack that ENTER takes besides its registers. */
#ifdef __ARM_FEATURE_PAC_DEFAULT
#define ARM_SIGNATURE_SIZE 8
#else
#define ARM_SIGNATURE_SIZE 0
#endif

/* clang-format off */
    .syntax unified
    .eabi_attribute Tag_ABI_align_preserved, 1

/* A program is marked as protected only if every object is, the empty ones too. */
#ifdef __ARM_FEATURE_BTI_DEFAULT
    .eabi_attribute 52, 1               /* Tag_BTI_extension: as hints, which older cores skip */
    .eabi_attribute 74, 1               /* Tag_BTI_use */
#endif
#ifdef __ARM_FEATURE_PAC_DEFAULT
    .eabi_attribute 50, 1               /* Tag_PAC_extension */
    .eabi_attribute 76, 1               /* Tag_PACRET_use */
#endif

/* The same goes for execute-only code, and GNU as gives every object a .text. */
#if defined(AGLAR_PURE_CODE) && !defined(__clang__)
    .section .text, "0x20000006", %progbits
#endif

/* Where an indirect branch may arrive. */
.macro LANDING_PAD
#ifdef __ARM_FEATURE_BTI_DEFAULT
    bti
#endif
.endm

.macro CODE_SECTION name
#ifdef AGLAR_PURE_CODE
    .section .text.\name, "0x20000006", %progbits   /* "ax" and SHF_ARM_PURECODE */
#else
    .section .text.\name, "ax", %progbits
#endif
    .thumb
    .balign 4
.endm

.macro PUBLIC name
    .globl  \name
    .type   \name, %function
    .thumb_func
\name:
    LANDING_PAD
.endm

/* A further entry point in the current function. */
.macro ENTRY name
    .hidden \name
    PUBLIC  \name
.endm

.macro FUNCTION name
    CODE_SECTION \name
    ENTRY   \name
.endm

.macro END_FUNCTION name
    .size   \name, . - \name
.endm

/* Pushes the registers and the return address, signed if the build asks. May change r12. */
.macro ENTER registers:vararg
#ifdef __ARM_FEATURE_PAC_DEFAULT
    pac     r12, lr, sp
    str     r12, [sp, #-ARM_SIGNATURE_SIZE]!
#endif
    push    {\registers, lr}
.endm

.macro RETURN registers:vararg
#ifdef __ARM_FEATURE_PAC_DEFAULT
    pop     {\registers, lr}
    ldr     r12, [sp], #ARM_SIGNATURE_SIZE
    aut     r12, lr, sp
    bx      lr
#else
    pop     {\registers, pc}
#endif
.endm

/* A constant with no load. Thumb-1 changes the flags. */
.macro MOVE_WORD register, value
#if __ARM_ARCH_ISA_THUMB == 2
    movw    \register, #(\value) & 0xffff
  .if (\value) >> 16
    movt    \register, #(\value) >> 16
  .endif
#else
    movs    \register, #(\value) >> 24
  .irp shift, 16, 8, 0
    lsls    \register, #8
    adds    \register, #((\value) >> \shift) & 0xff
  .endr
#endif
.endm

/* A constant that waits at `literal`, unless code may not be read. */
.macro LOAD_CONSTANT register, value, literal, load=ldr
#ifdef AGLAR_PURE_CODE
    MOVE_WORD \register, (\value)
#else
    \load   \register, \literal
#endif
.endm

/* Where such constants wait. */
.macro LITERALS label, values:vararg
#ifndef AGLAR_PURE_CODE
    .balign 4
\label:
    .word   \values
#endif
.endm

/* A small table follows its code, unless code may not be read. TABLE_ADDRESS is for Thumb-2. */
.macro TABLE_BEGIN label
#ifdef AGLAR_PURE_CODE
    .pushsection .rodata\label, "a", %progbits
#endif
    .balign 4
\label:
.endm

.macro TABLE_END
#ifdef AGLAR_PURE_CODE
    .popsection
#endif
.endm

.macro TABLE_ADDRESS register, label
#ifdef AGLAR_PURE_CODE
    movw    \register, #:lower16:(\label - (.Larm_anchor\@ + 4))
    movt    \register, #:upper16:(\label - (.Larm_anchor\@ + 4))
.Larm_anchor\@:
    add     \register, pc
#else
    adr     \register, \label
#endif
.endm
/* clang-format on */

#endif
