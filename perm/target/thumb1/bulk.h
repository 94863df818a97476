/*
 * The frame of a bulk loop on ARMv6-M: 24 bytes of stack, none of it secret.
 *
 * The core faults on an unaligned word, so C must move data byte by byte. These loops test
 * the pointers, and move words when they can. Secrets stay in r0-r3, which no callee saves.
 */
#ifndef AGLAR_PERM_TARGET_THUMB1_BULK_H
#define AGLAR_PERM_TARGET_THUMB1_BULK_H

#define THUMB1_STATE r4
#define THUMB1_OUT r5
#define THUMB1_IN r6
#define THUMB1_BLOCKS r7

/* clang-format off */
/* Moves the data pointers on. `op` is absorb, encrypt or decrypt. */
.macro THUMB1_ADVANCE op, bytes
    adds    THUMB1_IN, #\bytes
  .ifnc \op, absorb
    adds    THUMB1_OUT, #\bytes
  .endif
.endm

/* Runs `mix op, b, 0, arguments` on each of `count` bytes, and moves the data pointers on. */
.macro THUMB1_EACH_BYTE count, mix, op, arguments:vararg
    movs    r0, #\count
    adds    r0, THUMB1_STATE
    mov     r12, r0
9:  \mix    \op, b, 0, \arguments
    THUMB1_ADVANCE \op, 1
    adds    THUMB1_STATE, #1
    cmp     THUMB1_STATE, r12
    bne     9b
    subs    THUMB1_STATE, #\count
.endm

/* `block op, aligned, arguments` must mix in one block, and move the data pointers past it. */
.macro THUMB1_BULK algorithm, op, permutation, steps, block, arguments:vararg
FUNCTION aglar_\algorithm\()_\op\()_thumb1
    push    {r3-r7, lr}
    movs    THUMB1_STATE, r0
    movs    THUMB1_OUT, r1
    movs    THUMB1_IN, r2
    movs    THUMB1_BLOCKS, r3
  .ifnc \op, absorb
    orrs    r2, r1
  .endif
    lsls    r2, r2, #30
    bne     2f
1:  THUMB1_BULK_LOOP 1b, \permutation, \steps, \block, \op, 1, \arguments
2:  THUMB1_BULK_LOOP 2b, \permutation, \steps, \block, \op, 0, \arguments
END_FUNCTION aglar_\algorithm\()_\op\()_thumb1
.endm

.macro THUMB1_BULK_LOOP start, permutation, steps, block, arguments:vararg
    \block  \arguments
    movs    r0, THUMB1_STATE
    movs    r1, #\steps
    bl      aglar_\permutation\()_thumb1
    subs    THUMB1_BLOCKS, #1
    bne     \start
    pop     {r3-r7, pc}
.endm
/* clang-format on */

#endif
