/* SPARKLE and its bulk loops on five states; neon_steps.h has the steps and the register map. */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_A64) && defined(AGLAR_HAVE_NEON)
#include "perm/sparkle/neon_steps.h"

/* All five states, between registers and the memory of the lanes at x30. */
.macro FIVE_SPARKLE_TRANSFER vector_move, scalar_move, half
    FIVE_POINT_AT x30, AGLAR_LANE_STATE
    ldr     x30, [x30, #AGLAR_LANE_STATE + 4 * AGLAR_LANE_SIZE]
    FIVE_WORDS \vector_move, q, 0, x_l0, y_l0, x_l1, y_l1
.if \half == 2
    FIVE_WORDS \vector_move, q, 16, x_r0, y_r0, x_r1, y_r1
.elseif \half == 3
    FIVE_WORDS \vector_move, q, 16, x_l2, y_l2, x_r0, y_r0
    FIVE_WORDS \vector_move, q, 32, x_r1, y_r1, x_r2, y_r2
.else
    FIVE_WORDS \vector_move, q, 16, x_l2, y_l2, x_l3, y_l3
    FIVE_WORDS \vector_move, q, 32, x_r0, y_r0, x_r1, y_r1
    FIVE_WORDS \vector_move, q, 48, x_r2, y_r2, x_r3, y_r3
.endif
    A64_SPARKLE_TRANSFER \scalar_move, \half, x30
.endm

/* Takes the lanes in x0, and the count of steps in w1. */
.macro FIVE_SPARKLE_ENTER half
    LOAD_ADDRESS x2, a64_sparkle_rcon
    mov     x30, x0
    FIVE_PRESERVE SAVE_PAIR
    A64_SPARKLE_PRESERVE SAVE_PAIR, \half, FIVE_SAVED, FIVE_FRAME
    stp     x1, x2, [sp, #FIVE_SPARE]
    A64_SPARKLE_LOAD_CONSTANTS \half, x2
    FIVE_SPARKLE_TRANSFER ldr, ldp, \half
.endm

.macro FIVE_SPARKLE_LEAVE half
    ldr     x30, [sp]
    FIVE_SPARKLE_TRANSFER str, stp, \half
    ldr     x30, [sp, #8]
    A64_SPARKLE_PRESERVE RESTORE_PAIR, \half, FIVE_SAVED, FIVE_FRAME
    FIVE_PRESERVE RESTORE_PAIR
    CLOSE_FRAME_AND_RETURN FIVE_FRAME
.endm

/* void aglar_sparkle<bits>_five_neon(const aglar_lane *lanes, unsigned steps) */
.macro FIVE_SPARKLE_PERMUTATION bits, half
FUNCTION aglar_sparkle\bits\()_five_neon
    cbnz    w1, 1f
    ret
1:  OPEN_FRAME FIVE_FRAME
    FIVE_SPARKLE_ENTER \half
    FIVE_SPARKLE_STEPS \half
    FIVE_SPARKLE_LEAVE \half
END_FUNCTION aglar_sparkle\bits\()_five_neon
.endm

/* Word i of the vector lanes' block is in v<i>, and its output goes to vout<i>. Words 4 to 7 are
 * always in the rate's right half, whose input is not needed once it has given its output. */
    vout0 .req v8
    vout1 .req v9
    vout2 .req v10
    vout3 .req v11
    vout4 .req v4
    vout5 .req v5
    vout6 .req v6
    vout7 .req v7

/* A64_BEETLE_WORDS in the vector lanes, with v15 as the temporary. */
.macro FIVE_BEETLE_WORDS op, i, j, left, right, left_capacity, right_capacity
.ifc \op, decrypt
    FIVE_XOR out\i, \i, \left
    FIVE_XOR \left, \left, \j
    FIVE_XOR out\j, \j, \right
    FIVE_XOR 15, out\i, \right
    FIVE_XOR \right, \left, \right_capacity
    FIVE_XOR \left, 15, \left_capacity
.else
    FIVE_XOR out\j, \j, \right
    FIVE_XOR \right, \right, \left_capacity
    FIVE_XOR 15, out\j, \left
.ifc \op, encrypt
    FIVE_XOR out\i, \i, \left
.endif
    FIVE_XOR \left, \right, \i
    FIVE_XOR \right, 15, \right_capacity
.endif
.endm

.macro FIVE_BEETLE name, op
    A64_LAYOUT_\name FIVE_BEETLE_WORDS, \op
    A64_LAYOUT_\name A64_BEETLE_WORDS, \op
.endm

.macro FIVE_BEETLE_BLOCK name, rate
    FIVE_BRANCH_ON_OP 3f, 4f
    FIVE_BEETLE \name, absorb
    b       6f
3:  FIVE_BEETLE \name, encrypt
    b       5f
4:  FIVE_BEETLE \name, decrypt
5:  FIVE_BLOCK str, AGLAR_LANE_OUT, \rate, 8, 9, 10, 11
6:
.endm

/* A64_ESCH_BLOCK in all five lanes. */
.macro FIVE_ESCH_BLOCK half
    FIVE_XOR t_l0, 0, 2
    FIVE_XOR t_l1, 1, 3
    shl     vt_r0.4s, vt_l0.4s, #16
    shl     vt_r1.4s, vt_l1.4s, #16
    FIVE_XOR x_l0, x_l0, 0
    FIVE_XOR y_l0, y_l0, 1
    FIVE_XOR x_l1, x_l1, 2
    FIVE_XOR y_l1, y_l1, 3
    FIVE_XOR t_l0, t_l0, t_r0
    FIVE_XOR t_l1, t_l1, t_r1
    rev32   vt_l0.8h, vt_l0.8h
    rev32   vt_l1.8h, vt_l1.8h
    A64_ESCH_BLOCK \half
.irp j, 0, 1, 2, 3
.if \j < \half
    FIVE_NEW_LEFT l\j, x_l\j, y_l\j
.endif
.endr
.endm

/* void aglar_<name>_five_blocks_neon(const aglar_lane *lanes, size_t blocks, aglar_op op) */
.macro FIVE_SPARKLE_LOOP mode, name, half, slim, rate
FUNCTION aglar_\name\()_five_blocks_neon
    OPEN_FRAME FIVE_FRAME
    FIVE_KEEP_ARGUMENTS \rate
    mov     w1, #\slim
    FIVE_SPARKLE_ENTER \half
2:  FIVE_BLOCK ldr, AGLAR_LANE_IN, \rate, 0, 1, 2, 3
    FIVE_SCALAR_BLOCK in, out
.ifc \mode, esch
    FIVE_ESCH_BLOCK \half
.else
    FIVE_BEETLE_BLOCK \name, \rate
.endif
    FIVE_SPARKLE_STEPS \half
    FIVE_NEXT_BLOCK \rate, 2b
    FIVE_SPARKLE_LEAVE \half
END_FUNCTION aglar_\name\()_five_blocks_neon
.endm

FIVE_SPARKLE_NAME_REGISTERS 2
FIVE_SPARKLE_PERMUTATION 256, 2
FIVE_SPARKLE_LOOP beetle, schwaemm128_128, 2, SPARKLE256_SLIM, 16
FIVE_SPARKLE_RELEASE_REGISTERS

FIVE_SPARKLE_NAME_REGISTERS 3
FIVE_SPARKLE_PERMUTATION 384, 3
FIVE_SPARKLE_LOOP beetle, schwaemm192_192, 3, SPARKLE384_SLIM, 24
FIVE_SPARKLE_LOOP beetle, schwaemm256_128, 3, SPARKLE384_SLIM, 32
FIVE_SPARKLE_LOOP esch, esch256, 3, SPARKLE384_SLIM, 16
FIVE_SPARKLE_RELEASE_REGISTERS

FIVE_SPARKLE_NAME_REGISTERS 4
FIVE_SPARKLE_PERMUTATION 512, 4
FIVE_SPARKLE_LOOP beetle, schwaemm256_256, 4, SPARKLE512_SLIM, 32
FIVE_SPARKLE_LOOP esch, esch384, 4, SPARKLE512_SLIM, 16
FIVE_SPARKLE_RELEASE_REGISTERS

.irp i, 0, 1, 2, 3, 4, 5, 6, 7
    .unreq vout\i
.endr

#endif
