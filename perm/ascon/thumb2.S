/*
 * The Ascon permutation in Thumb-2, unrolled: the fast build.
 *
 *   void aglar_ascon(uint32_t state[10], unsigned rounds)      40 bytes of stack, none of it secret
 *
 * The other functions here serve the loops in thumb2_aead.S and thumb2_hash.S too. They work on
 * the registers of thumb2.h, and use no stack.
 */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_ASCON_THUMB2) && !defined(AGLAR_SMALL)
#include "perm/ascon/thumb2.h"

    ASCON_T2_NAME_REGISTERS

.macro ASCON_T2_ROUNDS lefts:vararg
    .irp left, \lefts
    ASCON_T2_CONSTANT \left
    eor     e2, #.Lascon_even
    eor     o2, #.Lascon_odd
    ASCON_T2_ROUND
    .endr
.endm

    FUNCTION aglar_ascon_thumb2_p12
    ASCON_T2_ROUNDS 12, 11, 10, 9
    ENTRY   aglar_ascon_thumb2_p8
    ASCON_T2_ROUNDS 8, 7, 6, 5, 4, 3, 2
    ENTRY   aglar_ascon_thumb2_p1
    ASCON_T2_ROUNDS 1
    bx      lr
    END_FUNCTION aglar_ascon_thumb2_p12

/* Loads the state from tb, and zips it. */
    FUNCTION aglar_ascon_thumb2_load
    ldm     tb, {ASCON_T2_STATE}
    ASCON_T2_ZIP_WORDS 0, 1, 2, 3, 4
    bx      lr
    END_FUNCTION aglar_ascon_thumb2_load

/* Unzips the state, and stores it at tb. */
    FUNCTION aglar_ascon_thumb2_store
    ASCON_T2_UNZIP_WORDS 0, 1, 2, 3, 4
    stm     tb, {ASCON_T2_STATE}
    bx      lr
    END_FUNCTION aglar_ascon_thumb2_store

/* The constant of index i is i, under its complement. XORs in half of what the index bits in tb
 * make it differ by. */
.macro ASCON_T2_CORRECT half, first_bit
    ubfx    ta, tb, #\first_bit + 2, #1
    ubfx    lr, tb, #\first_bit, #1
    orr     ta, lr, ta, lsl #1
    orr     ta, ta, ta, lsl #2
    eors    \half, ta
.endm

    FUNCTION aglar_ascon_thumb2
    PUBLIC  aglar_ascon
    ENTER   r0, r1, ASCON_T2_SAVED
    mov     tb, r0
    bl      aglar_ascon_thumb2_load
    ldr     tb, [sp, #4]
1:  cmp     tb, #8
    beq     3f
    cmp     tb, #12
    bne     4f
    bl      aglar_ascon_thumb2_p12
2:  ldr     tb, [sp], #8
    bl      aglar_ascon_thumb2_store
    RETURN  ASCON_T2_SAVED
3:  bl      aglar_ascon_thumb2_p8
    b       2b

/* Any other round is the last one, whose index is 11, with its constant put right beforehand. */
4:  subs    ta, tb, #1
    bcc     2b
    str     ta, [sp, #4]
    rsb     tb, tb, #12
    eor     tb, #11
    ASCON_T2_CORRECT e2, 0
    ASCON_T2_CORRECT o2, 1
    bl      aglar_ascon_thumb2_p1
    ldr     tb, [sp, #4]
    b       1b
    END_FUNCTION aglar_ascon_thumb2

    ASCON_T2_RELEASE_REGISTERS
#endif
