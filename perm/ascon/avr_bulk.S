/* Ascon's bulk loops for AVR; avr_registers.h has the register map. */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_AVR) && !defined(AGLAR_SMALL)
#include "perm/ascon/avr_registers.h"

/* The next byte of the input at Y, the output at X, and the rate. */
.macro ASCON_AVR_MIX op, rate_byte
  .ifc \op, squeeze
    st      X+, \rate_byte
  .else
    ld      r22, Y+
    eor     \rate_byte, r22
    .ifnc \op, absorb
    st      X+, \rate_byte
    .endif
    .ifc \op, decrypt
    mov     \rate_byte, r22
    .endif
  .endif
.endm

.macro ASCON_AVR_BLOCK op, rate
  .irp i, 0, 1, 2, 3
    ASCON_AVR_MIX \op, (ASCON_AVR_HALF+\i)
  .endr
  .irp i, 4, 5, 6, 7
    ldd     r23, Z + \i
    ASCON_AVR_MIX \op, r23
    .ifnc \op, squeeze
    std     Z + \i, r23
    .endif
  .endr
  .if \rate == 16
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ASCON_AVR_MIX \op, ASCON_AVR_BYTE(ASCON_AVR_A,\i)
    .endr
  .endif
.endm

/* The rounds, which take the registers of the count of blocks and of the pointers. */
.macro ASCON_AVR_ROUNDS rounds
  .irp n, 24, 25, 26, 27, 28, 29
    push    \n
  .endr
    ldi     ASCON_AVR_CONSTANT, ASCON_AVR_CONSTANT_OF(\rounds)
    AVR_CALL aglar_ascon_rounds_avr
  .irp n, 29, 28, 27, 26, 25, 24
    pop     \n
  .endr
.endm

/* `blocks` is a subroutine on the state in registers, for r25:r24 blocks, perhaps none.
 * void name(uint32_t *state, uint8_t *out, const uint8_t *in, size_t blocks) is built on it. */
.macro ASCON_AVR_LOOP name, blocks, op, rate, rounds
FUNCTION \blocks
1:  sbiw    r24, 1
    brcc    2f
    ret
2:
  .ifc \op, squeeze
    ASCON_AVR_ROUNDS \rounds
    ASCON_AVR_BLOCK \op, \rate
  .else
    ASCON_AVR_BLOCK \op, \rate
    ASCON_AVR_ROUNDS \rounds
  .endif
    rjmp    1b
END_FUNCTION \blocks

FUNCTION \name
    AVR_SAVE 2
    AVR_CALL aglar_ascon_enter_loop_avr
    AVR_CALL \blocks
    AVR_JUMP aglar_ascon_leave_avr
END_FUNCTION \name
.endm

FUNCTION aglar_ascon_enter_loop_avr
    movw    r30, r24
    movw    r26, r22
    movw    r28, r20
    movw    r24, r18
    ASCON_AVR_TRANSFER ldd
    ret
END_FUNCTION aglar_ascon_enter_loop_avr

ASCON_AVR_LOOP aglar_ascon_aead128_absorb_avr, aglar_ascon_absorb_16_avr, absorb, 16, ASCON_SLIM
ASCON_AVR_LOOP aglar_ascon_aead128_encrypt_avr, aglar_ascon_encrypt_16_avr, encrypt, 16, ASCON_SLIM
ASCON_AVR_LOOP aglar_ascon_aead128_decrypt_avr, aglar_ascon_decrypt_16_avr, decrypt, 16, ASCON_SLIM
ASCON_AVR_LOOP aglar_ascon_hash_absorb_avr, aglar_ascon_absorb_8_avr, absorb, 8, ASCON_BIG
ASCON_AVR_LOOP aglar_ascon_hash_squeeze_avr, aglar_ascon_squeeze_8_avr, squeeze, 8, ASCON_BIG
#endif
