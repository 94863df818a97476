/*
 * The registers and the stack frame that all RV32 assembly shares.
 *
 * A function that C calls makes one frame, and holds the state in registers until it returns.
 * The routines that it calls share that frame and those registers, and come in two levels:
 *
 *   through ra      a mode's "blocks" and "part"; see perm/target/rv32/sponge.h
 *   through LINK    a permutation's rounds, which may change ra; and those of bytes.S
 *
 * The second kind are called by JAL: unless the linker relaxes it, GNU as makes `call LINK, name`
 * change t1, which holds state. Any routine may change TA to TD. None touches gp or tp, or anything
 * below sp.
 */
#ifndef AGLAR_PERM_TARGET_RV32_FRAME_H
#define AGLAR_PERM_TARGET_RV32_FRAME_H

#define TA a0
#define TB a1
#define TC s0
#define TD s1
#define LINK t0
#define IN s2
#define OUT s3
#define LEFT s4    /* bytes to go; signed, since no object is larger than PTRDIFF_MAX */
#define OP s5      /* a cipher's aglar_op, less one: absorbing is negative, and encrypting zero */
#define PADDING s5 /* the byte that follows a hash's input */

/* A primitive has the rest: a2 to a7, t1 to t6 and s6 to s11. */
#define RV32_MODE_SAVED ra, TC, TD, IN, OUT, LEFT, OP

/* Offsets from sp. Only the buffer ever holds a secret. */
#define RV32_BUFFER 0 /* a block or a key, aligned; then room for a padding byte */
#define RV32_BLOCKS_RETURN 36
#define RV32_STATE 40 /* the arguments that have to wait */
#define RV32_MESSAGE 40
#define RV32_TAG 44
#define RV32_OP 48
#define RV32_IS_XOF 40
#define RV32_OUT_LEN 44
#define RV32_STEPS 44
#define RV32_ROUNDS_ROOM 52 /* five words, for a permutation's rounds */
#define RV32_SAVED 72
#define RV32_FRAME_SIZE 128

/* clang-format off */

/* LW or SW for each register, at rising addresses. */
.macro RV32_WORDS operation, offset, base, registers:vararg
    .set    .Lrv32_offset, \offset
    .irp register, \registers
    \operation \register, .Lrv32_offset(\base)
    .set    .Lrv32_offset, .Lrv32_offset + 4
    .endr
.endm

.macro RV32_ENTER saved:vararg
    addi    sp, sp, -RV32_FRAME_SIZE
    RV32_WORDS sw, RV32_SAVED, sp, \saved
.endm

.macro RV32_RETURN saved:vararg
    RV32_WORDS lw, RV32_SAVED, sp, \saved
    addi    sp, sp, RV32_FRAME_SIZE
    ret
.endm

/* Zeroes the start of the buffer. */
.macro RV32_CLEAR size
    .set    .Lrv32_offset, RV32_BUFFER
    .rept   (\size) / 4
    sw      zero, .Lrv32_offset(sp)
    .set    .Lrv32_offset, .Lrv32_offset + 4
    .endr
.endm

/* to = ror(from, bits). They are different registers, and `from` is lost. */
.macro RV32_ROTATE to, from, bits
#ifdef AGLAR_RV32_ROTATES
    rori    \to, \from, \bits
#else
    srli    \to, \from, \bits
    slli    \from, \from, 32 - \bits
    or      \to, \to, \from
#endif
.endm

/* to = from + ror(word, bits), or the same with XOR. */
.macro RV32_WITH_ROTATED operation, to, from, word, bits, spare
#ifdef AGLAR_RV32_ROTATES
    rori    \spare, \word, \bits
    \operation \to, \from, \spare
#else
    srli    \spare, \word, \bits
    \operation \to, \from, \spare
    slli    \spare, \word, 32 - \bits
    \operation \to, \to, \spare
#endif
.endm
/* clang-format on */

#endif
