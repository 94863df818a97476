/*
 * SPARKLE512 for ARMv6-M, which has no room for it in the registers.
 *
 *   void aglar_sparkle512(uint32_t state[16], unsigned steps)     36 bytes of stack, no secret
 *
 * A step takes each left branch together with the right branch that it feeds, in the order
 * 0, 3, 2, 1: each result then belongs where the next left branch comes from, and the last
 * stays in registers for the next step. The sums are known only at the end, so a left branch
 * takes them as it is next fetched.
 */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_THUMB1) && defined(AGLAR_TUNED_SPARKLE) && !defined(AGLAR_SMALL)
#include "perm/sparkle/constants.h"
#include "perm/sparkle/thumb1.h"
#include "perm/target/thumb1/frame.h"

state   .req r0
x0      .req r1         /* the left branch at work */
y0      .req r2
x1      .req r3         /* its right branch */
y1      .req r4
rcon0   .req r5         /* their constants; in between, scratch */
rcon1   .req r6
scratch .req r7
sum_x   .req r8
sum_y   .req r9
owed_x  .req r10        /* what the left words in memory have yet to take */
owed_y  .req r11
step    .req r12
steps   .req lr

/* Fetches a left branch, and leaves the last pair's result in its place. */
.macro SPARKLE_T1_NEXT_LEFT branch
    mov     sum_x, x0
    mov     sum_y, y0
    ldr     x0, [state, #8 * \branch]
    ldr     y0, [state, #8 * \branch + 4]
    str     x1, [state, #8 * \branch]
    str     y1, [state, #8 * \branch + 4]
    mov     x1, owed_x
    mov     y1, owed_y
    eors    x0, x1
    eors    y0, y1
.endm

.macro SPARKLE_T1_WIDE_PAIR branch, left_rcon, right_rcon
    ldr     rcon0, =\left_rcon
    ldr     rcon1, =\right_rcon
    SPARKLE_T1_PAIR state, (32+8*\branch)
  .if \branch != 0
    SPARKLE_T1_ADD_TO_SUMS
  .endif
.endm

FUNCTION aglar_sparkle512_thumb1
PUBLIC aglar_sparkle512
    THUMB1_ENTER
    mov     steps, r1
    ldr     x0, [state]
    ldr     y0, [state, #4]
    movs    rcon0, #0
    movs    rcon1, #0
    movs    x1, #0
    b       2f

1:  mov     step, x1
    mov     owed_x, rcon0
    mov     owed_y, rcon1
    SPARKLE_T1_STEP_RCON y0, x1, scratch, 4f
    SPARKLE_T1_WIDE_PAIR 0, SPARKLE_RCON0, SPARKLE_RCON4
    SPARKLE_T1_NEXT_LEFT 3
    SPARKLE_T1_WIDE_PAIR 3, SPARKLE_RCON3, SPARKLE_RCON7
    SPARKLE_T1_NEXT_LEFT 2
    SPARKLE_T1_WIDE_PAIR 2, SPARKLE_RCON2, SPARKLE_RCON6
    SPARKLE_T1_NEXT_LEFT 1
    mov     y1, step
    eors    y0, y1
    SPARKLE_T1_WIDE_PAIR 1, SPARKLE_RCON1, SPARKLE_RCON5

    movs    rcon0, y0
    movs    rcon1, x0
    SPARKLE_T1_ELL rcon0, scratch, x0   /* the pair left 16 in scratch */
    SPARKLE_T1_ELL rcon1, scratch, x0
    movs    x0, rcon0
    movs    y0, rcon1
    eors    x0, x1
    eors    y0, y1

    mov     x1, step
    adds    x1, #1
2:  cmp     x1, steps
    beq     3f
    b       1b

3:  movs    scratch, state
    adds    scratch, #8
    stm     state!, {x0, y0}
  .rept 3
    ldm     scratch!, {x0, y0}
    eors    x0, rcon0
    eors    y0, rcon1
    stm     state!, {x0, y0}
  .endr
    THUMB1_RETURN

    .balign 4
4:  SPARKLE_T1_TABLE 0
    .ltorg
END_FUNCTION aglar_sparkle512_thumb1

.irp name, state, x0, y0, x1, y1, rcon0, rcon1, scratch, sum_x, sum_y, owed_x, owed_y, step, steps
    .unreq  \name
.endr
#endif
