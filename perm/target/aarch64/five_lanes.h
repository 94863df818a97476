/*
 * What the five-lane assembly of both permutations shares: the frame, and moving words between
 * memory and lanes. Assembly only.
 *
 * Lanes 0 to 3 are in NEON registers. Lane 4 is in general registers, whose pipes would otherwise
 * idle. The two kinds of instruction alternate, which no compiler does for an in-order core.
 *
 * A spare lane repeats a busy one, and may work in place. So the order is always: the vector
 * lanes read, the scalar lane reads and writes, the vector lanes write.
 *
 * x14-x17 point into the vector lanes' memory. v14 and v15 serve the transposition.
 */
#ifndef AGLAR_PERM_TARGET_AARCH64_FIVE_LANES_H
#define AGLAR_PERM_TARGET_AARCH64_FIVE_LANES_H

/* An aglar_lane. */
#define FIVE_LANE_SIZE 24
#define FIVE_LANE_STATE 0
#define FIVE_LANE_OUT 8
#define FIVE_LANE_IN 16

/* The frame, after the address of the lanes and the return address. */
#define FIVE_BLOCKS 16
#define FIVE_OP 24
#define FIVE_VECTOR_IN 32
#define FIVE_VECTOR_OUT 64
#define FIVE_SCALAR_IN_OUT 96
#define FIVE_SPARE 112 /* 16 bytes for the permutation */
#define FIVE_SAVED_VECTORS 128
#define FIVE_SAVED 192
#define FIVE_FRAME 272

/* clang-format off */
/* For tbl: each word rotated to the right by 8, and by 24. */
CONSTANTS five_ror8
    .long   0x00030201, 0x04070605, 0x080b0a09, 0x0c0f0e0d
CONSTANTS five_ror24
    .long   0x02010003, 0x06050407, 0x0a09080b, 0x0e0d0c0f

/* SAVE_PAIR or RESTORE_PAIR for the callee-saved vector registers. */
.macro FIVE_PRESERVE action
    \action d8, d9, (FIVE_SAVED_VECTORS), FIVE_FRAME
    \action d10, d11, (FIVE_SAVED_VECTORS+16), FIVE_FRAME
    \action d12, d13, (FIVE_SAVED_VECTORS+32), FIVE_FRAME
    \action d14, d15, (FIVE_SAVED_VECTORS+48), FIVE_FRAME
.endm

/* Points x14-x17 at one field's memory. */
.macro FIVE_POINT_AT lanes, field
    ldr     x14, [\lanes, #\field]
    ldr     x15, [\lanes, #\field + FIVE_LANE_SIZE]
    ldr     x16, [\lanes, #\field + 2 * FIVE_LANE_SIZE]
    ldr     x17, [\lanes, #\field + 3 * FIVE_LANE_SIZE]
.endm

/* `ldp` or `stp` of x14-x17, at FIVE_VECTOR_IN or FIVE_VECTOR_OUT. */
.macro FIVE_POINTERS move, at
    \move   x14, x15, [sp, #\at]
    \move   x16, x17, [sp, #\at + 16]
.endm

/* Puts a bulk loop's arguments (lanes, blocks, op) in the frame. */
.macro FIVE_KEEP_ARGUMENTS
    stp     x1, x2, [sp, #FIVE_BLOCKS]
    ldp     x2, x1, [x0, #FIVE_LANE_OUT + 4 * FIVE_LANE_SIZE]
    FIVE_POINT_AT x0, FIVE_LANE_IN
    stp     x1, x2, [sp, #FIVE_SCALAR_IN_OUT]
    FIVE_POINTERS stp, FIVE_VECTOR_IN
    FIVE_POINT_AT x0, FIVE_LANE_OUT
    FIVE_POINTERS stp, FIVE_VECTOR_OUT
.endm

/* Gives the scalar lane's pointers to this block, and moves those in the frame to the next. */
.macro FIVE_SCALAR_BLOCK in, out, rate
    ldp     \in, \out, [sp, #FIVE_SCALAR_IN_OUT]
    add     x14, \in, #\rate
    add     x15, \out, #\rate
    stp     x14, x15, [sp, #FIVE_SCALAR_IN_OUT]
.endm

/* Goes on to the next instruction if the operation is to absorb. */
.macro FIVE_BRANCH_ON_OP encrypt, decrypt
    ldr     w14, [sp, #FIVE_OP]
    tbnz    w14, #0, \encrypt
    tbnz    w14, #1, \decrypt
.endm

.macro FIVE_NEXT_BLOCK loop
    ldr     x14, [sp, #FIVE_BLOCKS]
    sub     x14, x14, #1
    str     x14, [sp, #FIVE_BLOCKS]
    cbnz    x14, \loop
.endm

/* These take vector registers by the names of their scalar twins. */
.macro FIVE_LOGIC instruction, to, a, b
    \instruction v\to\().16b, v\a\().16b, v\b\().16b
.endm

.macro FIVE_XOR to, a, b
    FIVE_LOGIC eor, \to, \a, \b
.endm

.macro FIVE_ADD to, a, b
    add     v\to\().4s, v\a\().4s, v\b\().4s
.endm

.macro FIVE_TRANSPOSE a, b, c, d
    trn1    v14.4s, \a\().4s, \b\().4s
    trn2    v15.4s, \a\().4s, \b\().4s
    trn1    \a\().4s, \c\().4s, \d\().4s
    trn2    \b\().4s, \c\().4s, \d\().4s
    trn2    \c\().2d, v14.2d, \a\().2d
    trn2    \d\().2d, v15.2d, \b\().2d
    trn1    \a\().2d, v14.2d, \a\().2d
    trn1    \b\().2d, v15.2d, \b\().2d
.endm

.macro FIVE_ROWS move, bytes, a, b, c, d
    \move   {\a\().\bytes\()b}, [x14], #\bytes
    \move   {\b\().\bytes\()b}, [x15], #\bytes
    \move   {\c\().\bytes\()b}, [x16], #\bytes
    \move   {\d\().\bytes\()b}, [x17], #\bytes
.endm

/* `ld1` or `st1` of the next 16 or 8 bytes of each vector lane, a word in each register.
 * Storing spoils the registers. */
.macro FIVE_WORDS move, bytes, a, b, c, d
.ifc \move, st1
    FIVE_TRANSPOSE \a, \b, \c, \d
.endif
    FIVE_ROWS \move, \bytes, \a, \b, \c, \d
.ifc \move, ld1
    FIVE_TRANSPOSE \a, \b, \c, \d
.endif
.endm

/* `ld1` or `st1` of a block, whose first four words are in a to d and the rest in e to h. */
.macro FIVE_BLOCK move, at, rate, a, b, c, d, e, f, g, h
    FIVE_POINTERS ldp, \at
    FIVE_WORDS \move, 16, \a, \b, \c, \d
.if \rate == 24
    FIVE_WORDS \move, 8, \e, \f, \g, \h
.elseif \rate == 32
    FIVE_WORDS \move, 16, \e, \f, \g, \h
.endif
    FIVE_POINTERS stp, \at
.endm
/* clang-format on */

#endif
