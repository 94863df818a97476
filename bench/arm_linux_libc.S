/* What arm_linux.py links with the library in place of a C library. */
#include "perm/asm.h"

#ifdef __aarch64__

FUNCTION memset
1:  cbz     x2, 2f
    sub     x2, x2, #1
    strb    w1, [x0, x2]
    b       1b
2:  ret
END_FUNCTION memset

FUNCTION memcpy
1:  cbz     x2, 2f
    sub     x2, x2, #1
    ldrb    w3, [x1, x2]
    strb    w3, [x0, x2]
    b       1b
2:  ret
END_FUNCTION memcpy

/* Says that the CPU has the SHA3 extension, and not which core it is. */
FUNCTION getauxval
    mov     x0, #1 << 17
    ret
END_FUNCTION getauxval

#else

FUNCTION memset
1:  cbz     r2, 2f
    subs    r2, #1
    strb    r1, [r0, r2]
    b       1b
2:  bx      lr
END_FUNCTION memset

FUNCTION memcpy
1:  cbz     r2, 2f
    subs    r2, #1
    ldrb    r3, [r1, r2]
    strb    r3, [r0, r2]
    b       1b
2:  bx      lr
END_FUNCTION memcpy

/* Says that the CPU has everything. The division helpers name `raise`, but never call it. */
FUNCTION getauxval
PUBLIC raise
    mvn     r0, #0
    bx      lr
END_FUNCTION getauxval

#endif
