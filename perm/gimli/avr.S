/*
 * Gimli for 8-bit AVR, for the fewest cycles.
 *
 *   void aglar_gimli(uint32_t state[12])          24 bytes of stack, none of it secret
 *
 * The registers hold half the state: columns 0 and 1 (the left half) or 2 and 3. A half runs
 * the four rounds from one big swap to the next, trades its x words with the half in memory,
 * which is waiting at that swap, and runs four more before it makes room.
 *
 * Rotations by whole bytes only rename registers. After `n` rounds, x has turned by n bytes
 * and y and z by -n, so the names repeat every four rounds.
 *
 *   r2-r13   x, y, z of the even column       r0        the round of the next constant
 *   r14-r25  x, y, z of the odd column        r30, r31  the state's address, or scratch
 *   r26-r29  z, after an odd number of rounds T flag    set while the left half is at work
 */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_AVR) && !defined(AGLAR_SMALL)
#include "perm/gimli/constants.h"
#include "perm/target/avr/words.h"

#define GIMLI_AVR_EVEN 2
#define GIMLI_AVR_ODD 14
#define GIMLI_AVR_SPARE 26
#define GIMLI_AVR_LEFT 0
#define GIMLI_AVR_RIGHT 8

/* A column's words after n rounds. */
#define GIMLI_AVR_X(column, n) AVR_ROR8(column,n)
#define GIMLI_AVR_Y(column, n) AVR_ROR8(column+4,-(n))
#define GIMLI_AVR_Z(column, n) AVR_ROR8(column+8,-(n))

/* For two bytes: y ^= x ^ ((x | z) << 1), z ^= y and x &= y, each from the old values.
 * r30 and r31 hold those bytes of x | z. Logic operations leave the carry alone. */
.macro GIMLI_AVR_TWO_BYTES x, y, z, low, shift
  .if AVR_BYTE(\x, \low) % 2 == 0
    movw    r30, AVR_BYTE(\x, \low)
    or      r30, AVR_BYTE(\z, \low)
    or      r31, AVR_BYTE(\z, \low + 1)
  .else
    movw    r30, AVR_BYTE(\z, \low)
    or      r30, AVR_BYTE(\x, \low)
    or      r31, AVR_BYTE(\x, \low + 1)
  .endif
    \shift  r30
    rol     r31
  .irp i, 0, 1
    eor     30 + \i, AVR_BYTE(\x, \low + \i)
    eor     AVR_BYTE(\z, \low + \i), AVR_BYTE(\y, \low + \i)
    and     AVR_BYTE(\x, \low + \i), AVR_BYTE(\y, \low + \i)
    eor     AVR_BYTE(\y, \low + \i), 30 + \i
  .endr
.endm

/* x and y are already rotated by their whole bytes. new_z has the turn of y. */
.macro GIMLI_AVR_BOX x, y, z, new_z
    AVR_ROL1 \y
    AVR_COPY \new_z, \y                 /* x ^ ((z ^ ((y & z) << 1)) << 1) */
    AVR_EACH and, \new_z, \z
    AVR_SHIFT \new_z
    AVR_EACH eor, \new_z, \z
    AVR_SHIFT \new_z
    AVR_EACH eor, \new_z, \x
    GIMLI_AVR_TWO_BYTES \x, \y, \z, 0, lsl
    GIMLI_AVR_TWO_BYTES \x, \y, \z, 2, rol
    AVR_SHIFT \x, 3
    AVR_EACH eor, \x, \z
.endm

/* A column's round after `n` others. z moves to the spare word and back in turn. */
.macro GIMLI_AVR_ROUND column, n
  .if \n % 2 == 0
    GIMLI_AVR_BOX GIMLI_AVR_X(\column,\n+1), GIMLI_AVR_Y(\column,\n+1), \
                  GIMLI_AVR_Z(\column,\n), AVR_ROR8(GIMLI_AVR_SPARE,-(\n+1))
  .else
    GIMLI_AVR_BOX GIMLI_AVR_X(\column,\n+1), GIMLI_AVR_Y(\column,\n+1), \
                  AVR_ROR8(GIMLI_AVR_SPARE,-\n), GIMLI_AVR_Z(\column,\n+1)
  .endif
.endm

/* The first and the last round stand alone, so z needs a copy to get back to its place. */
.macro GIMLI_AVR_FIRST_ROUND column
    AVR_COPY GIMLI_AVR_SPARE, \column+8
    GIMLI_AVR_ROUND \column, 1
.endm

.macro GIMLI_AVR_LAST_ROUND column
    GIMLI_AVR_ROUND \column, 0
    AVR_COPY \column+8, GIMLI_AVR_SPARE
.endm

/* AVR_LOAD or AVR_STORE of a half, by its names after n rounds. */
.macro GIMLI_AVR_TRANSFER macro, half, n
    \macro  GIMLI_AVR_X(GIMLI_AVR_EVEN,\n), Z, \half
    \macro  GIMLI_AVR_X(GIMLI_AVR_ODD,\n), Z, \half+4
    \macro  GIMLI_AVR_Y(GIMLI_AVR_EVEN,\n), Z, \half+16
    \macro  GIMLI_AVR_Y(GIMLI_AVR_ODD,\n), Z, \half+20
    \macro  GIMLI_AVR_Z(GIMLI_AVR_EVEN,\n), Z, \half+32
    \macro  GIMLI_AVR_Z(GIMLI_AVR_ODD,\n), Z, \half+36
.endm

