/* What lib/mac.c shares with its batches in lanes. */
#ifndef AGLAR_LIB_MAC_LANES_H
#define AGLAR_LIB_MAC_LANES_H

#include "modes/mode.h"

/* With its terminating zero. Three bytes of lengths follow, which makes whole blocks of any hash.
 */
enum { AGLAR_KEYED_LABEL_SIZE = 13, AGLAR_KEYED_PREFIX_SIZE = 16 };

#define AGLAR_KEYED_LENGTHS(key_len, out_len) \
    {(uint8_t)(key_len), (uint8_t)(out_len), (uint8_t)((out_len) >> 8)}

#if AGLAR_MAX_LANES > 1
/* Takes lengths that are allowed. False, with nothing done, if the messages are better run one by
 * one. */
bool aglar_keyed_in_lanes(const aglar_hash_algorithm *xof, const char *label,
                          const aglar_keyed_message *messages, size_t count);
#else
#define aglar_keyed_in_lanes(xof, label, messages, count) false
#endif

#endif
