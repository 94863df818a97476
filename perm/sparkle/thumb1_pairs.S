/*
 * SPARKLE for ARMv6-M with the state in memory: SPARKLE512, which does not fit the
 * registers, and every width in a small build.
 *
 *   void aglar_sparkle512(uint32_t state[16], unsigned steps)     36 bytes of stack, no secret
 *
 * A step takes each left branch together with the right branch that it feeds. A second pass
 * over the new left half then adds the sums and moves each branch down by one.
 */
#include "perm/asm.h"

#ifdef AGLAR_HAVE_THUMB1
#include "perm/sparkle/constants.h"
#include "perm/sparkle/thumb1_alzette.h"
#include "perm/target/thumb1/frame.h"

at          .req r0     /* the left branch at work */
x0          .req r1     /* that branch */
y0          .req r2
x1          .req r3     /* its right branch */
y1          .req r4
rcon0       .req r5     /* their constants; in the second pass, what x and y take */
rcon1       .req r6
scratch     .req r7
sum_x       .req r8
sum_y       .req r9
step        .req r10
steps       .req r11
constant_at .req r12    /* small builds: the address of the next rcon0 */
left_end    .req lr

/* Alzette on both branches. The left one becomes the right, and their XOR stays on the left. */
.macro SPARKLE_T1_PAIR half, first=0
    ldr     x1, [at, #8 * \half]
    ldr     y1, [at, #8 * \half + 4]
    SPARKLE_T1_ALZETTE 2, x0, y0, scratch, 0, rcon0, rcon1
    SPARKLE_T1_ROTATE 2, y0, scratch, 16
    str     x0, [at, #8 * \half]
    str     y0, [at, #8 * \half + 4]
    eors    x1, x0
    eors    y1, y0
  .if !\first
    mov     rcon0, sum_x
    mov     rcon1, sum_y
    eors    x0, rcon0
    eors    y0, rcon1
  .endif
    mov     sum_x, x0
    mov     sum_y, y0
    stm     at!, {x1, y1}
.endm

.macro SPARKLE_T1_FETCH_LEFT
    ldr     x0, [at]
    ldr     y0, [at, #4]
.endm

/* A pair of SPARKLE512, unrolled. */
.macro SPARKLE_T1_FIXED_PAIR left_constant, right_constant, first=0
  .if !\first
    SPARKLE_T1_FETCH_LEFT
  .endif
    ldr     rcon0, =\left_constant
    ldr     rcon1, =\right_constant
    SPARKLE_T1_PAIR 4, \first
.endm

/* ell(v) is v rotated by 16, XOR its low half. scratch holds 16. */
.macro SPARKLE_T1_ELL to, sum
    mov     \to, \sum
    uxth    x1, \to
    rors    \to, scratch
    eors    \to, x1
.endm

/* Stores a branch of the new left half. */
.macro SPARKLE_T1_SPREAD x, y
    eors    \x, rcon0
    eors    \y, rcon1
    stm     at!, {\x, \y}
.endm

.macro SPARKLE_T1_IN_MEMORY name, half
FUNCTION \name\()_thumb1
PUBLIC \name
    THUMB1_ENTER
    mov     steps, r1
#ifdef AGLAR_SMALL
    movs    r1, #8 * \half
    adds    r1, at
    mov     left_end, r1
#endif
    movs    x1, #0
    b       4f

1:  mov     step, x1
    ldr     y1, [at, #12]
    eors    y1, x1
    str     y1, [at, #12]
    lsls    x1, x1, #29
    lsrs    x1, x1, #27
    adr     scratch, 6f
    ldr     x1, [scratch, x1]
    SPARKLE_T1_FETCH_LEFT
    eors    y0, x1

#ifdef AGLAR_SMALL
    movs    x1, #0
    mov     sum_x, x1
    mov     sum_y, x1
2:  ldr     rcon1, [scratch, #4 * \half]
    ldm     scratch!, {rcon0}
    mov     constant_at, scratch
    SPARKLE_T1_PAIR \half
    mov     scratch, constant_at
    SPARKLE_T1_FETCH_LEFT
    cmp     at, left_end
    bne     2b
    movs    scratch, #16
#else
    SPARKLE_T1_FIXED_PAIR SPARKLE_RCON0, SPARKLE_RCON4, first=1
    SPARKLE_T1_FIXED_PAIR SPARKLE_RCON1, SPARKLE_RCON5
    SPARKLE_T1_FIXED_PAIR SPARKLE_RCON2, SPARKLE_RCON6
    SPARKLE_T1_FIXED_PAIR SPARKLE_RCON3, SPARKLE_RCON7
#endif

    SPARKLE_T1_ELL rcon0, sum_y
    SPARKLE_T1_ELL rcon1, sum_x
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
4:  cmp     x1, steps
#ifdef AGLAR_SMALL
    bne     1b
#else
    beq     5f
    b       1b
5:
#endif
    THUMB1_RETURN

    .balign 4
6:  SPARKLE_T1_TABLE 0
    .ltorg
END_FUNCTION \name\()_thumb1
.endm

#ifdef AGLAR_SMALL
SPARKLE_T1_IN_MEMORY aglar_sparkle256, 2
SPARKLE_T1_IN_MEMORY aglar_sparkle384, 3
#endif
SPARKLE_T1_IN_MEMORY aglar_sparkle512, 4

.irp name, at, x0, y0, x1, y1, rcon0, rcon1, scratch, sum_x, sum_y, step, steps, constant_at, left_end
    .unreq  \name
.endr
#endif
