/* The AVR part of perm/asm.h. */
#ifndef AGLAR_PERM_TARGET_AVR_ASM_H
#define AGLAR_PERM_TARGET_AVR_ASM_H

/* I/O registers. */
#define AVR_RAMPZ 0x3b
#define AVR_SP_LOW 0x3d
#define AVR_SP_HIGH 0x3e
#define AVR_SREG 0x3f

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

/* Starts a table, placed as perm/flash.h explains. Its size is a power of two. */
.macro FLASH_TABLE label, size
    .section .progmem.gcc.aglar\label, "a", @progbits
#ifdef __AVR_HAVE_ELPMX__
    .balign \size                       /* so that it lies within one 64 KiB */
#endif
\label:
.endm

/* From here to FLASH_CLOSE, Z serves only to read that table. */
.macro FLASH_OPEN label, scratch
#ifdef __AVR_HAVE_ELPMX__
    ldi     \scratch, hh8(\label)
    out     AVR_RAMPZ, \scratch
#endif
.endm

/* The same for the C table at Z, as flash_far_address does it. Takes r24-r26. */
.macro FLASH_OPEN_AT_Z
#ifdef __AVR_HAVE_ELPMX__
    .pushsection .progmem.gcc.aglar.neighbour, "a", @progbits
9:  .byte   0
    .popsection
    movw    r24, r30
    subi    r24, lo8(9b)
    sbci    r25, hi8(9b)
    ldi     r26, hh8(9b)
    adc     r26, r1
    lsl     r25
    sbc     r26, r1
    out     AVR_RAMPZ, r26
#endif
.endm

.macro FLASH_NEXT_BYTE register
#ifdef __AVR_HAVE_ELPMX__
    elpm    \register, Z+
#else
    lpm     \register, Z+
#endif
.endm

/* Where RAMPZ extends addresses in RAM too, compiled code expects it to be zero. */
.macro FLASH_CLOSE
#ifdef __AVR_HAVE_RAMPD__
    out     AVR_RAMPZ, r1
#endif
.endm
/* clang-format on */

#endif
