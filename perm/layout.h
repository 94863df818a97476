/* What assembly knows of the types in perm/backend.h, which asserts every line of it. */
#ifndef AGLAR_PERM_LAYOUT_H
#define AGLAR_PERM_LAYOUT_H

/* Offsets in an aglar_message. Assembly also loads neighbours with one instruction. */
#define AGLAR_MESSAGE_OUT 0
#define AGLAR_MESSAGE_IN __SIZEOF_POINTER__
#define AGLAR_MESSAGE_LEN (2 * __SIZEOF_POINTER__)
#define AGLAR_MESSAGE_AD (3 * __SIZEOF_POINTER__)
#define AGLAR_MESSAGE_AD_LEN (4 * __SIZEOF_POINTER__)
#define AGLAR_MESSAGE_NONCE (5 * __SIZEOF_POINTER__)
#define AGLAR_MESSAGE_KEY (6 * __SIZEOF_POINTER__)

/* Offsets in an aglar_lane, and its size. */
#define AGLAR_LANE_STATE 0
#define AGLAR_LANE_OUT __SIZEOF_POINTER__
#define AGLAR_LANE_IN (2 * __SIZEOF_POINTER__)
#define AGLAR_LANE_SIZE (3 * __SIZEOF_POINTER__)

/* An aglar_op. Assembly also tests these by their bits. */
#define AGLAR_OP_ABSORB 0
#define AGLAR_OP_ENCRYPT 1
#define AGLAR_OP_DECRYPT 2

#endif
