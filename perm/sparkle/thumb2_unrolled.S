/*
 * SPARKLE in Thumb-2, unrolled: the fast build. Branches swap by renaming, so each step is told
 * which register pair holds each branch.
 *
 *   void permute(uint32_t *state, unsigned steps)      at most 44 bytes of stack
 *
 * The slim steps are the start of the big ones, and the bulk loops enter them at
 * aglar_sparkle<width>_thumb2_steps. C is set if big steps are wanted.
 */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_THUMB2) && !defined(AGLAR_SMALL)
#include "perm/sparkle/thumb2.h"

    T2_NAME_REGISTERS

.macro T2_UNROLLED_BEGIN width, slim, big
    FUNCTION aglar_sparkle\width\()_thumb2
#if AGLAR_SPARKLE_IS_PUBLIC
    PUBLIC  aglar_sparkle\width
#endif
    cmp     r1, #\big
    it      ne
    teqne   r1, #\slim
    bne.w   aglar_sparkle\width\()_thumb2_rolled
.endm

/* Loads RCON[i] and RCON[j]. The table follows the slim steps, and LDRD reaches it only from the
 * steps `near` it. Two LDRs are as fast when they overlap. */
.macro T2_TWO_RCONS width, near, first, i, second, j
    .if (\near) && (\j == \i + 1)
    T2_RCON_PAIR \first, \second, .Lt2_rcon\width, \i
    .else
    T2_RCON \first, .Lt2_rcon\width, \i, ldr.w
    T2_RCON \second, .Lt2_rcon\width, \j, ldr.w
    .endif
.endm

/* Branch j's Alzette. The step's own constant is some branch's too: it goes into branch 0, in
 * pair b0, while it is at hand. So branch 0 comes last. */
.macro T2_BRANCH step, b0, j, b, rcon
    .if \step % 8 == \j
    eors    y\b0, \rcon
    .endif
    T2_ALZETTE \b, \rcon
.endm

.macro T2_ADD_STEP step, b1
    .if \step
    eor     y\b1, #\step
    .endif
.endm

/* ---- SPARKLE256: pairs 4 and 5 keep the constants, and ta the state's address ---- */

.macro T2_ALZETTES256 step, l0, l1, r0, r1
    T2_ADD_STEP \step, \l1
    .if \step % 8 >= 4
    T2_RCON tb, .Lt2_rcon256, (\step % 8)
    eors    y\l0, tb
    .endif
    T2_BRANCH \step, \l0, 3, \r1, y5
    T2_BRANCH \step, \l0, 2, \r0, x5
    T2_BRANCH \step, \l0, 1, \l1, y4
    T2_BRANCH \step, \l0, 0, \l0, x4
.endm

.macro T2_LINEAR256 l0, l1, r0, r1
    T2_ELL  tb, y\l0, y\l1
    T2_FEISTEL x\r0, x\r0, x\l0, tb
    T2_FEISTEL x\r1, x\r1, x\l1, tb
    T2_ELL  tb, x\l0, x\l1
    T2_FEISTEL y\r0, y\r0, y\l0, tb
    T2_FEISTEL y\r1, y\r1, y\l1, tb
.endm

.macro T2_STEP256 step, pairs:vararg
    T2_ALZETTES256 \step, \pairs
    T2_LINEAR256 \pairs
