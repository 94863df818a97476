/*
 * SPARKLE for 8-bit AVR. avr-gcc rotates a word one bit at a time; here whole bytes are
 * renamed, which leaves Alzette four rotations by one bit.
 *
 *   void aglar_sparkle384(uint32_t state[12], unsigned steps)     30 bytes of stack, 32 if small
 *
 * The state stays in memory. The first new right branch waits on the stack, and is wiped.
 *
 *   r2-r9    x, y of the branch at work      r22-r25   its constant
 *   r10-r17  the sums of the left x and y    X         the step
 *   r18-r21  a rotated copy                  Y         the branch;  Z  its constant, in flash
 */
#include "perm/asm.h"

#ifdef AGLAR_HAVE_AVR
#include "perm/sparkle/constants.h"
#include "perm/target/avr/words.h"

#define SPARKLE_AVR_X 2
#define SPARKLE_AVR_Y 6
#define SPARKLE_AVR_SUM_X 10
#define SPARKLE_AVR_SUM_Y 14
#define SPARKLE_AVR_COPY 18
#define SPARKLE_AVR_RCON 22

FLASH_TABLE .Lsparkle_avr_rcon, 32
    .long   SPARKLE_RCON0, SPARKLE_RCON1, SPARKLE_RCON2, SPARKLE_RCON3
    .long   SPARKLE_RCON4, SPARKLE_RCON5, SPARKLE_RCON6, SPARKLE_RCON7

.macro SPARKLE_AVR_NEXT_RCON
  .irp i, 0, 1, 2, 3
    FLASH_NEXT_BYTE SPARKLE_AVR_RCON+\i
  .endr
.endm

/* copy = word rotated right by one bit */
.macro SPARKLE_AVR_ROR1 word
    AVR_COPY SPARKLE_AVR_COPY, \word
    mov     r0, \word
    lsr     r0
  .irp i, 3, 2, 1, 0
    ror     SPARKLE_AVR_COPY + \i
  .endr
.endm

.macro SPARKLE_AVR_END_ROUND rotated_x
    AVR_EACH eor, SPARKLE_AVR_Y, \rotated_x
    AVR_EACH eor, SPARKLE_AVR_X, SPARKLE_AVR_RCON
.endm

/* On x and y, with the next constant. */
.macro SPARKLE_AVR_ALZETTE
    SPARKLE_AVR_NEXT_RCON

    AVR_COPY SPARKLE_AVR_COPY, SPARKLE_AVR_Y            /* 31, 24 */
    AVR_SHIFT SPARKLE_AVR_COPY
    AVR_EACH adc, SPARKLE_AVR_X, SPARKLE_AVR_COPY       /* the carry completes the rotation */
    SPARKLE_AVR_END_ROUND AVR_ROR8(SPARKLE_AVR_X,3)

    SPARKLE_AVR_ROR1 SPARKLE_AVR_Y                      /* 17, 17 */
    AVR_ADD SPARKLE_AVR_X, AVR_ROR8(SPARKLE_AVR_COPY,2)
    SPARKLE_AVR_ROR1 SPARKLE_AVR_X
    SPARKLE_AVR_END_ROUND AVR_ROR8(SPARKLE_AVR_COPY,2)

    AVR_ADD SPARKLE_AVR_X, SPARKLE_AVR_Y                /* 0, 31 */
    AVR_COPY SPARKLE_AVR_COPY, SPARKLE_AVR_X
    AVR_ROL1 SPARKLE_AVR_COPY
    SPARKLE_AVR_END_ROUND SPARKLE_AVR_COPY

    AVR_ADD SPARKLE_AVR_X, AVR_ROR8(SPARKLE_AVR_Y,3)    /* 24, 16 */
    SPARKLE_AVR_END_ROUND AVR_ROR8(SPARKLE_AVR_X,2)
.endm

#ifdef AGLAR_SMALL
FUNCTION aglar_sparkle_alzette_avr
    SPARKLE_AVR_ALZETTE
    ret
END_FUNCTION aglar_sparkle_alzette_avr
#endif

.macro SPARKLE_AVR_NEXT_BRANCH offset
    AVR_LOAD SPARKLE_AVR_X, Y, \offset
    AVR_LOAD SPARKLE_AVR_Y, Y, \offset+4
#ifdef AGLAR_SMALL
    AVR_CALL aglar_sparkle_alzette_avr
#else
    SPARKLE_AVR_ALZETTE
#endif
.endm

/* Repeats from `label` until Z reaches constant number `index`. */
.macro SPARKLE_AVR_UNTIL index, label
    cpi     r30, lo8(.Lsparkle_avr_rcon + 4 * (\index))
    breq    9f
    rjmp    \label
9:
.endm

