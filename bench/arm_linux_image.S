/*
 * What arm_linux_calls.py links with the library in place of a C library, and planted flaws that
 * its checks must notice. Each flaw takes the address of a secret of 256 bytes.
 */
#include "perm/asm.h"

#ifdef __aarch64__

FUNCTION memset
1:  cbz     x2, 2f
    sub     x2, x2, #1
    strb    w1, [x0, x2]
    b       1b
2:  ret
END_FUNCTION memset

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

#else
    .fpu    neon

FUNCTION memset
1:  cbz     r2, 2f
    subs    r2, #1
    strb    r1, [r0, r2]
    b       1b
2:  bx      lr
END_FUNCTION memset

/* Says that the CPU has everything. The division helpers name `raise`, but never call it. */
FUNCTION getauxval
PUBLIC raise
    mvn     r0, #0
    bx      lr
END_FUNCTION getauxval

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
