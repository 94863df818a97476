/*
 * SPARKLE256 and SPARKLE384 for ARMv6-M, with the whole state in registers.
 *
 *   void aglar_sparkle384(uint32_t state[12], unsigned steps)     48 bytes of stack, no secret
 *
 * One half of the state is at work in r0-r7 while the other waits in r8-r12 and lr. The y
 * words stay turned by 16 bits throughout, which saves a rotation in Alzette and both
 * rotations of the linear layer.
 */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_THUMB1) && defined(AGLAR_TUNED_SPARKLE) && !defined(AGLAR_SMALL)
#include "perm/sparkle/constants.h"
#include "perm/sparkle/thumb1.h"
#include "perm/target/thumb1/frame.h"

x0      .req r0
y0      .req r1
x1      .req r2
y1      .req r3
x2      .req r4         /* SPARKLE256 has no third branch, and keeps a constant here */
y2      .req r5
tx      .req r6         /* scratch, except that they trade roles with x0 and y0 */
ty      .req r7         /* while the right half is at work */
idle_x0 .req r8
idle_y0 .req r9
idle_x1 .req r10
idle_y1 .req r11
idle_x2 .req r12
idle_y2 .req lr

/* Alzette on the half at work, whose first branch is in (x, y). */
.macro SPARKLE_T1_HALF half, x, y, scratch, constant, c0, c1, c2
    ldr     \constant, =\c0
  .if \half == 3
    SPARKLE_T1_ALZETTE 3, \x, \y, \scratch, 16, \constant, \c1, \c2
  .else
    ldr     x2, =\c1
    SPARKLE_T1_ALZETTE 2, \x, \y, \scratch, 16, \constant, x2
  .endif
.endm

/* For w = x or y: parks the left words and fetches the right ones, each already in the
 * branch that it will have in the next step. The first goes to t<w>. */
.macro SPARKLE_T1_TRADE half, w
    mov     t\w, idle_\w\()1
    mov     idle_\w\()1, \w\()1
  .if \half == 3
    mov     \w\()1, idle_\w\()2
    mov     idle_\w\()2, \w\()2
    mov     \w\()2, idle_\w\()0
  .else
    mov     \w\()1, idle_\w\()0
  .endif
    mov     idle_\w\()0, \w\()0
.endm

/* For w = x or y: XORs the parked left words into the right ones, which brings the first
 * back from t<w>, and spreads their sum over the other words. On turned y words, ell(v) is
 * v ^ (v << 16) from x to y, and v ^ (v >> 16) from y to x. */
.macro SPARKLE_T1_FEISTEL half, w, sum, shift, other0, other1, other2
  .if \half == 3
    mov     \sum, idle_\w\()2
    eors    \w\()1, \sum
    mov     \w\()0, idle_\w\()0
    eors    \w\()2, \w\()0
    eors    \sum, \w\()0
  .else
    mov     \sum, idle_\w\()0
    eors    \w\()1, \sum
  .endif
    mov     \w\()0, idle_\w\()1
    eors    \sum, \w\()0
    eors    \w\()0, t\w
    \shift  t\w, \sum, #16
    eors    \sum, t\w
    eors    \other0, \sum
    eors    \other1, \sum
  .if \half == 3
    eors    \other2, \sum
  .endif
.endm

/* Loads or stores the half at work through tx. ty holds 16. */
.macro SPARKLE_T1_TRANSFER half, instruction
  .ifc \instruction, stm
    SPARKLE_T1_ROTATE \half, y0, ty, same
  .endif
  .if \half == 3
    \instruction tx!, {x0, y0, x1, y1, x2, y2}
  .else
    \instruction tx!, {x0, y0, x1, y1}
  .endif
  .ifc \instruction, ldm
    SPARKLE_T1_ROTATE \half, y0, ty, same
  .endif
.endm

.macro SPARKLE_T1_MOVE_HALF half, to, from
  .irp word, x0, y0, x1, y1
    mov     \to\word, \from\word
  .endr
  .if \half == 3
    mov     \to\()x2, \from\()x2
    mov     \to\()y2, \from\()y2
  .endif
.endm

/* right0-2 are the constants of the right half, from its second branch round to its first. */
.macro SPARKLE_T1_IN_REGISTERS name, half, right0, right1, right2
FUNCTION \name\()_thumb1
PUBLIC \name
    THUMB1_ENTER
    movs    tx, r0
    movs    r2, r0
    movs    r0, #0
    push    {r0, r1, r2}                /* step, steps, state */
    movs    ty, #16
    adds    tx, #8 * \half
    SPARKLE_T1_TRANSFER \half, ldm
    SPARKLE_T1_MOVE_HALF \half, to=idle_
    subs    tx, #16 * \half
    SPARKLE_T1_TRANSFER \half, ldm
    movs    tx, #0
    b       2f

1:  movs    ty, #16                     /* tx is the step */
    rors    tx, ty
    eors    y1, tx
    rors    tx, ty
    SPARKLE_T1_STEP_RCON y0, tx, ty, 4f

    SPARKLE_T1_HALF \half, x0, y0, tx, ty, SPARKLE_RCON0, SPARKLE_RCON1, SPARKLE_RCON2
    SPARKLE_T1_TRADE \half, x
    SPARKLE_T1_TRADE \half, y
    SPARKLE_T1_HALF \half, tx, ty, x0, y0, \right0, \right1, \right2
    SPARKLE_T1_FEISTEL \half, x, y0, lsls, ty, y1, y2
    SPARKLE_T1_FEISTEL \half, y, tx, lsrs, x0, x1, x2

    ldr     tx, [sp]
    adds    tx, #1
    str     tx, [sp]
2:  ldr     ty, [sp, #4]
    cmp     tx, ty
    beq     3f
    b       1b

3:  ldr     tx, [sp, #8]
    add     sp, #12
    movs    ty, #16
    SPARKLE_T1_TRANSFER \half, stm
    SPARKLE_T1_MOVE_HALF \half, from=idle_
    SPARKLE_T1_TRANSFER \half, stm
    THUMB1_RETURN

    .balign 4
4:  SPARKLE_T1_TABLE 16
    .ltorg
END_FUNCTION \name\()_thumb1
.endm

SPARKLE_T1_IN_REGISTERS aglar_sparkle256, 2, SPARKLE_RCON3, SPARKLE_RCON2
SPARKLE_T1_IN_REGISTERS aglar_sparkle384, 3, SPARKLE_RCON4, SPARKLE_RCON5, SPARKLE_RCON3

.irp name, x0, y0, x1, y1, x2, y2, tx, ty, idle_x0, idle_y0, idle_x1, idle_y1, idle_x2, idle_y2
    .unreq  \name
.endr
#endif
