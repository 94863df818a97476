/*
 * Ascon and its bulk loops on five states, for AArch64. A NEON register holds only two words and
 * cannot rotate them, so just lanes 0 and 1 are there, and three are in general registers.
 *
 *                 state             scratch
 *   lanes 0, 1    v0-v4             v16-v28;  v31 has the round constant
 *   lane n of 2-4 s0_n to s4_n      a_n, b_n, c_n
 *
 * The `sha3` back end differs from `neon` only in its rounds. They keep zero in v30.
 *
 *   x0  the lanes   x1  the round constant   x27  the block's offset   x28  blocks or rounds left
 */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_A64) && defined(AGLAR_HAVE_NEON)
#include "perm/ascon/ascon.h"
#include "perm/ascon/constant_a64.h"
#include "perm/target/aarch64/five_lanes.h"

#define FIVE_ASCON_OP 96
#define FIVE_ASCON_FRAME 112

.macro FIVE_ASCON_LANE n, s0, s1, s2, s3, s4, a, b, c
    s0_\n .req \s0
    s1_\n .req \s1
    s2_\n .req \s2
    s3_\n .req \s3
    s4_\n .req \s4
    a_\n .req \a
    b_\n .req \b
    c_\n .req \c
    k_\n .req x1
.endm

FIVE_ASCON_LANE 2, x2, x3, x4, x5, x6, x7, x8, x9
FIVE_ASCON_LANE 3, x10, x11, x12, x13, x14, x15, x16, x17
FIVE_ASCON_LANE 4, x19, x20, x21, x22, x23, x24, x25, x26

/* One instruction in each scalar lane. */
.macro FIVE_ASCON_SCALARS instruction, to, first, second, bits=0
.irp n, 2, 3, 4
  .if \bits
    \instruction \to\()_\n, \first\()_\n, \second\()_\n, ror #\bits
  .else
    \instruction \to\()_\n, \first\()_\n, \second\()_\n
  .endif
.endr
.endm

/* Vector word i is in v(16 + i) after the S-box. Its two rotations are built in v(i) and
 * v(24 + i). A shift is the one vector instruction that Cortex-A55's model pairs with another. */
.macro FIVE_ASCON_SHIFT to, word, bits, beside:vararg
    shl     v\to\().2d, v\word\().2d, #64 - \bits
    \beside
.endm

.macro FIVE_ASCON_INSERT word, first, first_bits, second, second_bits
    sri     v\first\().2d, v\word\().2d, #\first_bits
    sri     v\second\().2d, v\word\().2d, #\second_bits
.endm

/* The round constant, and the vectors' S-box. It starts from a = x1 ^ x2, b = x0 ^ x4 and
 * c = x3 ^ x4; in vectors, v21-v23. */
.macro FIVE_ASCON_BEGIN_ROUND
    dup     v31.2d, x1
    FIVE_ASCON_SCALARS eor, s2, s2, k
    FIVE_XOR 23, 3, 4
    FIVE_LOGIC orn, 18, 3, 4
    FIVE_XOR 2, 2, 31
    FIVE_XOR 22, 0, 4
    FIVE_XOR 21, 1, 2
    FIVE_LOGIC orr, 19, 0, 23
    FIVE_XOR 18, 18, 21
    FIVE_XOR 17, 1, 3
    FIVE_XOR 19, 19, 21
    FIVE_LOGIC bic, 20, 1, 22
    FIVE_LOGIC orr, 17, 17, 21
    FIVE_LOGIC bic, 16, 2, 1
    FIVE_XOR 20, 20, 23
    FIVE_XOR 16, 16, 22
    FIVE_XOR 17, 17, 22
    FIVE_XOR 16, 16, 20
.endm

