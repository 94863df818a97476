/*
 * Gimli and its bulk loop on five states; see perm/target/aarch64/five_lanes.h.
 *
 * The scalar lane has the registers of a64.h. The vector lanes have the same names after a v,
 * and two more temporaries in each column, va_j and vb_j. v28 holds the round constant,
 * and v29 the order of bytes for tbl.
 */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_A64) && defined(AGLAR_HAVE_NEON)
#include "perm/gimli/a64.h"
#include "perm/target/aarch64/five_lanes.h"

.macro FIVE_GIMLI_COLUMN j, x, y, z, u, v, a, b
    vx_\j .req v\x
    vy_\j .req v\y
    vz_\j .req v\z
    qx_\j .req q\x
    qy_\j .req q\y
    qz_\j .req q\z
    vu_\j .req v\u
    vv_\j .req v\v
    va_\j .req v\a
    vb_\j .req v\b
.endm

A64_GIMLI_NAME_REGISTERS
FIVE_GIMLI_COLUMN 0, 16, 20, 24, 0, 4, 8, 12
FIVE_GIMLI_COLUMN 1, 17, 21, 25, 1, 5, 9, 13
FIVE_GIMLI_COLUMN 2, 18, 22, 26, 2, 6, 10, 14
FIVE_GIMLI_COLUMN 3, 19, 23, 27, 3, 7, 11, 15

/* A round's five stages on column j, whose new x goes to column `to`. The scalar lane runs beside
 * the vector shifts and additions. */
.macro FIVE_GIMLI_ROTATE j, to
    shl     vv_\j\().4s, vy_\j\().4s, #9
    ror     u_\j, x_\j, #8
    ror     v_\j, y_\j, #23
.endm

.macro FIVE_GIMLI_INSERT j, to
    tbl     vu_\j\().16b, {vx_\j\().16b}, v29.16b
    sri     vv_\j\().4s, vy_\j\().4s, #23
.endm

.macro FIVE_GIMLI_LOGIC j, to
    FIVE_LOGIC orr, b_\j, u_\j, z_\j
    FIVE_LOGIC and, a_\j, u_\j, v_\j
    FIVE_XOR x_\to, z_\j, v_\j
    FIVE_XOR y_\j, u_\j, v_\j
    FIVE_LOGIC and, v_\j, v_\j, z_\j
.endm

.macro FIVE_GIMLI_SHIFT j, to
    FIVE_ADD b_\j, b_\j, b_\j
    and     x_\to, u_\j, v_\j
    shl     va_\j\().4s, va_\j\().4s, #3
    orr     y_\j, u_\j, z_\j
    FIVE_ADD z_\j, z_\j, z_\j
    eor     x_\to, z_\j, x_\to, lsl #3
    eor     y_\j, u_\j, y_\j, lsl #1
    eor     x_\to, x_\to, v_\j
    eor     y_\j, y_\j, v_\j
    and     v_\j, v_\j, z_\j
    shl     vv_\j\().4s, vv_\j\().4s, #2
    eor     z_\j, u_\j, z_\j, lsl #1
    eor     z_\j, z_\j, v_\j, lsl #2
.endm

.macro FIVE_GIMLI_SUM j, to
    FIVE_XOR z_\j, z_\j, u_\j
    FIVE_XOR y_\j, y_\j, b_\j
    FIVE_XOR x_\to, x_\to, a_\j
    FIVE_XOR z_\j, z_\j, v_\j
.endm

.macro FIVE_GIMLI_ROUND to_0, to_1, to_2, to_3
.irp stage, FIVE_GIMLI_ROTATE, FIVE_GIMLI_INSERT, FIVE_GIMLI_LOGIC, FIVE_GIMLI_SHIFT, FIVE_GIMLI_SUM
    \stage  0, \to_0
    \stage  1, \to_1
    \stage  2, \to_2
    \stage  3, \to_3
.endr
.endm

/* The subroutine that the permutation and the loop share. */
FUNCTION aglar_gimli_five_rounds_neon
    LOAD_WORD w0, (GIMLI_CONSTANT+GIMLI_ROUNDS)
1:  dup     v28.4s, w0
    FIVE_GIMLI_ROUND 1, 0, 3, 2
    eor     vx_0.16b, vx_0.16b, v28.16b
    eor     x_0, x_0, w0
    sub     w0, w0, #4
    tst     w0, #0xff
    FIVE_GIMLI_ROUND 0, 1, 2, 3
    FIVE_GIMLI_ROUND 2, 3, 0, 1
    FIVE_GIMLI_ROUND 0, 1, 2, 3
    b.ne    1b
    ret
