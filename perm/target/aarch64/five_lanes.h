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
 * Rotations by a byte use tbl. Against a shift and an insert, that costs Cortex-A72 about a tenth
 * and gains later cores as much.
 *
 * x14-x17 point into the vector lanes' memory. v14 and v15 serve the transposition.
 */
#ifndef AGLAR_PERM_TARGET_AARCH64_FIVE_LANES_H
#define AGLAR_PERM_TARGET_AARCH64_FIVE_LANES_H

/* The frame, after the address of the lanes and the return address. */
#define FIVE_OFFSET 16 /* of the block at hand */
#define FIVE_END 24
#define FIVE_OP 32
#define FIVE_SPARE 48 /* 16 bytes for the permutation */
#define FIVE_SAVED_VECTORS 64
#define FIVE_SAVED 128
#define FIVE_FRAME 208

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
    ldr     x15, [\lanes, #\field + AGLAR_LANE_SIZE]
    ldr     x16, [\lanes, #\field + 2 * AGLAR_LANE_SIZE]
    ldr     x17, [\lanes, #\field + 3 * AGLAR_LANE_SIZE]
.endm

/* Puts a bulk loop's arguments (lanes, blocks, op) in the frame. */
.macro FIVE_KEEP_ARGUMENTS rate
    mov     x3, #\rate
    mul     x1, x1, x3
    str     w2, [sp, #FIVE_OP]
    stp     xzr, x1, [sp, #FIVE_OFFSET]
.endm

/* The scalar lane's pointers to the block at hand. */
.macro FIVE_SCALAR_BLOCK in, out
    ldr     x14, [sp]
    ldr     x15, [sp, #FIVE_OFFSET]
    ldp     \out, \in, [x14, #AGLAR_LANE_OUT + 4 * AGLAR_LANE_SIZE]
    add     \in, \in, x15
    add     \out, \out, x15
.endm

/* Goes on to the next instruction if the operation is to absorb. */
.macro FIVE_BRANCH_ON_OP encrypt, decrypt
    ldr     w14, [sp, #FIVE_OP]
    tbnz    w14, #0, \encrypt
    tbnz    w14, #1, \decrypt
.endm

.macro FIVE_NEXT_BLOCK rate, loop
    ldp     x14, x15, [sp, #FIVE_OFFSET]
    add     x14, x14, #\rate
    cmp     x14, x15
    str     x14, [sp, #FIVE_OFFSET]
    b.ne    \loop
.endm

/* From here on, a vector register goes by its number, or by the name of its scalar twin. */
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
    trn1    v14.4s, v\a\().4s, v\b\().4s
    trn2    v15.4s, v\a\().4s, v\b\().4s
    trn1    v\a\().4s, v\c\().4s, v\d\().4s
    trn2    v\b\().4s, v\c\().4s, v\d\().4s
    trn2    v\c\().2d, v14.2d, v\a\().2d
    trn1    v\a\().2d, v14.2d, v\a\().2d
    trn2    v\d\().2d, v15.2d, v\b\().2d
    trn1    v\b\().2d, v15.2d, v\b\().2d
.endm

/* `ldr` or `str` of four words (size q) or two (d) at an offset in each vector lane, a word in
 * each register. Storing spoils the registers. */
.macro FIVE_WORDS move, size, at, a, b, c, d
.ifc \move, str
    FIVE_TRANSPOSE \a, \b, \c, \d
.endif
    \move   \size\a, [x14, \at]
    \move   \size\b, [x15, \at]
    \move   \size\c, [x16, \at]
    \move   \size\d, [x17, \at]
.ifc \move, ldr
    FIVE_TRANSPOSE \a, \b, \c, \d
.endif
.endm

/* `ldr` or `str` of the block at hand. Its first four words are in a to d, the rest in v4-v7. */
.macro FIVE_BLOCK move, field, rate, a, b, c, d
    ldr     x17, [sp]
    ldr     x30, [sp, #FIVE_OFFSET]
    FIVE_POINT_AT x17, \field
    FIVE_WORDS \move, q, x30, \a, \b, \c, \d
.if \rate > 16
    add     x30, x30, #16
.endif
.if \rate == 24
    FIVE_WORDS \move, d, x30, 4, 5, 6, 7
.elseif \rate == 32
    FIVE_WORDS \move, q, x30, 4, 5, 6, 7
.endif
.endm
/* clang-format on */

#endif
