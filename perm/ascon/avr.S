/*
 * Ascon and its bulk loops for 8-bit AVR.
 *
 * The S-box works on a byte of every word, and the linear layer on every byte of one word, so the
 * state passes through memory twice a round. Half of it is spared each trip:
 *
 *            before the S-box    after it
 *   r0-r3    low half of x0      low half of x3      r20      the round constant
 *   r4-r11   x1                  x4                  r21      bits that a rotation wraps around
 *   r12-r19  x3                  x1                  r22-r29  scratch;  Z  the rest of the state
 */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_AVR) && !defined(AGLAR_SMALL)
#include "perm/ascon/avr.h"
#include "perm/target/avr/words.h"

/* A word's registers are two runs of four, written as one number. No spaces: see words.h. */
#define ASCON_AVR_WORD(low, high) ((low)+32*(high))
#define ASCON_AVR_BYTE(word, i) (((word)>>(5*((i)%8/4)))%32+(i)%4)

#define ASCON_AVR_HALF 0
#define ASCON_AVR_A ASCON_AVR_WORD(4,8)
#define ASCON_AVR_B ASCON_AVR_WORD(12,16)
#define ASCON_AVR_SCRATCH ASCON_AVR_WORD(22,26)
#define ASCON_AVR_CONSTANT r20
#define ASCON_AVR_WRAP r21

/* Bytes `first` to `last` of x<index>, between memory and a word that is rotated left by `turn`. */
.macro ASCON_AVR_MOVE move, word, index, first=0, last=7, turn=0
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    .if \i >= \first && \i <= \last
      .ifc \move, ldd
    ldd     ASCON_AVR_BYTE(\word, \i + \turn), Z + 8 * \index + \i
      .else
    std     Z + 8 * \index + \i, ASCON_AVR_BYTE(\word, \i + \turn)
      .endif
    .endif
  .endr
.endm

.macro ASCON_AVR_COPY to, from
  .irp i, 0, 2, 4, 6
    movw    ASCON_AVR_BYTE(\to, \i), ASCON_AVR_BYTE(\from, \i)
  .endr
.endm

/* word ^= other, rotated right by whole bytes */
.macro ASCON_AVR_XOR word, other, bytes
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    eor     ASCON_AVR_BYTE(\word, \i), ASCON_AVR_BYTE(\other, \i + \bytes)
  .endr
.endm

/* Rotates left or right. With fresh=0, it goes on from the previous rotation. */
.macro ASCON_AVR_ROTATE word, way, bits, fresh=1
  .ifc \way, left
    .if \fresh
    mov     ASCON_AVR_WRAP, ASCON_AVR_BYTE(\word, 7)
    .endif
    .rept \bits
    lsl     ASCON_AVR_WRAP
      .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    rol     ASCON_AVR_BYTE(\word, \i)
      .endr
    .endr
  .else
    .if \fresh
    mov     ASCON_AVR_WRAP, ASCON_AVR_BYTE(\word, 0)
    .endif
    .rept \bits
    lsr     ASCON_AVR_WRAP
      .irp i, 7, 6, 5, 4, 3, 2, 1, 0
    ror     ASCON_AVR_BYTE(\word, \i)
      .endr
    .endr
  .endif
.endm

/* sum = word ^ two rotations of it. Each is some bits one way, then some bytes to the right. */
.macro ASCON_AVR_SIGMA sum, word, way, near_bits, near_bytes, far_bits, far_bytes
    ASCON_AVR_COPY \sum, \word
    ASCON_AVR_ROTATE \word, \way, \near_bits
    ASCON_AVR_XOR \sum, \word, \near_bytes
    ASCON_AVR_ROTATE \word, \way, (\far_bits-\near_bits), fresh=0
    ASCON_AVR_XOR \sum, \word, \far_bytes
.endm

