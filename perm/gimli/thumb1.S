/*
 * Gimli for ARMv6-M.
 *
 *   void aglar_gimli(uint32_t state[12])          36 bytes of stack, none of it secret
 *
 * Only r0-r7 take logic operations, and a rotation needs its distance in one of them, so
 * they hold one column. It stays for as many rounds as the swaps allow, which is four:
 * columns 0 and 3 run two rounds apart from their partners 1 and 2, so half way through a
 * visit the partner's x word is already waiting. The x words wait in r8-r11, and y and z
 * in the state.
 */
#include "perm/asm.h"

#ifdef AGLAR_HAVE_THUMB1
#include "perm/gimli/constants.h"
#include "perm/target/thumb1/frame.h"

state       .req r0
x           .req r1
y           .req r2
z           .req r3
y_odd       .req r4     /* y and z between the two rounds of a pair */
z_odd       .req r5
x_out       .req r5     /* x after a pair */
by_8        .req r6
by_23       .req r7
x0          .req r8
x1          .req r9
x2          .req r10
x3          .req r11
constant    .req r12    /* of the next small swap; its low byte counts the rounds down */

/* One round of one column, with no copy: each shift doubles as one. `new_x` is x or `z`. */
.macro GIMLI_T1_BOX y, z, new_x, new_y, new_z
    rors    x, by_8
    rors    \y, by_23
    lsls    \new_z, \z, #1
    lsls    \new_y, x, #1
    orrs    \new_y, \new_z
    eors    \new_y, x
    eors    \new_y, \y
    eors    \new_z, x
    ands    x, \y
    lsls    x, x, #3
    eors    x, \y
    ands    \y, \z
    lsls    \y, \y, #2
    eors    \new_z, \y
  .ifc \new_x, x
    eors    x, \z
  .else
    eors    \z, x
  .endif
.endm

.macro GIMLI_T1_FIRST_OF_PAIR
    GIMLI_T1_BOX y, z, x, y_odd, z_odd
.endm

.macro GIMLI_T1_SECOND_OF_PAIR
    GIMLI_T1_BOX y_odd, z_odd, x_out, y, z
.endm

/* Two rounds from (x, y, z), or one from (x, y_odd, z_odd), to (x_out, y, z). */
.macro GIMLI_T1_ROUNDS count
#ifdef AGLAR_SMALL
    bl      .Lgimli_t1_rounds_\count
#else
  .if \count == 2
    GIMLI_T1_FIRST_OF_PAIR
  .endif
    GIMLI_T1_SECOND_OF_PAIR
#endif
.endm

/* Fetches a column's y and z, and runs `count` rounds on them and x. */
.macro GIMLI_T1_OPEN column, count
  .if \count == 2
    ldr     y, [state, #16 + 4 * \column]
    ldr     z, [state, #32 + 4 * \column]
  .else
    ldr     y_odd, [state, #16 + 4 * \column]
    ldr     z_odd, [state, #32 + 4 * \column]
  .endif
    GIMLI_T1_ROUNDS \count
.endm

.macro GIMLI_T1_CLOSE column
    str     y, [state, #16 + 4 * \column]
    str     z, [state, #32 + 4 * \column]
.endm

/* Trades x with the partner column. Column 1 hands its word to column 0 in a small swap,
 * so it adds the round constant. */
.macro GIMLI_T1_SWAP column, partner
  .if \column == 1
    mov     x, constant
    eors    x_out, x
    subs    x, #4
    mov     constant, x
  .endif
    mov     x, x\partner
    mov     x\partner, x_out
.endm

/* The first round, which has no round before it to pair with. */
.macro GIMLI_T1_BEGIN column
    ldr     x, [state, #4 * \column]
    GIMLI_T1_OPEN \column, 1
.endm

.macro GIMLI_T1_RESUME column, count=2
    mov     x, x\column
    GIMLI_T1_OPEN \column, \count
.endm

.macro GIMLI_T1_SUSPEND column
    mov     x\column, x_out
    GIMLI_T1_CLOSE \column
.endm

.macro GIMLI_T1_FINISH column
    str     x_out, [state, #4 * \column]
    GIMLI_T1_CLOSE \column
.endm

/* The second half of a visit: a swap, and two more rounds. */
.macro GIMLI_T1_CROSS column, partner
    GIMLI_T1_SWAP \column, \partner
    GIMLI_T1_ROUNDS 2
    GIMLI_T1_SUSPEND \column
.endm

/* The same for the last big swap, which only one round follows. */
.macro GIMLI_T1_CROSS_LAST column, partner
    GIMLI_T1_SWAP \column, \partner
#ifdef AGLAR_SMALL
    movs    y_odd, y
    movs    z_odd, z
    GIMLI_T1_ROUNDS 1
    GIMLI_T1_FINISH \column
#else
    GIMLI_T1_FIRST_OF_PAIR
    str     x, [state, #4 * \column]
    str     y_odd, [state, #16 + 4 * \column]
    str     z_odd, [state, #32 + 4 * \column]
#endif
.endm

FUNCTION aglar_gimli_thumb1
PUBLIC aglar_gimli
    THUMB1_ENTER
    movs    by_8, #8
    movs    by_23, #23
    LOAD_CONSTANT x, (GIMLI_CONSTANT + GIMLI_ROUNDS), .Lgimli_t1_constant
    mov     constant, x

    GIMLI_T1_BEGIN 0                    /* round 24 */
    GIMLI_T1_SUSPEND 0
    GIMLI_T1_BEGIN 3
    GIMLI_T1_SUSPEND 3
    GIMLI_T1_BEGIN 1                    /* rounds 24 to 22 */
    GIMLI_T1_CROSS 1, 0
    GIMLI_T1_BEGIN 2
    GIMLI_T1_CROSS 2, 3

.Lgimli_t1_loop:
    GIMLI_T1_RESUME 0                   /* rounds 23 to 20, ... 7 to 4: across a big swap */
    GIMLI_T1_CROSS 0, 2
    GIMLI_T1_RESUME 3
    GIMLI_T1_CROSS 3, 1
    GIMLI_T1_RESUME 1                   /* rounds 21 to 18, ... 5 to 2: across a small swap */
    GIMLI_T1_CROSS 1, 0
    GIMLI_T1_RESUME 2
    GIMLI_T1_CROSS 2, 3
    mov     x, constant
    lsls    x, x, #24
    beq     1f
    b       .Lgimli_t1_loop

    /* The end of the function is out of reach. */
    LITERALS .Lgimli_t1_constant, GIMLI_CONSTANT + GIMLI_ROUNDS
1:
    GIMLI_T1_RESUME 0                   /* rounds 3 to 1 */
    GIMLI_T1_CROSS_LAST 0, 2
    GIMLI_T1_RESUME 3
    GIMLI_T1_CROSS_LAST 3, 1
    GIMLI_T1_RESUME 1, 1                /* round 1 */
    GIMLI_T1_FINISH 1
    GIMLI_T1_RESUME 2, 1
    GIMLI_T1_FINISH 2
    THUMB1_RETURN

#ifdef AGLAR_SMALL
.Lgimli_t1_rounds_2:
    GIMLI_T1_FIRST_OF_PAIR
.Lgimli_t1_rounds_1:
    GIMLI_T1_SECOND_OF_PAIR
    bx      lr
#endif
END_FUNCTION aglar_gimli_thumb1

.irp name, state, x, y, z, y_odd, z_odd, x_out, by_8, by_23, x0, x1, x2, x3, constant
    .unreq  \name
.endr
#endif
