/* Saving r8-r11, which ARMv6-M can push and pop only by way of low registers. */
#ifndef AGLAR_PERM_TARGET_THUMB1_FRAME_H
#define AGLAR_PERM_TARGET_THUMB1_FRAME_H

/* clang-format off */
/* Takes 36 bytes of stack. */
.macro THUMB1_ENTER
    push    {r4-r7, lr}
    mov     r4, r8
    mov     r5, r9
    mov     r6, r10
    mov     r7, r11
    push    {r4-r7}
.endm

.macro THUMB1_RETURN
    pop     {r0-r3}
    mov     r8, r0
    mov     r9, r1
    mov     r10, r2
    mov     r11, r3
    pop     {r4-r7, pc}
.endm
/* clang-format on */

#endif
