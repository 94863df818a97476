/*
 * 32-bit words in AVR assembly.
 *
 * A word lives in four registers that start at a multiple of two. It is written as one
 * number, first register + 32 * turn, where byte i is in register first + (i + turn) mod 4.
 * So a rotation by whole bytes costs nothing: AVR_ROR8(w, n) names the same registers as
 * the word w rotated right by n bytes.
 */
#ifndef AGLAR_PERM_TARGET_AVR_WORDS_H
#define AGLAR_PERM_TARGET_AVR_WORDS_H

/* No spaces: the assembler would split macro arguments at them. */
/* clang-format off */
#define AVR_ROR8(word, bytes) (((word)+32*((bytes)+4))%128)
#define AVR_FIRST(word) ((word)%32)
#define AVR_BYTE(word, i) ((word)%32+((word)/32+(i))%4)

/* `word` op= `other`, from the low byte up. */
.macro AVR_EACH op, word, other
  .irp i, 0, 1, 2, 3
    \op     AVR_BYTE(\word, \i), AVR_BYTE(\other, \i)
  .endr
.endm

.macro AVR_ADD word, other
    add     AVR_BYTE(\word, 0), AVR_BYTE(\other, 0)
  .irp i, 1, 2, 3
    adc     AVR_BYTE(\word, \i), AVR_BYTE(\other, \i)
  .endr
.endm

/* Copies the registers as they stand, so the copy has the turn of `from`. */
.macro AVR_COPY to, from
    movw    AVR_FIRST(\to), AVR_FIRST(\from)
    movw    AVR_FIRST(\to) + 2, AVR_FIRST(\from) + 2
.endm

/* Shifts left, and leaves the last bit shifted out in the carry. */
.macro AVR_SHIFT word, bits=1
  .rept \bits
    AVR_ADD \word, \word
  .endr
.endm

.macro AVR_ROL1 word
    AVR_SHIFT \word
    adc     AVR_BYTE(\word, 0), r1      /* r1 is always zero */
.endm

/* word ^= word << 16, which is SPARKLE's ell rotated by 16 bits. */
.macro AVR_TURNED_ELL word
    eor     AVR_BYTE(\word, 2), AVR_BYTE(\word, 0)
    eor     AVR_BYTE(\word, 3), AVR_BYTE(\word, 1)
.endm

.macro AVR_LOAD word, pointer, offset
  .irp i, 0, 1, 2, 3
    ldd     AVR_BYTE(\word, \i), \pointer + \offset + \i
  .endr
.endm

.macro AVR_STORE word, pointer, offset
  .irp i, 0, 1, 2, 3
    std     \pointer + \offset + \i, AVR_BYTE(\word, \i)
  .endr
.endm

/* Chips with 8 KiB of flash or less have no CALL. */
.macro AVR_CALL function
#ifdef __AVR_HAVE_JMP_CALL__
    call    \function
#else
    rcall   \function
#endif
.endm

.macro AVR_JUMP function
#ifdef __AVR_HAVE_JMP_CALL__
    jmp     \function
#else
    rjmp    \function
#endif
.endm

/* Saves r<first> to r17, and Y if asked. The caller owns them; the others are scratch. */
.macro AVR_SAVE first, with_y=1
  .irp n, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
    .if \n >= \first && (\n < 28 || \with_y)
    push    \n
    .endif
  .endr
.endm

.macro AVR_RESTORE first, with_y=1
  .irp n, 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
    .if \n >= \first && (\n < 28 || \with_y)
    pop     \n
    .endif
  .endr
.endm

/* Z = the stack pointer */
.macro AVR_STACK_POINTER
    in      r30, AVR_SP_LOW
#ifdef __AVR_HAVE_SPH__
    in      r31, AVR_SP_HIGH
#else
    clr     r31
#endif
.endm

/* The reverse, with no interrupt between the halves. Takes r0. */
.macro AVR_SET_STACK_POINTER
#if !defined(__AVR_HAVE_SPH__)
    out     AVR_SP_LOW, r30
#elif defined(__AVR_XMEGA__)
    out     AVR_SP_LOW, r30             /* which holds interrupts off */
    out     AVR_SP_HIGH, r31
#else
    in      r0, AVR_SREG
    cli
    out     AVR_SP_HIGH, r31
    out     AVR_SREG, r0                /* one more instruction runs first */
    out     AVR_SP_LOW, r30
#endif
.endm

/* Compiled callers leave secrets in the registers that they have us save. This wipes each one's
 * place on the stack, through Z. An interrupt may take that place first, but is done with it. */
.macro AVR_RESTORE_AND_WIPE first
    AVR_STACK_POINTER
    AVR_RESTORE \first
  .irp n, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18
    .if \n <= 20 - \first
    std     Z + \n, r1
    .endif
  .endr
.endm

/* Wipes what was just popped, in less flash. Takes r24 and r25. */
.macro AVR_WIPE_STACK_IN_LOOP bytes
    ldi     r24, \bytes
    mov     r25, r24
9:  push    r1
    dec     r24
    brne    9b
9:  pop     r0
    dec     r25
    brne    9b
.endm
/* clang-format on */

#endif
