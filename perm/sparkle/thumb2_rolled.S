/*
 * SPARKLE in Thumb-2 as a loop over one step: the small build's permutations, and what the fast
 * build runs for an unusual step count.
 *
 *   void permute(uint32_t *state, unsigned steps)      48 bytes of stack, no secret in them
 */
#include "perm/asm.h"

#ifdef AGLAR_HAVE_THUMB2
#include "perm/sparkle/thumb2.h"

#define T2_STEPS 4      /* offsets from sp, after T2_STATE */
#define T2_STEP 8

    T2_NAME_REGISTERS

.macro T2_ROLLED_BEGIN width
#ifdef AGLAR_SMALL
    FUNCTION aglar_sparkle\width\()_thumb2
#if AGLAR_SPARKLE_IS_PUBLIC
    PUBLIC  aglar_sparkle\width
#endif
#else
    FUNCTION aglar_sparkle\width\()_thumb2_rolled
#endif
    cbnz    r1, 1f
    bx      lr
1:  ENTER   r0-r2, r4-r11
.endm

/* Starts step number tb. */
.macro T2_ROLLED_STEP width
    movs    tb, #0
.Lt2_rolled_step\width:
    eors    y1, tb
    adds    ta, tb, #1
    str     ta, [sp, #T2_STEP]
    TABLE_ADDRESS ta, .Lt2_rolled_rcon\width
    and     tb, #7
    ldr     ta, [ta, tb, lsl #2]
    eors    y0, ta
.endm

/* Ends with the state's address in ta. */
.macro T2_ROLLED_REPEAT width
    ldrd    ta, tb, [sp, #T2_STEPS]
    cmp     ta, tb
    bne     .Lt2_rolled_step\width
    ldr     ta, [sp], #12
.endm

.macro T2_ROLLED_END width
    RETURN  r4-r11
    TABLE_BEGIN .Lt2_rolled_rcon\width
    .word   T2_RCONS
    TABLE_END
#ifdef AGLAR_SMALL
    END_FUNCTION aglar_sparkle\width\()_thumb2
#else
    END_FUNCTION aglar_sparkle\width\()_thumb2_rolled
#endif
.endm

.macro T2_TWO_ALZETTES width, b, next
    T2_RCON_PAIR ta, tb, .Lt2_rolled_rcon\width, \b
    T2_ALZETTE \b, ta
    T2_ALZETTE \next, tb
.endm

/* SPARKLE256: pairs 4 and 5 keep the four constants. */
    T2_ROLLED_BEGIN 256
    ldm     ta, {x0-y3}
    TABLE_ADDRESS ta, .Lt2_rolled_rcon256
    ldm     ta, {x4-x5, y5}
    T2_ROLLED_STEP 256
    T2_ALZETTE 0, x4
    T2_ALZETTE 1, y4
    T2_ALZETTE 2, x5
    T2_ALZETTE 3, y5
    T2_ELL  ta, y0, y1
    T2_ELL  tb, x0, x1
    T2_LINEAR_IN_PLACE 2, x, ta
    T2_LINEAR_IN_PLACE 2, y, tb
    T2_ROLLED_REPEAT 256
    stm     ta, {x0-y3}
    T2_ROLLED_END 256

/* SPARKLE384 */
    T2_ROLLED_BEGIN 384
    ldm     ta, {x0-x5, y5}
    T2_ROLLED_STEP 384
    T2_TWO_ALZETTES 384, 0, 1
    T2_TWO_ALZETTES 384, 2, 3
    T2_TWO_ALZETTES 384, 4, 5
    T2_LINEAR384_IN_PLACE
    T2_ROLLED_REPEAT 384
    stm     ta, {x0-x5, y5}
    T2_ROLLED_END 384

/* Trades right branch j, in the state at tb, for left branch j. The new left branch lands in
 * pair b. Pair 5 holds the sums. */
.macro T2_RIGHT_BRANCH j, b
    ldrd    x\b, y\b, [tb, #32 + 8 * \j]
    strd    x\j, y\j, [tb, #32 + 8 * \j]
    T2_RCON ta, .Lt2_rolled_rcon512, (4 + \j)
    T2_ALZETTE \b, ta
    T2_FEISTEL x\b, x\b, x\j, x5
    T2_FEISTEL y\b, y\b, y\j, y5
.endm

/* SPARKLE512: the left half is in pairs 0 to 3, and the right half stays in the state. */
    T2_ROLLED_BEGIN 512
    ldm     ta, {x0-y3}
    T2_ROLLED_STEP 512
    T2_TWO_ALZETTES 512, 0, 1
    T2_TWO_ALZETTES 512, 2, 3
    ldr     tb, [sp, #T2_STATE]
    T2_ELL  x5, y0, y1, y2, y3
    T2_ELL  y5, x0, x1, x2, x3
    T2_RIGHT_BRANCH 0, 4
    T2_RIGHT_BRANCH 1, 0
    T2_RIGHT_BRANCH 2, 1
    T2_RIGHT_BRANCH 3, 2
    mov     x3, x4
    mov     y3, y4
    T2_ROLLED_REPEAT 512
    stm     ta, {x0-y3}
    T2_ROLLED_END 512

    T2_RELEASE_REGISTERS
#endif