/* The same, with one bit to the right and some to the left. `sum` ends up turned by right_bytes. */
.macro ASCON_AVR_SIGMA_BOTH_WAYS sum, word, right_bytes, left_bits, left_bytes
    ASCON_AVR_COPY \sum, \word
    ASCON_AVR_ROTATE \sum, right, 1
    ASCON_AVR_XOR \sum, \word, (8-\right_bytes)
    ASCON_AVR_ROTATE \word, left, \left_bits
    ASCON_AVR_XOR \sum, \word, (8+\left_bytes-\right_bytes)
.endm

/* Byte i of every word. `a` and `c` hold copies of x1 and x3; r26-r29 are scratch. */
.macro ASCON_AVR_SLICE i, x0, a, c
    ldd     r26, Z + 16 + \i
    ldd     r27, Z + 32 + \i
  .if \i == 0
    eor     r26, ASCON_AVR_CONSTANT
  .elseif \i >= 4
    ldd     \x0, Z + \i
  .endif
    mov     r28, \x0
    ASCON_AVR_SBOX \x0, ASCON_AVR_BYTE(ASCON_AVR_A,\i), r26, ASCON_AVR_BYTE(ASCON_AVR_B,\i), r27, \a, r28, \c
    std     Z + \i, r26
    std     Z + 16 + \i, r27
  .if \i >= 4
    std     Z + 24 + \i, \x0
  .endif
.endm

/* The subroutine that the permutation and the loops share: the rounds from r20's to the last. */
FUNCTION aglar_ascon_rounds_avr
1:
  .irp i, 0, 2, 4, 6
    movw    r22, ASCON_AVR_BYTE(ASCON_AVR_A, \i)
    movw    r24, ASCON_AVR_BYTE(ASCON_AVR_B, \i)
    .if \i < 4
    ASCON_AVR_SLICE \i, (ASCON_AVR_HALF+\i), r22, r24
    ASCON_AVR_SLICE (\i+1), (ASCON_AVR_HALF+\i+1), r23, r25
    .else
    ASCON_AVR_SLICE \i, r29, r22, r24
    ASCON_AVR_SLICE (\i+1), r29, r23, r25
    .endif
  .endr

    ASCON_AVR_SIGMA_BOTH_WAYS ASCON_AVR_SCRATCH, ASCON_AVR_A, 5, 1, 1           /* x4: 41, 7 */
    ASCON_AVR_MOVE std, ASCON_AVR_SCRATCH, 4, turn=5

    ASCON_AVR_MOVE ldd, ASCON_AVR_A, 2
    ASCON_AVR_SIGMA_BOTH_WAYS ASCON_AVR_SCRATCH, ASCON_AVR_A, 0, 2, 1           /* x2: 1, 6 */
    ASCON_AVR_MOVE std, ASCON_AVR_SCRATCH, 2

    ASCON_AVR_MOVE ldd, ASCON_AVR_A, 0
    ASCON_AVR_SIGMA ASCON_AVR_SCRATCH, ASCON_AVR_A, right, 3, 2, 4, 3           /* x0: 19, 28 */
    ASCON_AVR_MOVE std, ASCON_AVR_SCRATCH, 0, first=4

    ASCON_AVR_SIGMA ASCON_AVR_A, ASCON_AVR_B, left, 1, 5, 3, 8                  /* x1: 39, 61 */

    ASCON_AVR_MOVE ldd, ASCON_AVR_SCRATCH, 3, first=4                           /* x3: 17, 10 */
    ASCON_AVR_SIGMA ASCON_AVR_B, ASCON_AVR_WORD(ASCON_AVR_HALF,26), right, 1, 2, 2, 1
    movw    ASCON_AVR_HALF, r22
    movw    ASCON_AVR_HALF + 2, r24

    ASCON_AVR_NEXT_ROUND ASCON_AVR_CONSTANT, 1b
    ret
END_FUNCTION aglar_ascon_rounds_avr

.macro ASCON_AVR_TRANSFER move
    ASCON_AVR_MOVE \move, ASCON_AVR_HALF, 0, last=3
    ASCON_AVR_MOVE \move, ASCON_AVR_A, 1
    ASCON_AVR_MOVE \move, ASCON_AVR_B, 3
