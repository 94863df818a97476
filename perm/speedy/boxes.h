/* The circuits of circuits.h as C functions, each on six columns in place. */
#ifndef AGLAR_PERM_SPEEDY_BOXES_H
#define AGLAR_PERM_SPEEDY_BOXES_H

#include "perm/compiler.h"
#include "perm/speedy/circuits.h"

#define SPEEDY_GATE_and(left, right) ((left) & (right))
#define SPEEDY_GATE_orr(left, right) ((left) | (right))
#define SPEEDY_GATE_eor(left, right) ((left) ^ (right))
#define SPEEDY_GATE_bic(left, right) ((left) & ~(right))
#define SPEEDY_GATE_orn(left, right) ((left) | ~(right))
#define SPEEDY_GATE(operation, result, left, right) (result) = SPEEDY_GATE_##operation(left, right);

/* For a step with several uses: where flash is short, it is called instead of copied. */
#if defined(AGLAR_SMALL) || defined(__AVR__)
#define SPEEDY_STEP static
#else
#define SPEEDY_STEP AGLAR_INLINE
#endif

#define SPEEDY_DEFINE_BOX(name, CIRCUIT)                                           \
    SPEEDY_STEP void name(uint32_t *x)                                             \
    {                                                                              \
        uint32_t x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3], x4 = x[4], x5 = x[5]; \
        uint32_t y0, y1, y2, y3, y4, y5, t;                                        \
        CIRCUIT(SPEEDY_GATE)                                                       \
        x[0] = y0, x[1] = y1, x[2] = y2, x[3] = y3, x[4] = y4, x[5] = y5;          \
    }

SPEEDY_DEFINE_BOX(speedy_sbox, SPEEDY_SBOX)
SPEEDY_DEFINE_BOX(speedy_inverse_sbox, SPEEDY_INVERSE_SBOX)

#endif