/* The scalar lanes from the middle of the S-box on. Sets the flags to `hi` if rounds are left. */
.macro FIVE_ASCON_END_SCALARS
    FIVE_ASCON_SCALARS eor, s3, s3, s1
    FIVE_ASCON_SCALARS eor, s4, s4, a           /* new word 2 */
    FIVE_ASCON_SCALARS eor, s2, s2, b
    FIVE_ASCON_SCALARS orr, s3, s3, a
    FIVE_ASCON_SCALARS bic, s1, s1, b
    FIVE_ASCON_SCALARS eor, s3, s3, b           /* new word 1 */
    FIVE_ASCON_SCALARS orr, s0, s0, c
    FIVE_ASCON_SCALARS eor, c, c, s1            /* new word 4 */
    FIVE_ASCON_SCALARS eor, s1, s3, s3, 22
    FIVE_ASCON_SCALARS eor, b, s2, c            /* new word 0 */
    FIVE_ASCON_SCALARS eor, s2, s4, s4, 5
    FIVE_ASCON_SCALARS eor, a, a, s0            /* new word 3 */
    FIVE_ASCON_SCALARS eor, s1, s3, s1, 39
    FIVE_ASCON_SCALARS eor, s2, s4, s2, 1
    FIVE_ASCON_SCALARS eor, s0, b, b, 9
    FIVE_ASCON_SCALARS eor, s4, c, c, 34
    FIVE_ASCON_SCALARS eor, s3, a, a, 7
    FIVE_ASCON_SCALARS eor, s0, b, s0, 19
    FIVE_ASCON_SCALARS eor, s4, c, s4, 7
    FIVE_ASCON_SCALARS eor, s3, a, s3, 10
    sub     x1, x1, #0x0f
    cmp     x1, #0x3c
.endm

/* The subroutine that the permutation and the loops share: the rounds from x1's to the last. */
FUNCTION aglar_ascon_five_rounds_neon
1:  FIVE_ASCON_BEGIN_ROUND

    FIVE_ASCON_SHIFT 2, 18, 1, eor b_2, s0_2, s4_2
    FIVE_ASCON_SHIFT 26, 18, 6, eor b_3, s0_3, s4_3
    FIVE_ASCON_SHIFT 3, 19, 10, eor b_4, s0_4, s4_4
    FIVE_ASCON_SHIFT 27, 19, 17, eor c_2, s3_2, s4_2
    FIVE_ASCON_INSERT 18, 2, 1, 26, 6
    FIVE_ASCON_INSERT 19, 3, 10, 27, 17
    FIVE_ASCON_SCALARS eor, a, s1, s2
    FIVE_ASCON_SCALARS bic, s2, s2, s1
    FIVE_ASCON_SHIFT 4, 20, 7, eor c_3, s3_3, s4_3
    FIVE_ASCON_SHIFT 28, 20, 41, eor c_4, s3_4, s4_4
    FIVE_ASCON_SHIFT 1, 17, 39, orn s4_2, s3_2, s4_2
    FIVE_ASCON_SHIFT 25, 17, 61, orn s4_3, s3_3, s4_3
    FIVE_ASCON_SHIFT 0, 16, 19, orn s4_4, s3_4, s4_4
    FIVE_ASCON_SHIFT 24, 16, 28
    FIVE_ASCON_INSERT 20, 4, 7, 28, 41
    FIVE_ASCON_INSERT 17, 1, 39, 25, 61
    FIVE_ASCON_INSERT 16, 0, 19, 24, 28

    FIVE_ASCON_END_SCALARS

    FIVE_XOR 2, 2, 18
    FIVE_XOR 3, 3, 19
    FIVE_XOR 4, 4, 20
    FIVE_XOR 1, 1, 17
    FIVE_XOR 0, 0, 16
    FIVE_XOR 2, 2, 26
    FIVE_XOR 3, 3, 27
    FIVE_XOR 4, 4, 28
    FIVE_XOR 1, 1, 25
    FIVE_XOR 0, 0, 24
    b.hi    1b
    ret
END_FUNCTION aglar_ascon_five_rounds_neon

#ifdef AGLAR_HAVE_SHA3
/* Two instructions of the SHA3 extension, by number: to name them, an assembler would have to be
 * told that every CPU has ARMv8.2. xar is ror(a ^ b, bits), and eor3 is a ^ b ^ c. */
.macro FIVE_XAR to, a, b, bits
    .inst   0xce800000 | (\b << 16) | ((\bits) << 10) | (\a << 5) | \to
.endm

.macro FIVE_EOR3 to, a, b, c
    .inst   0xce000000 | (\b << 16) | (\c << 10) | (\a << 5) | \to
.endm

/* word ^ ror(word ^ ror(word, second - first), first) */
.macro FIVE_ASCON_DIFFUSE to, word, first, second
    FIVE_XAR \to, \word, 30, (\second-\first)
    FIVE_XAR \to, \to, \word, \first
    FIVE_XOR \to, \to, \word