/* Byte i of the word at Y + offset ^= source */
.macro SPARKLE_AVR_INJECT offset, i, source
    ldd     r0, Y + \offset + \i
    eor     r0, \source
    std     Y + \offset + \i, r0
.endm

/* word ^= the left word at Y + offset, which moves to the right half, and ell(sum). */
.macro SPARKLE_AVR_FEISTEL half, word, offset, sum
    AVR_LOAD SPARKLE_AVR_COPY, Y, \offset
    AVR_STORE SPARKLE_AVR_COPY, Y, 8*\half+\offset
    AVR_EACH eor, \word, SPARKLE_AVR_COPY
    AVR_EACH eor, \word, AVR_ROR8(\sum,2)
.endm

/* Once for each of the 28 bytes that a call pushes. They all get wiped, because compiled
 * callers leave state in the registers that they have us save. */
.macro SPARKLE_AVR_OVER_FRAME instruction, register
#ifdef AGLAR_SMALL
    ldi     r24, 7
9:  .rept 4
    \instruction \register
    .endr
    dec     r24
    brne    9b
#else
    .rept 28
    \instruction \register
    .endr
#endif
.endm

.macro SPARKLE_AVR name, half
FUNCTION \name\()_avr
PUBLIC \name
    AVR_SAVE 2
    movw    r28, r24
    FLASH_OPEN .Lsparkle_avr_rcon, r24
    clr     r26
    clr     r27
    rjmp    6f

1:  push    r22                                         /* steps */
    push    r23
    mov     r30, r26
    andi    r30, 7
    lsl     r30
    lsl     r30
    clr     r31
    subi    r30, lo8(-(.Lsparkle_avr_rcon))
    sbci    r31, hi8(-(.Lsparkle_avr_rcon))
    SPARKLE_AVR_NEXT_RCON
  .irp i, 0, 1, 2, 3
    SPARKLE_AVR_INJECT 4, \i, SPARKLE_AVR_RCON+\i
  .endr
    SPARKLE_AVR_INJECT 12, 0, r26
    SPARKLE_AVR_INJECT 12, 1, r27

    ldi     r30, lo8(.Lsparkle_avr_rcon)
    ldi     r31, hi8(.Lsparkle_avr_rcon)
    clr     SPARKLE_AVR_SUM_X
    clr     SPARKLE_AVR_SUM_X + 1
    movw    SPARKLE_AVR_SUM_X + 2, SPARKLE_AVR_SUM_X
    AVR_COPY SPARKLE_AVR_SUM_Y, SPARKLE_AVR_SUM_X

2:  SPARKLE_AVR_NEXT_BRANCH 0                           /* each left branch */
    AVR_EACH eor, SPARKLE_AVR_SUM_X, SPARKLE_AVR_X
    AVR_EACH eor, SPARKLE_AVR_SUM_Y, SPARKLE_AVR_Y
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    st      Y+, SPARKLE_AVR_X + \i
  .endr
    SPARKLE_AVR_UNTIL \half, 2b
    AVR_TURNED_ELL SPARKLE_AVR_SUM_X
    AVR_TURNED_ELL SPARKLE_AVR_SUM_Y
    sbiw    r28, 8 * \half

3:  SPARKLE_AVR_NEXT_BRANCH 8*\half                     /* each right branch */
    SPARKLE_AVR_FEISTEL \half, SPARKLE_AVR_X, 0, SPARKLE_AVR_SUM_Y
    SPARKLE_AVR_FEISTEL \half, SPARKLE_AVR_Y, 4, SPARKLE_AVR_SUM_X
    cpi     r30, lo8(.Lsparkle_avr_rcon + 4 * (\half + 1))
    brne    4f
  .irp i, 7, 6, 5, 4, 3, 2, 1, 0                        /* the first one's place is still taken */
    push    SPARKLE_AVR_X + \i
  .endr
    adiw    r28, 8
    rjmp    3b
4:
  .irp i, 7, 6, 5, 4, 3, 2, 1, 0
    st      -Y, SPARKLE_AVR_X + \i
  .endr
    adiw    r28, 16
    SPARKLE_AVR_UNTIL 2*\half, 3b

    sbiw    r28, 8 * \half
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    pop     r0
    std     Y + 8 * (\half - 1) + \i, r0
  .endr
    pop     r23
    pop     r22
    adiw    r26, 1
6:  cp      r26, r22
    cpc     r27, r23
    breq    7f
    rjmp    1b

7:  FLASH_CLOSE
    AVR_RESTORE 2
    SPARKLE_AVR_OVER_FRAME push, r1
    SPARKLE_AVR_OVER_FRAME pop, r0
    ret
END_FUNCTION \name\()_avr
.endm

SPARKLE_AVR aglar_sparkle256, 2
SPARKLE_AVR aglar_sparkle384, 3
SPARKLE_AVR aglar_sparkle512, 4
#endif