/* No register is left for the state's address, so it stays on top of the stack. */
.macro GIMLI_AVR_POINT
    pop     r31
    pop     r30
    push    r30
    push    r31
.endm

/* Stores one half, and loads the other. */
.macro GIMLI_AVR_SWITCH_TO half, stored_after=0, loaded_after=0
    GIMLI_AVR_POINT
    GIMLI_AVR_TRANSFER AVR_STORE, (GIMLI_AVR_RIGHT-\half), \stored_after
    GIMLI_AVR_TRANSFER AVR_LOAD, \half, \loaded_after
  .if \half == GIMLI_AVR_LEFT
    set
  .else
    clt
  .endif
.endm

.macro GIMLI_AVR_BIG_SWAP_WITH half
    GIMLI_AVR_POINT
    AVR_LOAD GIMLI_AVR_SPARE, Z, \half
    AVR_STORE GIMLI_AVR_EVEN, Z, \half
    AVR_COPY GIMLI_AVR_EVEN, GIMLI_AVR_SPARE
    AVR_LOAD GIMLI_AVR_SPARE, Z, \half+4
    AVR_STORE GIMLI_AVR_ODD, Z, \half+4
    AVR_COPY GIMLI_AVR_ODD, GIMLI_AVR_SPARE
.endm

.macro GIMLI_AVR_EIGHT_ROUNDS half
    GIMLI_AVR_SWITCH_TO \half
    rcall   .Lgimli_avr_four_rounds
    GIMLI_AVR_BIG_SWAP_WITH (GIMLI_AVR_RIGHT-\half)
    rcall   .Lgimli_avr_four_rounds
.endm

FUNCTION aglar_gimli_avr
PUBLIC aglar_gimli
    AVR_SAVE 2
    push    r24
    push    r25
    movw    r30, r24
    ldi     r24, GIMLI_ROUNDS
    mov     r0, r24

    GIMLI_AVR_TRANSFER AVR_LOAD, GIMLI_AVR_LEFT, 1
    set
    rcall   .Lgimli_avr_first_rounds                    /* left: rounds 24 to 22 */
    GIMLI_AVR_SWITCH_TO GIMLI_AVR_RIGHT, loaded_after=1
    rcall   .Lgimli_avr_first_rounds                    /* right: 24 to 22 */
    GIMLI_AVR_BIG_SWAP_WITH GIMLI_AVR_LEFT
    rcall   .Lgimli_avr_four_rounds                     /* 21 to 18 */

1:  GIMLI_AVR_EIGHT_ROUNDS GIMLI_AVR_LEFT               /* left: 21 to 14, then 13 to 6 */
    GIMLI_AVR_EIGHT_ROUNDS GIMLI_AVR_RIGHT              /* right: 17 to 10, then 9 to 2 */
    sbrc    r0, 3                                       /* 12 after one pass, 4 after two */
    rjmp    1b

    GIMLI_AVR_SWITCH_TO GIMLI_AVR_LEFT
    rcall   .Lgimli_avr_four_rounds                     /* left: 5 to 2 */
    GIMLI_AVR_BIG_SWAP_WITH GIMLI_AVR_RIGHT
    rcall   .Lgimli_avr_last_round                      /* 1 */
    GIMLI_AVR_SWITCH_TO GIMLI_AVR_RIGHT, stored_after=1
    rcall   .Lgimli_avr_last_round                      /* right: 1 */
    pop     r31
    pop     r30
    GIMLI_AVR_TRANSFER AVR_STORE, GIMLI_AVR_RIGHT, 1
    AVR_RESTORE 2
    ret

.Lgimli_avr_last_round:
    GIMLI_AVR_LAST_ROUND GIMLI_AVR_EVEN
    GIMLI_AVR_LAST_ROUND GIMLI_AVR_ODD
    ret

.Lgimli_avr_first_rounds:
    GIMLI_AVR_FIRST_ROUND GIMLI_AVR_EVEN
    GIMLI_AVR_FIRST_ROUND GIMLI_AVR_ODD
    rjmp    .Lgimli_avr_small_swap

.Lgimli_avr_four_rounds:
    GIMLI_AVR_ROUND GIMLI_AVR_EVEN, 0
    GIMLI_AVR_ROUND GIMLI_AVR_EVEN, 1
    GIMLI_AVR_ROUND GIMLI_AVR_ODD, 0
    GIMLI_AVR_ROUND GIMLI_AVR_ODD, 1
.Lgimli_avr_small_swap:
    AVR_COPY GIMLI_AVR_SPARE, GIMLI_AVR_EVEN
    AVR_COPY GIMLI_AVR_EVEN, GIMLI_AVR_ODD
    AVR_COPY GIMLI_AVR_ODD, GIMLI_AVR_SPARE
    brtc    1f
    eor     AVR_BYTE(GIMLI_AVR_X(GIMLI_AVR_EVEN, 2), 0), r0
  .irp i, 1, 2, 3
    ldi     r30, (GIMLI_CONSTANT >> (8 * \i)) & 0xFF
    eor     AVR_BYTE(GIMLI_AVR_X(GIMLI_AVR_EVEN, 2), \i), r30
  .endr
    ldi     r30, 4
    sub     r0, r30
1:  GIMLI_AVR_ROUND GIMLI_AVR_EVEN, 2
    GIMLI_AVR_ROUND GIMLI_AVR_EVEN, 3
    GIMLI_AVR_ROUND GIMLI_AVR_ODD, 2
    GIMLI_AVR_ROUND GIMLI_AVR_ODD, 3
    ret
END_FUNCTION aglar_gimli_avr
#endif
