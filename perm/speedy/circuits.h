/*
 * SPEEDY's S-box and its inverse as circuits, for C and assembly alike.
 * scripts/speedy/speedy_sbox.py derives this file from the table, and checks it.
 *
 * GATE(operation, result, left, right), where bic is left & ~right and orn is left | ~right.
 * Columns x0 to x5 go in and y0 to y5 come out. The x words and t are overwritten.
 */
#ifndef AGLAR_PERM_SPEEDY_CIRCUITS_H
#define AGLAR_PERM_SPEEDY_CIRCUITS_H

/* clang-format off */
/* 39 gates */
#define SPEEDY_SBOX(GATE)                                                                   \
    GATE(and, y5, x5, x2) GATE(and, t, x4, x2)  GATE(orn, y0, y5, x5) GATE(eor, y4, x1, x2) \
    GATE(orr, y3, x0, y4) GATE(bic, y2, y0, t)  GATE(bic, y0, x5, t)  GATE(and, y1, x3, y3) \
    GATE(eor, t, y1, x1)  GATE(orr, x2, x4, x2) GATE(and, y1, x3, t)  GATE(and, x5, x5, x4) \
    GATE(bic, t, t, x0)   GATE(eor, x4, x4, t)  GATE(orn, x4, y0, x4) GATE(bic, y0, x3, y0) \
    GATE(and, x4, x3, x4) GATE(bic, x3, x0, x3) GATE(orr, x5, x3, x5) GATE(and, x1, x1, x5) \
    GATE(orr, y0, x1, y0) GATE(and, x1, x0, y2) GATE(orn, y4, y4, x2) GATE(bic, x2, y3, x2) \
    GATE(orr, y2, x0, y2) GATE(eor, x0, x0, x2) GATE(bic, x5, x5, x0) GATE(and, x0, y5, x0) \
    GATE(orn, y4, y1, y4) GATE(eor, y3, y3, t)  GATE(eor, y3, x1, y3) GATE(orr, x1, y1, x5) \
    GATE(bic, y2, y2, x1) GATE(orn, y4, t, y4)  GATE(eor, t, t, x4)   GATE(orr, y1, t, x0)  \
    GATE(orn, y5, y5, y4) GATE(orr, x3, x3, x5) GATE(orr, y4, x2, x3)

/* 49 gates */
#define SPEEDY_INVERSE_SBOX(GATE)                                                           \
    GATE(orr, y5, x5, x2) GATE(eor, y1, x4, x3) GATE(orn, y0, x4, x0) GATE(bic, y1, y5, y1) \
    GATE(eor, y4, y1, x5) GATE(orr, y2, y0, y4) GATE(eor, y3, x1, y2) GATE(eor, y4, x2, y3) \
    GATE(bic, t, y3, y4)  GATE(orn, y1, y3, y1) GATE(eor, y1, x0, y1) GATE(eor, y2, x2, y1) \
    GATE(eor, x5, x5, y1) GATE(bic, y2, y2, x5) GATE(orr, x1, y1, t)  GATE(eor, y2, x4, y2) \
    GATE(bic, x4, y2, x1) GATE(and, y4, y2, y4) GATE(bic, t, y5, y4)  GATE(eor, y5, x5, x4) \
    GATE(orr, x5, t, y5)  GATE(eor, y3, y3, x5) GATE(orn, x4, y3, y0) GATE(orn, y0, t, x4)  \
    GATE(orn, y2, y2, y1) GATE(and, y0, y0, y2) GATE(orn, x5, y0, x5) GATE(eor, x1, x3, x5) \
    GATE(eor, x1, x2, x1) GATE(orr, x2, y0, x1) GATE(bic, y1, y3, y1) GATE(eor, y1, y5, y1) \
    GATE(bic, y3, t, y1)  GATE(orr, x5, x3, x5) GATE(eor, x3, x3, x2) GATE(eor, x2, x5, y2) \
    GATE(eor, y3, y3, y4) GATE(eor, y4, x3, y3) GATE(eor, x1, x1, x3) GATE(bic, y3, x4, x2) \
    GATE(eor, x2, t, y5)  GATE(and, t, y2, x2)  GATE(bic, y2, x5, t)  GATE(orn, t, y4, y2)  \
    GATE(bic, y5, y3, x1) GATE(eor, y4, y1, t)  GATE(orr, x2, x0, x4) GATE(bic, y1, x2, y5) \
    GATE(eor, y5, x3, t)
/* clang-format on */

#endif
