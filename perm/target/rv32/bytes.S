/* Data of any alignment and length, on its way to and from the frame's buffer. */
#include "perm/asm.h"

#ifdef AGLAR_HAVE_RV32
#include "perm/target/rv32/frame.h"

/* Copies TC bytes from TB to TA, and leaves both just past them. */
    FUNCTION aglar_rv32_copy
#ifndef AGLAR_SMALL
    addi    TC, TC, -4
    bltz    TC, 2f
1:  .irp byte, 0, 1, 2, 3
    lbu     TD, \byte(TB)
    sb      TD, \byte(TA)
    .endr
    addi    TA, TA, 4
    addi    TB, TB, 4
    addi    TC, TC, -4
    bgez    TC, 1b
2:  addi    TC, TC, 4
#endif
    beqz    TC, 4f
    add     TC, TC, TA
3:  lbu     TD, 0(TB)
    sb      TD, 0(TA)
    addi    TA, TA, 1
    addi    TB, TB, 1
    bne     TA, TC, 3b
4:  jr      LINK
    END_FUNCTION aglar_rv32_copy

/*
 * XORs TC bytes at IN with the buffer's, and unless absorbing writes the result to OUT. The buffer
 * takes that result, or when decrypting the input. Leaves IN, OUT and TA just past their bytes.
 *
 *   TA   the place in the buffer       TB   the result
 *   TC   the end there                 TD   the input
 */
    FUNCTION aglar_rv32_duplex
    mv      TA, sp
    add     TC, TC, sp
#ifndef AGLAR_SMALL
    j       4f
1:  lbu     TD, 0(IN)
    .irp byte, 1, 2, 3
    lbu     TB, \byte(IN)
    slli    TB, TB, 8 * \byte
    or      TD, TD, TB
    .endr
    lw      TB, 0(TA)
    addi    IN, IN, 4
    xor     TB, TB, TD
    bgtz    OP, 2f
    mv      TD, TB
2:  sw      TD, 0(TA)
    bltz    OP, 3f
    sb      TB, 0(OUT)
    .irp byte, 1, 2, 3
    srli    TB, TB, 8
    sb      TB, \byte(OUT)
    .endr
    addi    OUT, OUT, 4
3:  addi    TA, TA, 4
4:  addi    TB, TA, 3
    bltu    TB, TC, 1b
#endif
    beq     TA, TC, 8f
5:  lbu     TD, 0(IN)
    lbu     TB, 0(TA)
    addi    IN, IN, 1
    xor     TB, TB, TD
    bgtz    OP, 6f
    mv      TD, TB
6:  sb      TD, 0(TA)
    bltz    OP, 7f
    sb      TB, 0(OUT)
    addi    OUT, OUT, 1
7:  addi    TA, TA, 1
    bne     TA, TC, 5b
8:  jr      LINK
    END_FUNCTION aglar_rv32_duplex
#endif