.endm

/* Neoverse cores run the extension on one pipe, so two of the words still shift on the others. */
FUNCTION aglar_ascon_five_rounds_sha3
    movi    v30.16b, #0
1:  FIVE_ASCON_BEGIN_ROUND
    FIVE_ASCON_SCALARS eor, b, s0, s4
    FIVE_ASCON_DIFFUSE 2, 18, 1, 6
    FIVE_ASCON_SCALARS eor, c, s3, s4
    FIVE_ASCON_DIFFUSE 3, 19, 10, 17
    FIVE_ASCON_SCALARS eor, a, s1, s2
    FIVE_ASCON_DIFFUSE 4, 20, 7, 41
    FIVE_ASCON_SCALARS bic, s2, s2, s1
    FIVE_ASCON_SHIFT 1, 17, 39
    FIVE_ASCON_SHIFT 25, 17, 61
    FIVE_ASCON_SHIFT 0, 16, 19
    FIVE_ASCON_SHIFT 24, 16, 28
    FIVE_ASCON_SCALARS orn, s4, s3, s4
    FIVE_ASCON_INSERT 17, 1, 39, 25, 61
    FIVE_ASCON_INSERT 16, 0, 19, 24, 28
    FIVE_EOR3 1, 1, 17, 25
    FIVE_EOR3 0, 0, 16, 24
    FIVE_ASCON_END_SCALARS
    b.hi    1b
    ret
END_FUNCTION aglar_ascon_five_rounds_sha3
#endif

