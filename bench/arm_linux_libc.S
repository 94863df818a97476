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

#else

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

#endif
