/* Gimli and its bulk loops in A64 general registers; a64.h has the register map. */
#include "perm/asm.h"

#ifdef AGLAR_HAVE_A64
#include "perm/gimli/a64.h"

#define A64_GIMLI_FRAME 64

A64_GIMLI_NAME_REGISTERS

/* Rotations are instructions of their own: Cortex-A72 has one pipe for shifted operands, and the
 * four shifts of each column already fill it. */
.macro A64_GIMLI_ROTATE j
    ror     u_\j, x_\j, #8
    ror     v_\j, y_\j, #23
.endm

/* The SP-boxes of columns i and j, whose new x words go to columns to_i and to_j. */
.macro A64_GIMLI_BOXES i, j, to_i, to_j
    and     x_\to_i, u_\i, v_\i
    and     x_\to_j, u_\j, v_\j
    orr     y_\i, u_\i, z_\i
    orr     y_\j, u_\j, z_\j
    eor     x_\to_i, z_\i, x_\to_i, lsl #3
    eor     x_\to_j, z_\j, x_\to_j, lsl #3
    eor     y_\i, u_\i, y_\i, lsl #1
    eor     y_\j, u_\j, y_\j, lsl #1
    eor     x_\to_i, x_\to_i, v_\i
    eor     x_\to_j, x_\to_j, v_\j
    eor     y_\i, y_\i, v_\i
    eor     y_\j, y_\j, v_\j
    and     v_\i, v_\i, z_\i
    and     v_\j, v_\j, z_\j
    eor     z_\i, u_\i, z_\i, lsl #1
    eor     z_\j, u_\j, z_\j, lsl #1
    eor     z_\i, z_\i, v_\i, lsl #2
    eor     z_\j, z_\j, v_\j, lsl #2
.endm

/* Column j's new x goes to column to_j. */
.macro A64_GIMLI_ROUND to_0, to_1, to_2, to_3
.irp j, 0, 1, 2, 3
    A64_GIMLI_ROTATE \j
.endr
    A64_GIMLI_BOXES 0, 1, \to_0, \to_1
.if \to_0 == 1                          /* the small swap comes with the constant */
    eor     x_0, x_0, w0
    sub     w0, w0, #4
.endif
    A64_GIMLI_BOXES 2, 3, \to_2, \to_3
.endm

/* The subroutine that the permutation and the loops share. Leaves x1-x3 and the flags alone. */
FUNCTION aglar_gimli_rounds_a64
    LOAD_WORD w0, (GIMLI_CONSTANT+GIMLI_ROUNDS)
.rept GIMLI_ROUNDS / 4
    A64_GIMLI_ROUND 1, 0, 3, 2
    A64_GIMLI_ROUND 0, 1, 2, 3
    A64_GIMLI_ROUND 2, 3, 0, 1
    A64_GIMLI_ROUND 0, 1, 2, 3
.endr
    ret
END_FUNCTION aglar_gimli_rounds_a64

.macro A64_GIMLI_ENTER
    OPEN_FRAME A64_GIMLI_FRAME
    A64_GIMLI_PRESERVE SAVE_PAIR, 16, A64_GIMLI_FRAME
    A64_GIMLI_TRANSFER ldp, x0
.endm

.macro A64_GIMLI_LEAVE
    ldp     x0, x30, [sp]
    A64_GIMLI_TRANSFER stp, x0
    A64_GIMLI_PRESERVE RESTORE_PAIR, 16, A64_GIMLI_FRAME
    CLOSE_FRAME_AND_RETURN A64_GIMLI_FRAME
.endm

/* void aglar_gimli_a64(uint32_t *state, unsigned ignored) */
FUNCTION aglar_gimli_a64
    A64_GIMLI_ENTER
    BRANCH_TO bl, aglar_gimli_rounds_a64
    A64_GIMLI_LEAVE
END_FUNCTION aglar_gimli_a64

/* void aglar_gimli_<op>_a64(uint32_t *state, uint8_t *out, const uint8_t *in, size_t blocks) */
.macro A64_GIMLI_LOOP op
FUNCTION aglar_gimli_\op\()_a64
    A64_GIMLI_ENTER
1:  A64_GIMLI_BLOCK \op, x2, x1
    add     x2, x2, #16
    add     x1, x1, #16
    subs    x3, x3, #1
    BRANCH_TO bl, aglar_gimli_rounds_a64
    b.ne    1b
    A64_GIMLI_LEAVE
END_FUNCTION aglar_gimli_\op\()_a64
.endm

#ifdef AGLAR_HAVE_A64_LOOPS
A64_GIMLI_LOOP absorb
A64_GIMLI_LOOP encrypt
A64_GIMLI_LOOP decrypt
#endif

A64_GIMLI_RELEASE_REGISTERS

#endif