.endm

    CODE_SECTION aglar_sparkle256_thumb2
    LITERALS .Lt2_branch_rcon256, T2_FIRST_RCONS

    T2_UNROLLED_BEGIN 256, SPARKLE256_SLIM, SPARKLE256_BIG
    ENTER   r4-r11
    ldm     ta, {x0-y3}
    ENTRY   aglar_sparkle256_thumb2_steps
    T2_RCON_PAIR x4, y4, .Lt2_branch_rcon256, 0
    T2_RCON_PAIR x5, y5, .Lt2_branch_rcon256, 2
    T2_STEP256      0,  0, 1,  2, 3
    T2_STEP256      1,  3, 2,  0, 1
    T2_STEP256      2,  1, 0,  3, 2
    T2_STEP256      3,  2, 3,  1, 0
    T2_STEP256      4,  0, 1,  2, 3
    T2_STEP256      5,  3, 2,  0, 1
    T2_ALZETTES256  6,  1, 0,  3, 2
    bvs.n   1f                          /* a cycle less than T2_RESUME_BULK for the others */
    T2_LINEAR256        1, 0,  3, 2
    bcs.n   2f
    stm     ta!, {x2-y3}
    strd    x1, y1, [ta]
    str     x0, [ta, #8]
    str     y0, [ta, #12]
    RETURN  r4-r11
1:  ldr     pc, [sp, #T2_RESUME]
    LITERALS .Lt2_rcon256, T2_RCONS
2:  T2_STEP256      7,  2, 3,  1, 0
    T2_STEP256      8,  0, 1,  2, 3
    T2_STEP256      9,  3, 2,  0, 1
    stm     ta!, {x1, y1}
    stm     ta!, {x0, y0, x3, y3}
    stm     ta!, {x2, y2}
    RETURN  r4-r11
    END_FUNCTION aglar_sparkle256_thumb2

/* ---- SPARKLE384: tb carries a constant from step to step, RCON[1] and RCON[5] in turn ---- */

.macro T2_ALZETTES384 step, l0, l1, l2, r0, r1, r2
    .set    .Lt2_near, \step >= 5 && \step <= 8
    T2_ADD_STEP \step, \l1
    .if \step % 8 >= 6
    T2_RCON ta, .Lt2_rcon384, (\step % 8)
    eors    y\l0, ta
    .endif
    .if \step % 2 == 0
    T2_BRANCH \step, \l0, 1, \l1, tb
    T2_TWO_RCONS 384, .Lt2_near, ta, 2, tb, 3
    T2_BRANCH \step, \l0, 2, \l2, ta
    T2_BRANCH \step, \l0, 3, \r0, tb
    T2_TWO_RCONS 384, .Lt2_near, ta, 4, tb, 5
    T2_BRANCH \step, \l0, 4, \r1, ta
    T2_BRANCH \step, \l0, 5, \r2, tb
    .else
    T2_BRANCH \step, \l0, 5, \r2, tb
    T2_TWO_RCONS 384, .Lt2_near, ta, 3, tb, 4
    T2_BRANCH \step, \l0, 3, \r0, ta
    T2_BRANCH \step, \l0, 4, \r1, tb
    T2_TWO_RCONS 384, .Lt2_near, tb, 1, ta, 2
    T2_BRANCH \step, \l0, 1, \l1, tb
    T2_BRANCH \step, \l0, 2, \l2, ta
    .endif
    T2_RCON ta, .Lt2_rcon384, 0
    T2_BRANCH \step, \l0, 0, \l0, ta
.endm

.macro T2_LINEAR384 l0, l1, l2, r0, r1, r2
    T2_ELL  ta, y\l0, y\l1, y\l2
    T2_FEISTEL x\r0, x\r0, x\l0, ta
    T2_FEISTEL x\r1, x\r1, x\l1, ta
    T2_FEISTEL x\r2, x\r2, x\l2, ta
    T2_ELL  ta, x\l0, x\l1, x\l2
    T2_FEISTEL y\r0, y\r0, y\l0, ta
    T2_FEISTEL y\r1, y\r1, y\l1, ta
    T2_FEISTEL y\r2, y\r2, y\l2, ta
.endm

.macro T2_STEP384 step, pairs:vararg
    T2_ALZETTES384 \step, \pairs
    T2_LINEAR384 \pairs
.endm

    T2_UNROLLED_BEGIN 384, SPARKLE384_SLIM, SPARKLE384_BIG
    ENTER   r0, r4-r11
    ldm     ta, {x0-x5, y5}
    ENTRY   aglar_sparkle384_thumb2_steps
    T2_RCON tb, .Lt2_rcon384, 1
    T2_STEP384      0,  0, 1, 2,  3, 4, 5
    T2_STEP384      1,  4, 5, 3,  0, 1, 2
    T2_STEP384      2,  1, 2, 0,  4, 5, 3
    T2_STEP384      3,  5, 3, 4,  1, 2, 0
    T2_STEP384      4,  2, 0, 1,  5, 3, 4
    T2_STEP384      5,  3, 4, 5,  2, 0, 1
    T2_ALZETTES384  6,  0, 1, 2,  3, 4, 5
    T2_RESUME_BULK
    T2_LINEAR384        0, 1, 2,  3, 4, 5
    bcs.n   1f
    pop     {ta}
    stm     ta!, {x4-x5, y5}
    stm     ta!, {x3, y3}
    stm     ta!, {x0-y2}
    RETURN  r4-r11
    LITERALS .Lt2_rcon384, T2_RCONS
1:  T2_STEP384      7,  4, 5, 3,  0, 1, 2
    T2_STEP384      8,  1, 2, 0,  4, 5, 3
    T2_STEP384      9,  5, 3, 4,  1, 2, 0
    T2_STEP384     10,  2, 0, 1,  5, 3, 4
    pop     {ta}
    stm     ta!, {x3-x5, y5}
    stm     ta!, {x2, y2}
    stm     ta!, {x0-y1}
    RETURN  r4-r11
    END_FUNCTION aglar_sparkle384_thumb2

/*
 * ---- SPARKLE512 ----
 * The registers hold the left half and two right branches. A step finishes those two, then trades
 * their left partners, always in pairs 4 and 5, for the other two right branches in the state.
 *
 *   near, far   the index of the first right branch in registers, and in the state
 *   r0, r1      the pairs of the right branches in registers
 *   l2, l3      the pairs of the left partners of those in the state
 *
 * tb carries the constant of r1 from step to step.
 */

.macro T2_ALZETTES512 step, near, b0, b1, b2, b3, r0, r1
    .set    .Lt2_near, \step == 7 || \step == 8
    T2_ADD_STEP \step, \b1
    T2_BRANCH \step, \b0, (\near + 1), \r1, tb
    .if \step % 8 == 5 || \step % 8 == 6
    T2_TWO_RCONS 512, .Lt2_near, tb, (\step % 8), ta, \near
    eors    y\b0, tb
    .else
    T2_RCON ta, .Lt2_rcon512, \near
    .endif
    T2_BRANCH \step, \b0, \near, \r0, ta
    T2_TWO_RCONS 512, .Lt2_near, ta, 2, tb, 3
    T2_BRANCH \step, \b0, 3, \b3, tb
    T2_BRANCH \step, \b0, 2, \b2, ta
    T2_TWO_RCONS 512, .Lt2_near, ta, 0, tb, 1
    T2_BRANCH \step, \b0, 1, \b1, tb
    T2_BRANCH \step, \b0, 0, \b0, ta
.endm

/* The results land so that the next step finds its pairs in LDM's order. */
.macro T2_LINEAR512 store, load, far, r0, r1, l2, l3
    ldr     tb, [sp, #T2_STATE]
    \store  tb, {x4-x5, y5}
    T2_ELL  ta, x4, x5, x\l2, x\l3
    eors    x\r0, x4
    T2_ELL  x4, y4, y5, y\l2, y\l3
    eors    y\r0, y4
    eors    x\r1, x5
    eors    y\r1, y5
    eor     x5, x\r0, x4, ror #16
    eor     y5, y\r0, ta, ror #16
    eor     x\r0, x\r1, x4, ror #16
    eor     y\r0, y\r1, ta, ror #16
    str     x4, [sp, #T2_SPILL]         /* one register short: a sum waits on the stack */

    \load   tb, {x\r1, y\r1, x4, y4}
    T2_RCON tb, .Lt2_rcon512, \far
    T2_ALZETTE \r1, tb
    T2_RCON tb, .Lt2_rcon512, (\far + 1)
    T2_ALZETTE 4, tb
    T2_FEISTEL y\r1, y\r1, y\l2, ta
    T2_FEISTEL y4, y4, y\l3, ta
    ldr     ta, [sp, #T2_SPILL]
    T2_FEISTEL x\r1, x\r1, x\l2, ta
    T2_FEISTEL x4, x4, x\l3, ta
.endm

.macro T2_TWO_STEPS512 step
    T2_ALZETTES512 \step, 4,  4, 5, 0, 1,  2, 3
    T2_LINEAR512 stmdb, ldm, 6,  2, 3,  0, 1
    T2_ALZETTES512 (\step + 1), 6,  2, 3, 4, 5,  0, 1
    T2_LINEAR512 stm, ldmdb, 4,  0, 1,  2, 3
.endm

.macro T2_RETURN512
    ldr     ta, [sp, #T2_STATE]
    str     ta, [sp, #T2_SPILL]         /* wipes the sum */
    T2_STORE512
    add     sp, #8
    RETURN  r4-r11
.endm

    T2_UNROLLED_BEGIN 512, SPARKLE512_SLIM, SPARKLE512_BIG
    add     r1, ta, #T2_BRANCH6
    ENTER   r1, r2, r4-r11
    T2_LOAD512
    ENTRY   aglar_sparkle512_thumb2_steps
    T2_RCON tb, .Lt2_rcon512, 5
    .irp step, 0, 2, 4, 6
    T2_TWO_STEPS512 \step
    .endr
    T2_RESUME_BULK
    bcs.n   1f
    T2_RETURN512
    LITERALS .Lt2_rcon512, T2_RCONS
1:  T2_TWO_STEPS512 8
    T2_TWO_STEPS512 10
    T2_RETURN512
    END_FUNCTION aglar_sparkle512_thumb2

    T2_RELEASE_REGISTERS
#endif
