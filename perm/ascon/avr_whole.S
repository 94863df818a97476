/* Whole Ascon messages for AVR. The state is at Z, on the stack; see avr_registers.h. */
#include "perm/asm.h"

#if defined(AGLAR_HAVE_AVR) && !defined(AGLAR_SMALL)
#include "perm/ascon/avr_registers.h"

/* The frame, after the state. */
#define ASCON_AVR_MESSAGE 40            /* for a hash, the length of the output */
#define ASCON_AVR_RESULT 42             /* the tag or the digest */
#define ASCON_AVR_OP 44
#define ASCON_AVR_LAST_LEN 45
#define ASCON_AVR_FRAME 46

.macro ASCON_AVR_PAIR move, register, pointer, offset
  .irp i, 0, 1
    .ifc \move, ldd
    ldd     \register + \i, \pointer + \offset + \i
    .else
    std     \pointer + \offset + \i, \register + \i
    .endif
  .endr
.endm

.macro ASCON_AVR_OPEN_FRAME
    AVR_SAVE 2
    AVR_STACK_POINTER
    sbiw    r30, ASCON_AVR_FRAME
    AVR_SET_STACK_POINTER
    adiw    r30, 1
.endm

/* How both functions end. */
FUNCTION aglar_ascon_close_frame_avr
    clr     r1
    ldi     r24, 5
1:  .rept 8
    st      Z+, r1
    .endr
    dec     r24
    brne    1b
    adiw    r30, ASCON_AVR_FRAME - 40 - 1
    AVR_SET_STACK_POINTER
    AVR_RESTORE_AND_WIPE 2
    ret
END_FUNCTION aglar_ascon_close_frame_avr

/* Turns the length in r25:r24 into whole blocks, and notes what is left over. */
.macro ASCON_AVR_SPLIT rate_log2
    mov     r22, r24
    andi    r22, (1 << \rate_log2) - 1
    std     Z + ASCON_AVR_LAST_LEN, r22
  .rept \rate_log2
    lsr     r25
    ror     r24
  .endr
.endm

.macro ASCON_AVR_RUN rounds
    ldi     ASCON_AVR_CONSTANT, ASCON_AVR_CONSTANT_OF(\rounds)
    AVR_CALL aglar_ascon_rounds_avr
.endm

/* What was left over and its padding, from Y to X, for the operation in r25. */
FUNCTION aglar_ascon_last_block_avr
    ASCON_AVR_MOVE std, ASCON_AVR_HALF, 0, last=3
    ASCON_AVR_MOVE std, ASCON_AVR_A, 1
    movw    r20, r30
    ldd     r24, Z + ASCON_AVR_LAST_LEN
    rjmp    3f
1:  ld      r22, Y+
    eor     r23, r22
    tst     r25
    breq    2f                          /* absorbing */
    st      X+, r23
    sbrc    r25, 1
    mov     r23, r22                    /* decrypting */
2:  st      Z+, r23
3:  ld      r23, Z
    subi    r24, 1
    brcc    1b
    ldi     r22, 1
    eor     r23, r22
    st      Z, r23
    movw    r30, r20
    ASCON_AVR_MOVE ldd, ASCON_AVR_HALF, 0, last=3
    ASCON_AVR_MOVE ldd, ASCON_AVR_A, 1
    ret
END_FUNCTION aglar_ascon_last_block_avr

/* The next 8 bytes at X, as or into a word in registers, or x<index> in memory. */
.macro ASCON_AVR_TAKE word, how
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    .ifc \how, as
    ld      ASCON_AVR_BYTE(\word, \i), X+
    .else
    ld      r22, X+
    eor     ASCON_AVR_BYTE(\word, \i), r22
    .endif
  .endr
.endm

.macro ASCON_AVR_TAKE_IN_MEMORY index, how
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ld      r22, X+
    .ifc \how, into
    ldd     r23, Z + 8 * \index + \i
    eor     r22, r23
    .endif
    std     Z + 8 * \index + \i, r22
  .endr
.endm

/* void aglar_ascon_aead128_whole_avr(const aglar_message *message, uint8_t *tag, aglar_op op) */
FUNCTION aglar_ascon_aead128_whole_avr
    ASCON_AVR_OPEN_FRAME
    ASCON_AVR_PAIR std, 24, Z, ASCON_AVR_MESSAGE
    ASCON_AVR_PAIR std, 22, Z, ASCON_AVR_RESULT
    std     Z + ASCON_AVR_OP, r20
  .irp i, 0, 1, 2, 3
    ldi     r22, (ASCON_AEAD_IV_LOW >> (8 * \i)) & 0xff
    mov     ASCON_AVR_HALF + \i, r22
    ldi     r22, (ASCON_AEAD_IV_HIGH >> (8 * \i)) & 0xff
    std     Z + 4 + \i, r22
  .endr
    rcall   .Lascon_avr_point_at_key
    ASCON_AVR_TAKE ASCON_AVR_A, as
    ASCON_AVR_TAKE_IN_MEMORY 2, as
    ASCON_AVR_PAIR ldd, 26, Y, AGLAR_MESSAGE_NONCE
    ASCON_AVR_TAKE ASCON_AVR_B, as
    ASCON_AVR_TAKE_IN_MEMORY 4, as
    rcall   .Lascon_avr_big_rounds_and_key

    ASCON_AVR_PAIR ldd, 24, Y, AGLAR_MESSAGE_AD_LEN
    sbiw    r24, 0
    breq    1f
    ASCON_AVR_PAIR ldd, 22, Y, AGLAR_MESSAGE_AD
    movw    r28, r22
    ASCON_AVR_SPLIT 4
    AVR_CALL aglar_ascon_absorb_16_avr
    clr     r25
    AVR_CALL aglar_ascon_last_block_avr
    ASCON_AVR_RUN ASCON_SLIM
