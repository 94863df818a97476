/*
 * What the Thumb-2 permutations and bulk loops share: the registers and the stack frame.
 *
 *   r0, r1         ta, tb    temporaries
 *   r2 to r12, lr  x0, y0, ... x5, y5: six pairs of state words, in LDM's order
 *
 * In the fast build a permutation and its bulk loops run one unrolled body. No register is left
 * to say who called, so the flags do: the body changes neither C nor V, and V means a bulk loop.
 */
#ifndef AGLAR_PERM_TARGET_THUMB2_FRAME_H
#define AGLAR_PERM_TARGET_THUMB2_FRAME_H

/* clang-format off */

/* Offsets from sp. A bare permutation has at most the first two. */
#define T2_STATE    0
#define T2_SPILL    4       /* two words, wiped after use */
#define T2_BODY     12      /* the address of the body */
#define T2_RESUME   16      /* where the body returns to */
#define T2_OUT      20
#define T2_IN       24
#define T2_BLOCKS   28
#define T2_FRAME    32

.macro T2_NAME_REGISTERS
    ta .req r0
    tb .req r1
    x0 .req r2
    y0 .req r3
    x1 .req r4
    y1 .req r5
    x2 .req r6
    y2 .req r7
    x3 .req r8
    y3 .req r9
    x4 .req r10
    y4 .req r11
    x5 .req r12
    y5 .req lr
.endm

.macro T2_RELEASE_REGISTERS
    .irp name, ta, tb, x0, y0, x1, y1, x2, y2, x3, y3, x4, y4, x5, y5
    .unreq \name
    .endr
.endm

/* Where a body leaves for the bulk loop that called it, if one did. */
.macro T2_RESUME_BULK
    it      vs
    ldrvs   pc, [sp, #T2_RESUME]
.endm

/*
 * A bulk loop is written as
 *
 *      T2_BULK_BEGIN name, body    ta is the state's address: load the state
 *      T2_BULK_BLOCK name          mix one block in
 *      T2_BULK_PERMUTE name        finish what the body left undone
 *      T2_BULK_REPEAT name         store the state
 *      T2_BULK_END name, body
 */
.macro T2_BULK_BEGIN name, body
    FUNCTION \name
    ENTER   r1-r11
#ifdef AGLAR_PURE_CODE
    movw    r4, #:lower16:(\body - (.L\name\()_anchor + 4))
    movt    r4, #:upper16:(\body - (.L\name\()_anchor + 4))
#else
    ldr     r4, .L\name\()_offset
#endif
.L\name\()_anchor:
    add     r4, pc
    adr.w   r5, .L\name\()_resume + 1
    push    {r0-r2, r4, r5}
    mov     tb, r3
.endm

/* tb counts the blocks left. It is below 2^31, so the comparison overflows and sets V. */
.macro T2_BULK_BLOCK name
.L\name\()_block:
    cmp     tb, #0x80000000
.endm

/* Not a branch: a linker may route one between sections through r12, which holds state. */
.macro T2_BULK_PERMUTE name
    ldr     pc, [sp, #T2_BODY]
.L\name\()_resume:
    LANDING_PAD
.endm

.macro T2_BULK_REPEAT name
    ldr     tb, [sp, #T2_BLOCKS]
    subs    tb, #1
    str     tb, [sp, #T2_BLOCKS]
    bne     .L\name\()_block
    ldr     ta, [sp, #T2_STATE]
.endm

/* tb is zero after the last block. */
.macro T2_BULK_END name, body
    strd    tb, tb, [sp, #T2_SPILL]
    add     sp, #T2_FRAME
    RETURN  r4-r11
#ifndef AGLAR_PURE_CODE
    .balign 4
.L\name\()_offset:
    .word   \body - (.L\name\()_anchor + 4)
#endif
    END_FUNCTION \name
.endm

/* Starts a small build's loop that serves all three operations. What follows finds its aglar_op in
 * the two low bits of r0, which an aligned state leaves free. */
.macro T2_SHARED_LOOP name
    FUNCTION \name\()_decrypt_thumb2
    adds    r0, #AGLAR_OP_DECRYPT - AGLAR_OP_ENCRYPT
    ENTRY   \name\()_encrypt_thumb2
    adds    r0, #AGLAR_OP_ENCRYPT
    ENTRY   \name\()_absorb_thumb2
.endm

/* clang-format on */

#endif
