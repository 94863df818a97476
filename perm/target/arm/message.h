/* What 32-bit Arm assembly knows of perm/backend.h. */
#ifndef AGLAR_PERM_TARGET_ARM_MESSAGE_H
#define AGLAR_PERM_TARGET_ARM_MESSAGE_H

/* An aglar_message starts with out, in and len. */
#define ARM_MESSAGE_LEN 8
#define ARM_MESSAGE_AD 12
#define ARM_MESSAGE_AD_LEN 16
#define ARM_MESSAGE_NONCE 20
#define ARM_MESSAGE_KEY 24

#define ARM_OP_ENCRYPT 1
#define ARM_OP_DECRYPT 2

#endif
