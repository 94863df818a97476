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
    GATE(eor, y5, x2, x1) GATE(and, t, x3, y5)  GATE(eor, y2, x2, t)  GATE(eor, y3, x5, x4) \
    GATE(orr, y4, x1, t)  GATE(and, y1, x1, y5) GATE(and, x1, x0, y4) GATE(orn, t, x2, y3)  \
    GATE(eor, x2, x1, y1) GATE(eor, t, x5, t)   GATE(orn, x1, x2, t)  GATE(eor, x2, x0, x1) \
    GATE(eor, y0, y3, t)  GATE(bic, t, y0, t)   GATE(bic, x2, x2, t)  GATE(orr, t, x3, x2)  \
    GATE(eor, y5, x3, y5) GATE(bic, y3, x0, y0) GATE(orn, y5, x0, y5) GATE(eor, y5, y2, y5) \
    GATE(orn, y2, x0, y2) GATE(orn, y3, y3, y2) GATE(and, y2, t, y5)  GATE(orr, y0, x0, y0) \
    GATE(bic, y2, y0, y2) GATE(and, y0, x3, x0) GATE(orr, x1, x1, y0) GATE(orn, y0, y0, y5) \
    GATE(bic, x0, x0, x3) GATE(bic, x3, x3, x5) GATE(orr, y0, y0, x3) GATE(and, t, x4, t)   \
    GATE(orr, x4, x0, t)  GATE(and, t, y4, x4)  GATE(orn, x4, x5, x4) GATE(bic, y5, x1, y1) \
    GATE(and, y1, x4, y0) GATE(orr, y4, x2, x0) GATE(orr, y0, x3, t)

/* 49 gates */
#define SPEEDY_INVERSE_SBOX(GATE)                                                           \
    GATE(orr, y3, x5, x2) GATE(eor, y4, x4, x3) GATE(orn, y1, y4, y3) GATE(eor, y2, x5, y1) \
    GATE(bic, y4, x0, x4) GATE(and, y2, y4, y2) GATE(eor, y0, x1, y2) GATE(eor, t, x2, y0)  \
    GATE(orn, y5, y1, y0) GATE(eor, y5, x0, y5) GATE(eor, x1, x2, y5) GATE(bic, y2, t, y0)  \
    GATE(orr, y2, y5, y2) GATE(eor, y1, x5, y5) GATE(orn, x5, y1, x1) GATE(eor, x4, x4, x5) \
    GATE(orr, x5, x4, y2) GATE(orr, t, x4, t)   GATE(and, x1, y3, t)  GATE(eor, y1, x5, y1) \
    GATE(bic, y3, y1, x1) GATE(eor, x5, y0, y3) GATE(orr, y4, y4, x5) GATE(orn, y0, x1, y4) \
    GATE(and, x4, y5, x4) GATE(bic, y0, y0, x4) GATE(orr, y5, y3, y0) GATE(eor, y3, x3, y5) \
    GATE(eor, y3, x2, y3) GATE(orr, x2, y0, y3) GATE(eor, x2, x3, x2) GATE(eor, x3, y3, x2) \
    GATE(orr, y5, y5, x3) GATE(eor, y3, x4, y5) GATE(orn, x5, y2, x5) GATE(eor, x5, x5, y1) \
    GATE(orn, y2, x5, x1) GATE(eor, y2, t, y2)  GATE(eor, t, x2, y2)  GATE(and, y3, y4, y3) \
    GATE(bic, x3, y3, x3) GATE(eor, x1, y1, x1) GATE(orr, y1, x4, x1) GATE(and, y2, y5, y1) \
    GATE(orn, x1, t, y2)  GATE(eor, y5, x2, x1) GATE(orr, x2, x0, y4) GATE(bic, y1, x2, x3) \
    GATE(eor, y4, x5, x1)
/* clang-format on */

#endif
