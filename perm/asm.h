/*
 * What every assembly file includes first, outside any guard, so that even an empty object
 * keeps its program's non-executable stack and its BTI or CET marking.
 *
 *   FUNCTION name     starts a function, hidden from other shared objects, in its own section
 *   PUBLIC name       straight after FUNCTION: a second name, which is exported
 *   END_FUNCTION name
 */
#ifndef AGLAR_PERM_ASM_H
#define AGLAR_PERM_ASM_H

#include "perm/config.h"

/* clang-format off */
#if defined(__ELF__) && !defined(__AVR__)
    .pushsection .note.GNU-stack, "", %progbits
    .popsection

.macro PROPERTY_NOTE type, features, alignment
    .pushsection .note.gnu.property, "a", %note
    .balign \alignment
    .long   4, 8 + \alignment, 5        /* name size, body size, NT_GNU_PROPERTY_TYPE_0 */
    .asciz  "GNU"
    .long   \type, 4, \features
    .balign \alignment
    .popsection
.endm

#if defined(__aarch64__)
    PROPERTY_NOTE 0xc0000000, 3, 8      /* BTI and PAC */
#elif defined(__CET__)
    PROPERTY_NOTE 0xc0000002, __CET__, __SIZEOF_POINTER__
#endif
#endif

#if defined(__aarch64__)

.macro FUNCTION name
#if defined(__APPLE__)
    .text
    .globl  _\name
    .private_extern _\name
    .balign 16
_\name:
#else
    .section .text.\name, "ax", %progbits
    .globl  \name
    .hidden \name
    .type   \name, %function
    .balign 16
\name:
#endif
    .cfi_startproc
    hint    #34                         /* bti c */
.endm

.macro END_FUNCTION name
    .cfi_endproc
#if defined(__ELF__)
    .size   \name, . - \name
#endif
.endm

#elif defined(__arm__) || defined(__AVR__)

#if defined(__arm__)
    .syntax unified
    .eabi_attribute Tag_ABI_align_preserved, 1
#endif

.macro PUBLIC name
    .globl  \name
    .type   \name, %function
#if defined(__arm__)
    .thumb_func
#endif
\name:
.endm

.macro FUNCTION name
    .section .text.\name, "ax", %progbits
#if defined(__arm__)
    .thumb
    .balign 4
#endif
    .hidden \name
    PUBLIC  \name
.endm

.macro END_FUNCTION name
    .size   \name, . - \name
.endm

#endif
/* clang-format on */

#endif