1:  ldd     r22, Z + 39
    subi    r22, 0x80
    std     Z + 39, r22

    ASCON_AVR_PAIR ldd, 28, Z, ASCON_AVR_MESSAGE
    ASCON_AVR_PAIR ldd, 24, Y, AGLAR_MESSAGE_LEN
    ASCON_AVR_PAIR ldd, 26, Y, AGLAR_MESSAGE_OUT
    ASCON_AVR_PAIR ldd, 22, Y, AGLAR_MESSAGE_IN
    movw    r28, r22
    ASCON_AVR_SPLIT 4
    ldd     r22, Z + ASCON_AVR_OP
    cpi     r22, AGLAR_OP_ENCRYPT
    brne    2f
    AVR_CALL aglar_ascon_encrypt_16_avr
    rjmp    3f
2:  AVR_CALL aglar_ascon_decrypt_16_avr
3:  ldd     r25, Z + ASCON_AVR_OP
    AVR_CALL aglar_ascon_last_block_avr

    rcall   .Lascon_avr_point_at_key
    ASCON_AVR_TAKE_IN_MEMORY 2, into
    ASCON_AVR_TAKE ASCON_AVR_B, into
    rcall   .Lascon_avr_big_rounds_and_key
    ASCON_AVR_PAIR ldd, 28, Z, ASCON_AVR_RESULT
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ldd     r22, Z + 32 + \i
    std     Y + \i, ASCON_AVR_BYTE(ASCON_AVR_B, \i)
    std     Y + 8 + \i, r22
  .endr
    AVR_JUMP aglar_ascon_close_frame_avr

.Lascon_avr_big_rounds_and_key:
    ASCON_AVR_RUN ASCON_BIG
    rcall   .Lascon_avr_point_at_key
    ASCON_AVR_TAKE ASCON_AVR_B, into
    ASCON_AVR_TAKE_IN_MEMORY 4, into
    ret

/* Y is then the message, and X the key. */
.Lascon_avr_point_at_key:
    ASCON_AVR_PAIR ldd, 28, Z, ASCON_AVR_MESSAGE
    ASCON_AVR_PAIR ldd, 26, Y, AGLAR_MESSAGE_KEY
    ret
END_FUNCTION aglar_ascon_aead128_whole_avr

/* void aglar_ascon_hash_whole_avr(const uint32_t *start_in_flash, uint8_t *out, size_t out_len,
 *                                 const uint8_t *in, size_t in_len) */
FUNCTION aglar_ascon_hash_whole_avr
    ASCON_AVR_OPEN_FRAME
    ASCON_AVR_PAIR std, 22, Z, ASCON_AVR_RESULT
    ASCON_AVR_PAIR std, 20, Z, ASCON_AVR_MESSAGE
    movw    r28, r30
    movw    r30, r24
    FLASH_OPEN_AT_Z
    ldi     r24, 10
1:  .rept 4
    FLASH_NEXT_BYTE r0
    st      Y+, r0
    .endr
    dec     r24
    brne    1b
    FLASH_CLOSE
    movw    r30, r28
    sbiw    r30, 40
    movw    r28, r18
    movw    r24, r16
    ASCON_AVR_TRANSFER ldd

    ASCON_AVR_SPLIT 3
    AVR_CALL aglar_ascon_absorb_8_avr
    clr     r25
    AVR_CALL aglar_ascon_last_block_avr

    ASCON_AVR_PAIR ldd, 24, Z, ASCON_AVR_MESSAGE
    ASCON_AVR_PAIR ldd, 26, Z, ASCON_AVR_RESULT
    ASCON_AVR_SPLIT 3
    AVR_CALL aglar_ascon_squeeze_8_avr
    ldd     r24, Z + ASCON_AVR_LAST_LEN
    tst     r24
    breq    3f
    ASCON_AVR_PAIR std, 26, Z, ASCON_AVR_RESULT
    ASCON_AVR_RUN ASCON_BIG
    ASCON_AVR_MOVE std, ASCON_AVR_HALF, 0, last=3
    ASCON_AVR_PAIR ldd, 26, Z, ASCON_AVR_RESULT
    ldd     r24, Z + ASCON_AVR_LAST_LEN
    movw    r28, r30
2:  ld      r22, Y+
    st      X+, r22
    dec     r24
    brne    2b
3:  AVR_JUMP aglar_ascon_close_frame_avr
END_FUNCTION aglar_ascon_hash_whole_avr
#endif