.endm

/* How every function here ends, with only its saved registers on the stack. */
FUNCTION aglar_ascon_leave_avr
    ASCON_AVR_TRANSFER std
    clr     r1
    AVR_RESTORE_AND_WIPE 2
    ret
END_FUNCTION aglar_ascon_leave_avr

/* void aglar_ascon(uint32_t state[10], unsigned rounds)        22 bytes of stack */
FUNCTION aglar_ascon_avr
PUBLIC aglar_ascon
    ASCON_AVR_FIRST_CONSTANT ASCON_AVR_CONSTANT
    AVR_SAVE 2
    movw    r30, r24
    ASCON_AVR_TRANSFER ldd
    AVR_CALL aglar_ascon_rounds_avr
    AVR_JUMP aglar_ascon_leave_avr
END_FUNCTION aglar_ascon_avr

/* The next byte of the input at Y, the output at X, and the rate. */
.macro ASCON_AVR_MIX op, rate_byte
  .ifc \op, squeeze
    st      X+, \rate_byte
  .else
    ld      r22, Y+
    eor     \rate_byte, r22
    .ifnc \op, absorb
    st      X+, \rate_byte
    .endif
    .ifc \op, decrypt
    mov     \rate_byte, r22
    .endif
  .endif
.endm

.macro ASCON_AVR_BLOCK op, rate
  .irp i, 0, 1, 2, 3
    ASCON_AVR_MIX \op, (ASCON_AVR_HALF+\i)
  .endr
  .irp i, 4, 5, 6, 7
    ldd     r23, Z + \i
    ASCON_AVR_MIX \op, r23
    .ifnc \op, squeeze
    std     Z + \i, r23
    .endif
  .endr
  .if \rate == 16
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ASCON_AVR_MIX \op, ASCON_AVR_BYTE(ASCON_AVR_A,\i)
    .endr
  .endif
.endm

/* The rounds, which take the registers of the count of blocks and of the pointers. */
.macro ASCON_AVR_ROUNDS rounds
  .irp n, 24, 25, 26, 27, 28, 29
    push    \n
  .endr
    ldi     ASCON_AVR_CONSTANT, ASCON_AVR_CONSTANT_OF(\rounds)
    AVR_CALL aglar_ascon_rounds_avr
  .irp n, 29, 28, 27, 26, 25, 24
    pop     \n
  .endr
.endm

/* void name(uint32_t *state, uint8_t *out, const uint8_t *in, size_t blocks) */
.macro ASCON_AVR_LOOP name, op, rate, rounds
FUNCTION \name
    AVR_SAVE 2
    movw    r30, r24
    movw    r26, r22
    movw    r28, r20
    movw    r24, r18
    ASCON_AVR_TRANSFER ldd
1:
  .ifc \op, squeeze
    ASCON_AVR_ROUNDS \rounds
    ASCON_AVR_BLOCK \op, \rate
  .else
    ASCON_AVR_BLOCK \op, \rate
    ASCON_AVR_ROUNDS \rounds
  .endif
    sbiw    r24, 1
    breq    2f
    rjmp    1b
2:  AVR_JUMP aglar_ascon_leave_avr
END_FUNCTION \name
.endm

ASCON_AVR_LOOP aglar_ascon_aead128_absorb_avr, absorb, ASCON_AEAD_RATE, ASCON_SLIM
ASCON_AVR_LOOP aglar_ascon_aead128_encrypt_avr, encrypt, ASCON_AEAD_RATE, ASCON_SLIM
ASCON_AVR_LOOP aglar_ascon_aead128_decrypt_avr, decrypt, ASCON_AEAD_RATE, ASCON_SLIM
ASCON_AVR_LOOP aglar_ascon_hash_absorb_avr, absorb, ASCON_HASH_RATE, ASCON_BIG
ASCON_AVR_LOOP aglar_ascon_hash_squeeze_avr, squeeze, ASCON_HASH_RATE, ASCON_BIG
#endif
