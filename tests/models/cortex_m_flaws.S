/* Functions with one planted flaw each, which the checks must catch before they are believed.
 * Each takes the address of 16 secret bytes and leaves them unchanged. */
#include "perm/asm.h"

    FUNCTION flaw_none
    ldrb    r1, [r0]
    bx      lr
    END_FUNCTION flaw_none

    FUNCTION flaw_secret_branch
    ldrb    r1, [r0]
    cmp     r1, #0
    beq     1f
    movs    r1, #0
1:  bx      lr
    END_FUNCTION flaw_secret_branch

    FUNCTION flaw_secret_address
    ldrb    r1, [r0]
    lsrs    r1, #4
    ldrb    r1, [r0, r1]
    bx      lr
    END_FUNCTION flaw_secret_address

#ifdef __ARM_FEATURE_IDIV
    FUNCTION flaw_secret_division
    ldr     r1, [r0]
    udiv    r1, r1, r0
    bx      lr
    END_FUNCTION flaw_secret_division
#endif

    FUNCTION flaw_secret_left_on_stack
    ldr     r1, [r0]
    push    {r1, lr}
    pop     {r1, pc}
    END_FUNCTION flaw_secret_left_on_stack

    FUNCTION flaw_clobber
    movs    r4, #0
    bx      lr
    END_FUNCTION flaw_clobber

    FUNCTION flaw_overrun
    ldrb    r1, [r0, #16]
    bx      lr
    END_FUNCTION flaw_overrun

    FUNCTION flaw_below_sp
    mov     r1, sp
    subs    r1, #4
    str     r0, [r1]
    bx      lr
    END_FUNCTION flaw_below_sp

    FUNCTION flaw_unaligned_ldm
    adds    r0, #1
    ldm     r0!, {r1, r2}
    bx      lr
    END_FUNCTION flaw_unaligned_ldm

    FUNCTION flaw_wrong_result
    strb    r0, [r0]
    bx      lr
    END_FUNCTION flaw_wrong_result
