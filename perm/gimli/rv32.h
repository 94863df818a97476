/* Gimli's registers on RV32: the rows x, y and z, each of four columns. */
#ifndef AGLAR_PERM_GIMLI_RV32_H
#define AGLAR_PERM_GIMLI_RV32_H

#include "perm/gimli/constants.h"
#include "perm/target/rv32/frame.h"

#define GX0 a2
#define GX1 a3
#define GX2 a4
#define GX3 a5
#define GY0 a6
#define GY1 a7
#define GY2 t1
#define GY3 t2
#define GZ0 t3
#define GZ1 t4
#define GZ2 t5
#define GZ3 t6

#define GIMLI_RV32_RATE GX0, GX1, GX2, GX3
#define GIMLI_RV32_CAPACITY GY0, GY1, GY2, GY3, GZ0, GZ1, GZ2, GZ3
#define GIMLI_RV32_STATE GIMLI_RV32_RATE, GIMLI_RV32_CAPACITY

#endif
