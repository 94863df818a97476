/* Gimli's constants, for C and assembly. */
#ifndef AGLAR_PERM_GIMLI_CONSTANTS_H
#define AGLAR_PERM_GIMLI_CONSTANTS_H

#define GIMLI_ROUNDS 24
#define GIMLI_CONSTANT 0x9E377900

#endif
