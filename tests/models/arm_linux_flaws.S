/* Planted flaws that the checks must notice. Each takes the address of a secret of 256 bytes. */
#include "perm/asm.h"

#ifdef __aarch64__

FUNCTION flaw_secret_branch
    ldrb    w1, [x0]
    cbz     w1, 1f
    nop
1:  ret
END_FUNCTION flaw_secret_branch

FUNCTION flaw_secret_address
    ldrb    w1, [x0]
    ldrb    w1, [x0, x1]
    ret
END_FUNCTION flaw_secret_address

.macro FLAW name, instruction:vararg
FUNCTION flaw_\name
    \instruction
    ret
END_FUNCTION flaw_\name
.endm

FLAW saved_register, mov x19, #0
FLAW saved_vector, movi d8, #0
FLAW platform_register, mov x18, #0
FLAW overrun, ldrb w1, [x0, #256]
FLAW return_without_ret, br x30

#else
    .fpu    neon

FUNCTION flaw_secret_branch
    ldrb    r1, [r0]
    cbz     r1, 1f
    nop
1:  bx      lr
END_FUNCTION flaw_secret_branch

FUNCTION flaw_secret_address
    ldrb    r1, [r0]
    ldrb    r1, [r0, r1]
    bx      lr
END_FUNCTION flaw_secret_address

FUNCTION flaw_saved_register
    movs    r4, #0
    bx      lr
END_FUNCTION flaw_saved_register

FUNCTION flaw_saved_vector
    vmov.i32 d8, #0
    bx      lr
END_FUNCTION flaw_saved_vector

#endif
