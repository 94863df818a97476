/* Bare primitives on the fastest back end, for people who build or compare designs. */
#ifndef AGLAR_PERM_H
#define AGLAR_PERM_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The state is x0, y0, x1, y1, ... Any step count works; the standard ones are 7 and 10,
 * 7 and 11, and 8 and 12. */
AGLAR_API void aglar_sparkle256(uint32_t state[8], unsigned steps);
AGLAR_API void aglar_sparkle384(uint32_t state[12], unsigned steps);
AGLAR_API void aglar_sparkle512(uint32_t state[16], unsigned steps);

/* All 24 rounds. */
AGLAR_API void aglar_gimli(uint32_t state[12]);

#ifdef __cplusplus
}
#endif

#endif
