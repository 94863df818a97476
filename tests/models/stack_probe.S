/*
 * Shows what a Thumb-2 function leaves on the stack.
 *
 *   void stack_probe(a, b, c, uint8_t copy[128], function): calls function(a, b, c), then copies
 *   the 128 bytes below the stack pointer.
 */
    .syntax unified
    .thumb
    .globl  stack_probe
    .type   stack_probe, %function
stack_probe:
    push    {r3, lr}
    ldr     r3, [sp, #8]
    blx     r3
    ldr     r0, [sp]
    sub     sp, #128
    .rept 128 / 4
        pop {r1}
        stm r0!, {r1}
    .endr
    pop     {r3, pc}
