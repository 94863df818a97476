/*
 * Ascon and its bulk loops on two states, for ARMv7-A. Word i of the lanes is q(8 + i), so each
 * lane has its own d registers, and nothing is transposed.
 *
 *   q8-q12   the states           r0      the lanes                r4, r5  their input
 *   q13-q15  a, b and c           r1      blocks or rounds left    r6, r7  their output
 *   q0-q3    scratch              r2, r3  the round constant       r8      the operation
 */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_ARMV7A) && defined(AGLAR_HAVE_NEON)
#include "perm/ascon/ascon.h"

    .fpu    neon

/* to = word ^ two rotations of it, in three stages that several words go through together. */
.macro TWO_ASCON_SHIFT to, word, scratch, first, second
    vshl.u64 \to, \word, #64 - \first
    vshl.u64 \scratch, \word, #64 - \second
.endm

.macro TWO_ASCON_INSERT to, word, scratch, first, second
    vsri.64 \to, \word, #\first
    vsri.64 \scratch, \word, #\second
.endm

.macro TWO_ASCON_SUM to, word, scratch, first, second
    veor    \scratch, \scratch, \word
.endm

/* The subroutine that the permutation and the loops share: the rounds from r2's to the last. */
FUNCTION aglar_ascon_two_rounds_neon
    movs    r3, #0
1:  vmov    d0, r2, r3
    subs    r2, #0x0f
    veor    q14, q8, q12                /* b = x0 ^ x4 */
    veor    q15, q11, q12               /* c = x3 ^ x4 */
    vorn    q12, q11, q12
    veor    d20, d20, d0
    veor    d21, d21, d0
    veor    q11, q11, q9
    vorr    q8, q8, q15
    veor    q13, q9, q10                /* a = x1 ^ x2 */
    vbic    q10, q10, q9
    vbic    q9, q9, q14
    vorr    q11, q11, q13
    veor    q12, q12, q13               /* new word 2 */
    veor    q10, q10, q14
    veor    q15, q15, q9                /* new word 4 */
    veor    q11, q11, q14               /* new word 1 */
    veor    q13, q13, q8                /* new word 3 */
    veor    q14, q10, q15               /* new word 0 */

.irp stage, TWO_ASCON_SHIFT, TWO_ASCON_INSERT, TWO_ASCON_SUM
    \stage  q10, q12, q0, 1, 6
    \stage  q9, q11, q1, 39, 61
    \stage  q8, q14, q2, 19, 28
.endr
    veor    q10, q10, q0
    veor    q9, q9, q1
.irp stage, TWO_ASCON_SHIFT, TWO_ASCON_INSERT, TWO_ASCON_SUM
    \stage  q12, q15, q3, 7, 41
    \stage  q11, q13, q0, 10, 17
.endr
    veor    q8, q8, q2
    veor    q12, q12, q3
    veor    q11, q11, q0
    cmp     r2, #0x3c
    bhi     1b
    bx      lr
END_FUNCTION aglar_ascon_two_rounds_neon

.macro TWO_ASCON_POINT_AT first, second, field
    ldr     \first, [r0, #\field]
    ldr     \second, [r0, #\field + AGLAR_LANE_SIZE]
.endm

.macro TWO_ASCON_STATE move, pointer, words:vararg
    .set    .Ltwo_ascon_at, 0
.irp word, \words
    \move   \word, [\pointer, #.Ltwo_ascon_at]
    .set    .Ltwo_ascon_at, .Ltwo_ascon_at + 8
.endr
.endm

.macro TWO_ASCON_TRANSFER move
    TWO_ASCON_POINT_AT r2, r3, AGLAR_LANE_STATE
    TWO_ASCON_STATE \move, r2, d16, d18, d20, d22, d24
    TWO_ASCON_STATE \move, r3, d17, d19, d21, d23, d25
.endm

/* Runs the rounds from that constant on, then goes to `loop` unless the block was the last. */
.macro TWO_ASCON_END_BLOCK constant, loop
    movs    r2, #\constant
    bl      aglar_ascon_two_rounds_neon
    subs    r1, #1
    bne     \loop
.endm

/* void aglar_ascon_two_neon(const aglar_lane *lanes, unsigned rounds) */
FUNCTION aglar_ascon_two_neon
    push    {r4, lr}
    TWO_ASCON_TRANSFER vldr
    cbz     r1, 2f
1:  adds    r2, r1, #3                  /* the constant's high digit; the low is its complement */
    and     r2, r2, #15
    add     r2, r2, r2, lsl #4
    eor     r2, r2, #15
    bl      aglar_ascon_two_rounds_neon
    subs    r1, #1
    cmp     r1, #ASCON_BIG              /* a round before the last twelve runs alone */
    bhs     1b
2:  TWO_ASCON_TRANSFER vstr
    pop     {r4, pc}
END_FUNCTION aglar_ascon_two_neon

/* void aglar_ascon_aead128_two_blocks_neon(const aglar_lane *lanes, size_t blocks, aglar_op op) */
FUNCTION aglar_ascon_aead128_two_blocks_neon
    push    {r4-r8, lr}
    mov     r8, r2
    TWO_ASCON_POINT_AT r4, r5, AGLAR_LANE_IN
    TWO_ASCON_POINT_AT r6, r7, AGLAR_LANE_OUT
    TWO_ASCON_TRANSFER vldr
1:  vld1.8  {d0}, [r4]!
    vld1.8  {d1}, [r5]!
    vld1.8  {d2}, [r4]!
    vld1.8  {d3}, [r5]!
    veor    q8, q8, q0
    veor    q9, q9, q1
    cmp     r8, #1
    blo     2f                          /* absorbing */
    vst1.8  {d16}, [r6]!
    vst1.8  {d17}, [r7]!
    vst1.8  {d18}, [r6]!
    vst1.8  {d19}, [r7]!
    beq     2f                          /* encrypting */
    vmov    q8, q0
    vmov    q9, q1
2:  TWO_ASCON_END_BLOCK 0xb4, 1b
    TWO_ASCON_TRANSFER vstr
    pop     {r4-r8, pc}
END_FUNCTION aglar_ascon_aead128_two_blocks_neon

/* void aglar_ascon_hash_two_blocks_neon(const aglar_lane *lanes, size_t blocks, aglar_op absorb) */
FUNCTION aglar_ascon_hash_two_blocks_neon
    push    {r4-r6, lr}
    TWO_ASCON_POINT_AT r4, r5, AGLAR_LANE_IN
    TWO_ASCON_TRANSFER vldr
1:  vld1.8  {d0}, [r4]!
    vld1.8  {d1}, [r5]!
    veor    q8, q8, q0
    TWO_ASCON_END_BLOCK 0xf0, 1b
    TWO_ASCON_TRANSFER vstr
    pop     {r4-r6, pc}
END_FUNCTION aglar_ascon_hash_two_blocks_neon

#endif
