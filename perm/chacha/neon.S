/*
 * The ChaCha permutation on one state, with a row in each NEON register, for AArch64 and ARMv7-A.
 *
 *   void aglar_chacha_neon(uint32_t state[16], unsigned rounds)
 *
 * Registers   vectors 0-3: rows a, b, c and d; one more for an XOR that awaits its rotation.
 * Stack       none
 */
#include "perm/asm.h"

#ifdef AGLAR_HAVE_NEON

#ifdef __aarch64__
    chacha_a .req v0
    chacha_b .req v1
    chacha_c .req v2
    chacha_d .req v3
    chacha_xor .req v16
    chacha_by_8 .req v17

/* sum += addend; mixed = rol(mixed ^ sum, bits) */
.macro CHACHA_NEON_STEP sum, addend, mixed, bits
    add     \sum\().4s, \sum\().4s, \addend\().4s
    eor     chacha_xor.16b, \mixed\().16b, \sum\().16b
    .if \bits == 16
        rev32 \mixed\().8h, chacha_xor.8h
    .elseif \bits == 8
        tbl \mixed\().16b, {chacha_xor.16b}, chacha_by_8.16b
    .else
        shl \mixed\().4s, chacha_xor.4s, #\bits
        sri \mixed\().4s, chacha_xor.4s, #32 - \bits
    .endif
.endm

/* Word i takes word i + by. */
.macro CHACHA_NEON_TURN row, by
    ext     \row\().16b, \row\().16b, \row\().16b, #4 * \by
.endm
#else
    .fpu    neon
    chacha_a .req q0
    chacha_b .req q1
    chacha_c .req q2
    chacha_d .req q3
    chacha_xor .req q8

.macro CHACHA_NEON_STEP sum, addend, mixed, bits
    vadd.i32 \sum, \sum, \addend
    veor    chacha_xor, \mixed, \sum
    .if \bits == 16
        vrev32.16 \mixed, chacha_xor
    .else
        vshl.u32 \mixed, chacha_xor, #\bits
        vsri.32 \mixed, chacha_xor, #32 - \bits
    .endif
.endm

.macro CHACHA_NEON_TURN row, by
    vext.32 \row, \row, \row, #\by
.endm
#endif

/* Row b ends a round and starts the next, so the other three turn while it is computed. */
.macro CHACHA_NEON_ROUND turn_a, turn_c
    CHACHA_NEON_STEP chacha_a, chacha_b, chacha_d, 16
    CHACHA_NEON_STEP chacha_c, chacha_d, chacha_b, 12
    CHACHA_NEON_STEP chacha_a, chacha_b, chacha_d, 8
    CHACHA_NEON_TURN chacha_a, \turn_a
    CHACHA_NEON_STEP chacha_c, chacha_d, chacha_b, 7
    CHACHA_NEON_TURN chacha_d, 2
    CHACHA_NEON_TURN chacha_c, \turn_c
.endm

FUNCTION aglar_chacha_neon
#ifdef __aarch64__
    cbz     w1, 2f
    ld1     {chacha_a.4s, chacha_b.4s, chacha_c.4s, chacha_d.4s}, [x0]
    ldr     q17, .Lchacha_by_8
1:  CHACHA_NEON_ROUND 3, 1
    subs    w1, w1, #2
    CHACHA_NEON_ROUND 1, 3
    b.hi    1b
    st1     {chacha_a.4s, chacha_b.4s, chacha_c.4s, chacha_d.4s}, [x0]
2:  ret
    .balign 16
.Lchacha_by_8:
    .byte   3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14
    .unreq  chacha_by_8
#else
    cmp     r1, #0
    beq     2f
    vldm    r0, {d0-d7}
1:  CHACHA_NEON_ROUND 3, 1
    subs    r1, #2
    CHACHA_NEON_ROUND 1, 3
    bhi     1b
    vstm    r0, {d0-d7}
2:  bx      lr
#endif
END_FUNCTION aglar_chacha_neon

.irp name, a, b, c, d, xor
    .unreq chacha_\name
.endr

#endif
