/*
 * The Ascon permutation for ARMv6-M: unrolled, or a loop in the small build.
 *
 *   void aglar_ascon(uint32_t state[10], unsigned rounds)      40 bytes of stack, none of it secret
 */
#include "perm/asm.h"

#ifdef AGLAR_HAVE_ASCON_THUMB1
#include "perm/ascon/thumb1.h"

    ASCON_T1_NAME_REGISTERS

#ifdef AGLAR_SMALL

/* With n rounds to go, the constant is 60 + 15n, less 240 if it would exceed that. */
FUNCTION aglar_ascon_thumb1
PUBLIC aglar_ascon
    ASCON_T1_ENTER
    push    {r0, r1}
    ASCON_T1_LOAD
    ldr     tb, [sp, #4]
    movs    ta, #15
    muls    ta, tb
    adds    ta, #60
    b       2f

1:  eors    low2, ta
    ASCON_T1_ROUND
    mov     ta, lr
    subs    ta, #15
2:  cmp     ta, #60
    beq     5f
    mov     lr, ta
    cmp     ta, #240
    bhi     4f
3:  b       1b
4:  subs    ta, #240
    b       3b

5:  pop     {ta, tb}
    ASCON_T1_STORE
    ASCON_T1_RETURN
END_FUNCTION aglar_ascon_thumb1

#else

/* A linker's veneer may change r12, so these take and return high0 in tb. */
.macro ASCON_T1_ROUNDS lefts:vararg
  .irp left, \lefts
    movs    ta, #60 + 15 * \left
    eors    low2, ta
    ASCON_T1_ROUND
  .endr
.endm

.macro ASCON_T1_ENTRY name
    mov     tb, high0
ENTRY \name
    mov     high0, tb
.endm

FUNCTION aglar_ascon_thumb1_p12
    mov     high0, tb
    ASCON_T1_ROUNDS 12, 11, 10, 9
    ASCON_T1_ENTRY aglar_ascon_thumb1_p8
    ASCON_T1_ROUNDS 8, 7, 6, 5, 4, 3, 2
.Lascon_t1_last_round:
    ASCON_T1_ROUNDS 1
    mov     tb, high0
    bx      lr

ENTRY aglar_ascon_thumb1
PUBLIC aglar_ascon
    ASCON_T1_ENTER
    push    {r0, r1}
    ASCON_T1_LOAD
1:  ldr     ta, [sp, #4]
    mov     tb, high0
    cmp     ta, #8
    beq     3f
    cmp     ta, #12
    bne     4f
    bl      aglar_ascon_thumb1_p12
2:  pop     {ta, tb}
    ASCON_T1_STORE
    ASCON_T1_RETURN
3:  bl      aglar_ascon_thumb1_p8
    b       2b

/* Any other round is the last one with its constant put right beforehand. The constant of index i
 * is i under its complement, and the last index is 11. */
4:  subs    ta, #1
    bcc     2b
    str     ta, [sp, #4]
    movs    tb, #11
    subs    ta, tb, ta
    eors    ta, tb
    lsls    ta, #28
    lsrs    ta, #24
    eors    low2, ta
    lsrs    ta, #4
    eors    low2, ta
    bl      .Lascon_t1_last_round
    b       1b
END_FUNCTION aglar_ascon_thumb1_p12

#endif

    ASCON_T1_RELEASE_REGISTERS
#endif