/* Points at one field's memory: x1 and x30 for the vector lanes, and c_n. */
.macro FIVE_ASCON_POINT_AT field
    ldr     x1, [x0, #\field]
    ldr     x30, [x0, #\field + AGLAR_LANE_SIZE]
.irp n, 2, 3, 4
    ldr     c_\n, [x0, #\field + \n * AGLAR_LANE_SIZE]
.endr
.endm

/* Between two words of each vector lane, and each word in both lanes. */
.macro FIVE_ASCON_TRANSPOSE to_a, to_b, a, b
    trn1    v\to_a\().2d, v\a\().2d, v\b\().2d
    trn2    v\to_b\().2d, v\a\().2d, v\b\().2d
.endm

.macro FIVE_ASCON_TRANSFER pair, single
    FIVE_ASCON_POINT_AT AGLAR_LANE_STATE
    \pair   q16, q18, [x1]
    \pair   q17, q19, [x30]
    \single d4, [x1, #32]
    \single d20, [x30, #32]
.irp n, 2, 3, 4
    \pair   s0_\n, s1_\n, [c_\n]
    \pair   s2_\n, s3_\n, [c_\n, #16]
    \single s4_\n, [c_\n, #32]
.endr
.endm

.macro FIVE_ASCON_PRESERVE action
    \action x27, x28, 80, FIVE_ASCON_FRAME
    \action x25, x26, 64, FIVE_ASCON_FRAME
    \action x23, x24, 48, FIVE_ASCON_FRAME
    \action x21, x22, 32, FIVE_ASCON_FRAME
    \action x19, x20, 16, FIVE_ASCON_FRAME
.endm

.macro FIVE_ASCON_ENTER
    OPEN_FRAME FIVE_ASCON_FRAME
    FIVE_ASCON_PRESERVE SAVE_PAIR
    mov     x27, #0
    mov     x28, x1
    str     w2, [sp, #FIVE_ASCON_OP]
    FIVE_ASCON_TRANSFER ldp, ldr
    FIVE_ASCON_TRANSPOSE 0, 1, 16, 17
    FIVE_ASCON_TRANSPOSE 2, 3, 18, 19
    trn1    v4.2d, v4.2d, v20.2d
.endm

.macro FIVE_ASCON_LEAVE
    FIVE_ASCON_TRANSPOSE 16, 17, 0, 1
    FIVE_ASCON_TRANSPOSE 18, 19, 2, 3
    trn2    v20.2d, v4.2d, v4.2d
    FIVE_ASCON_TRANSFER stp, str
    ldr     x30, [sp, #8]
    FIVE_ASCON_PRESERVE RESTORE_PAIR
    CLOSE_FRAME_AND_RETURN FIVE_ASCON_FRAME
.endm

/* Runs the rounds from that constant on, then goes to `loop` unless the block was the last. */
.macro FIVE_ASCON_END_BLOCK backend, rate, constant, loop
    mov     x1, #\constant
    add     x27, x27, #\rate
    sub     x28, x28, #1
    BRANCH_TO bl, aglar_ascon_five_rounds_\backend
    cbnz    x28, \loop
.endm

.macro FIVE_ASCON_CALLS backend
/* void aglar_ascon_five_<backend>(const aglar_lane *lanes, unsigned rounds) */
FUNCTION aglar_ascon_five_\backend
    FIVE_ASCON_ENTER
    cbz     w28, 2f
1:  A64_ASCON_CONSTANT w1, w28
    cmp     w28, #ASCON_BIG
    sub     w28, w28, #1
    csel    w28, w28, wzr, hi           /* a round before the last twelve runs alone */
    BRANCH_TO bl, aglar_ascon_five_rounds_\backend
    cbnz    w28, 1b
2:  FIVE_ASCON_LEAVE
END_FUNCTION aglar_ascon_five_\backend

/* void aglar_ascon_aead128_five_blocks_<backend>(const aglar_lane *, size_t blocks, aglar_op) */
FUNCTION aglar_ascon_aead128_five_blocks_\backend
    FIVE_ASCON_ENTER
1:  FIVE_ASCON_POINT_AT AGLAR_LANE_IN
    ldr     q16, [x1, x27]
    ldr     q17, [x30, x27]
    ldr     w1, [sp, #FIVE_ASCON_OP]
.irp n, 2, 3, 4
    add     c_\n, c_\n, x27
.endr
.irp n, 2, 3, 4
    ldp     a_\n, b_\n, [c_\n]
.endr
    FIVE_ASCON_TRANSPOSE 18, 19, 16, 17
    FIVE_ASCON_SCALARS eor, s0, s0, a
    FIVE_ASCON_SCALARS eor, s1, s1, b
    FIVE_XOR 0, 0, 18
    FIVE_XOR 1, 1, 19
    cmp     w1, #1
    b.lo    2f                          /* absorbing */

    FIVE_ASCON_POINT_AT AGLAR_LANE_OUT
    FIVE_ASCON_TRANSPOSE 16, 17, 0, 1
.irp n, 2, 3, 4
    add     c_\n, c_\n, x27
.endr
.irp n, 2, 3, 4
    stp     s0_\n, s1_\n, [c_\n]
.endr
    str     q16, [x1, x27]
    str     q17, [x30, x27]
    b.eq    2f                          /* encrypting */

    mov     v0.16b, v18.16b
    mov     v1.16b, v19.16b
.irp n, 2, 3, 4
    mov     s0_\n, a_\n
    mov     s1_\n, b_\n
.endr
2:  FIVE_ASCON_END_BLOCK \backend, ASCON_AEAD_RATE, 0xb4, 1b
    FIVE_ASCON_LEAVE
END_FUNCTION aglar_ascon_aead128_five_blocks_\backend

/* void aglar_ascon_hash_five_blocks_<backend>(const aglar_lane *, size_t blocks, aglar_op) */
FUNCTION aglar_ascon_hash_five_blocks_\backend
    FIVE_ASCON_ENTER
1:  FIVE_ASCON_POINT_AT AGLAR_LANE_IN
    ldr     d16, [x1, x27]
    ldr     d17, [x30, x27]
.irp n, 2, 3, 4
    ldr     a_\n, [c_\n, x27]
.endr
    trn1    v16.2d, v16.2d, v17.2d
    FIVE_ASCON_SCALARS eor, s0, s0, a
    FIVE_XOR 0, 0, 16
    FIVE_ASCON_END_BLOCK \backend, ASCON_HASH_RATE, 0xf0, 1b
    FIVE_ASCON_LEAVE
END_FUNCTION aglar_ascon_hash_five_blocks_\backend
.endm

FIVE_ASCON_CALLS neon
#ifdef AGLAR_HAVE_SHA3
FIVE_ASCON_CALLS sha3
#endif

.irp name, s0, s1, s2, s3, s4, a, b, c, k
    .unreq \name\()_2
    .unreq \name\()_3
    .unreq \name\()_4
.endr

#endif