END_FUNCTION aglar_gimli_five_rounds_neon

/* All five states, between registers and the memory of the lanes at x0. */
.macro FIVE_GIMLI_TRANSFER vector_move, scalar_move
    ldr     x1, [x0, #AGLAR_LANE_STATE + 4 * AGLAR_LANE_SIZE]
    FIVE_POINT_AT x0, AGLAR_LANE_STATE
    FIVE_WORDS \vector_move, q, 0, x_0, x_1, x_2, x_3
    FIVE_WORDS \vector_move, q, 16, y_0, y_1, y_2, y_3
    FIVE_WORDS \vector_move, q, 32, z_0, z_1, z_2, z_3
    A64_GIMLI_TRANSFER \scalar_move, x1
.endm

.macro FIVE_GIMLI_ENTER
    LOAD_ADDRESS x3, five_ror8
    FIVE_PRESERVE SAVE_PAIR
    A64_GIMLI_PRESERVE SAVE_PAIR, FIVE_SAVED, FIVE_FRAME
    ldr     q29, [x3]
    FIVE_GIMLI_TRANSFER ldr, ldp
.endm

.macro FIVE_GIMLI_LEAVE
    ldp     x0, x30, [sp]
    FIVE_GIMLI_TRANSFER str, stp
    A64_GIMLI_PRESERVE RESTORE_PAIR, FIVE_SAVED, FIVE_FRAME
    FIVE_PRESERVE RESTORE_PAIR
    CLOSE_FRAME_AND_RETURN FIVE_FRAME
.endm

/* The duplex on a block that the vector lanes have read into vu. */
.macro FIVE_GIMLI_DUPLEX op
    A64_GIMLI_BLOCK \op, x2, x1
.irp j, 0, 1, 2, 3
.ifc \op, absorb
    FIVE_XOR x_\j, x_\j, u_\j
.else
    FIVE_XOR v_\j, x_\j, u_\j
.ifc \op, encrypt
    FIVE_LOGIC orr, x_\j, v_\j, v_\j
.else
    FIVE_LOGIC orr, x_\j, u_\j, u_\j
.endif
.endif
.endr
.endm

/* void aglar_gimli_five_neon(const aglar_lane *lanes, unsigned ignored) */
FUNCTION aglar_gimli_five_neon
    OPEN_FRAME FIVE_FRAME
    FIVE_GIMLI_ENTER
    BRANCH_TO bl, aglar_gimli_five_rounds_neon
    FIVE_GIMLI_LEAVE
END_FUNCTION aglar_gimli_five_neon

/* void aglar_gimli_five_blocks_neon(const aglar_lane *lanes, size_t blocks, aglar_op op) */
FUNCTION aglar_gimli_five_blocks_neon
    OPEN_FRAME FIVE_FRAME
    FIVE_KEEP_ARGUMENTS 16
    FIVE_GIMLI_ENTER
2:  FIVE_BLOCK ldr, AGLAR_LANE_IN, 16, 0, 1, 2, 3                 /* into vu */
    FIVE_SCALAR_BLOCK x2, x1
    FIVE_BRANCH_ON_OP 3f, 4f
    FIVE_GIMLI_DUPLEX absorb
    b       6f
3:  FIVE_GIMLI_DUPLEX encrypt
    b       5f
4:  FIVE_GIMLI_DUPLEX decrypt
5:  FIVE_BLOCK str, AGLAR_LANE_OUT, 16, 4, 5, 6, 7                /* from vv */
6:  BRANCH_TO bl, aglar_gimli_five_rounds_neon
    FIVE_NEXT_BLOCK 16, 2b
    FIVE_GIMLI_LEAVE
END_FUNCTION aglar_gimli_five_blocks_neon

A64_GIMLI_RELEASE_REGISTERS
.irp j, 0, 1, 2, 3
    .unreq vx_\j
    .unreq vy_\j
    .unreq vz_\j
    .unreq qx_\j
    .unreq qy_\j
    .unreq qz_\j
    .unreq vu_\j
    .unreq vv_\j
    .unreq va_\j
    .unreq vb_\j
.endr

#endif
