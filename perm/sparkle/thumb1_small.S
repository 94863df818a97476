/*
 * SPARKLE for ARMv6-M, for the least flash.
 *
 *   void aglar_sparkle384(uint32_t state[12], unsigned steps)     36 bytes of stack, no secret
 *
 * The state stays in memory. A loop takes each left branch together with the right branch
 * that it feeds. A second pass then adds the sums and moves each new left branch down by one.
 */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_THUMB1) && defined(AGLAR_TUNED_SPARKLE) && defined(AGLAR_SMALL)
#include "perm/sparkle/constants.h"
#include "perm/sparkle/thumb1.h"
#include "perm/target/thumb1/frame.h"

at       .req r0        /* the left branch at work */
x0       .req r1        /* that branch */
y0       .req r2
x1       .req r3        /* its right branch */
y1       .req r4
rcon0    .req r5        /* their constants; in the second pass, what x and y take */
rcon1    .req r6
scratch  .req r7
sum_x    .req r8
sum_y    .req r9
step     .req r10
steps    .req r11
rcon_at  .req r12
left_end .req lr

.macro SPARKLE_T1_SPREAD x, y
    eors    \x, rcon0
    eors    \y, rcon1
    stm     at!, {\x, \y}
.endm

.macro SPARKLE_T1_SMALL name, half
FUNCTION \name\()_thumb1
PUBLIC \name
    THUMB1_ENTER
    mov     steps, r1
    movs    r1, #8 * \half
    adds    r1, at
    mov     left_end, r1
    movs    x1, #0
    b       3f

1:  mov     step, x1
    ldr     y1, [at, #12]
    eors    y1, x1
    str     y1, [at, #12]
    ldr     y0, [at, #4]
    SPARKLE_T1_STEP_RCON y0, x1, scratch, 4f
    movs    x1, #0
    mov     sum_x, x1
    mov     sum_y, x1

2:  ldr     rcon1, [scratch, #4 * \half]
    ldm     scratch!, {rcon0}
    mov     rcon_at, scratch
    ldr     x0, [at]
    SPARKLE_T1_PAIR at, (8*\half)
    SPARKLE_T1_ADD_TO_SUMS
    mov     sum_x, x0
    mov     sum_y, y0
    stm     at!, {x1, y1}
    mov     scratch, rcon_at
    ldr     y0, [at, #4]
    cmp     at, left_end
    bne     2b

    movs    scratch, #16
    mov     rcon0, sum_y
    mov     rcon1, sum_x
    SPARKLE_T1_ELL rcon0, scratch, x1
    SPARKLE_T1_ELL rcon1, scratch, x1
    subs    at, #8 * \half
    movs    scratch, at
    ldm     scratch!, {x0, y0}
  .rept \half - 1
    ldm     scratch!, {x1, y1}
    SPARKLE_T1_SPREAD x1, y1
  .endr
    SPARKLE_T1_SPREAD x0, y0
    subs    at, #8 * \half

    mov     x1, step
    adds    x1, #1
3:  cmp     x1, steps
    bne     1b
    THUMB1_RETURN

    .balign 4
4:  SPARKLE_T1_TABLE 0
END_FUNCTION \name\()_thumb1
.endm

SPARKLE_T1_SMALL aglar_sparkle256, 2
SPARKLE_T1_SMALL aglar_sparkle384, 3
SPARKLE_T1_SMALL aglar_sparkle512, 4

.irp name, at, x0, y0, x1, y1, rcon0, rcon1, scratch, sum_x, sum_y, step, steps, rcon_at, left_end
    .unreq  \name
.endr
#endif
