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

/* The standard's words x0 to x4, each as its low half and then its high half. It defines 1 to 16
 * rounds, and uses 8 and 12; do not pass more than 16. */
AGLAR_API void aglar_ascon(uint32_t state[10], unsigned rounds);

/* ChaCha's rounds without the final addition of the input: not the stream cipher, and it has
 * symmetries that a mode must break. Any even count works, usually 8, 12 or 20; an odd one
 * is rounded up. */
AGLAR_API void aglar_chacha(uint32_t state[16], unsigned rounds);

/* SPEEDY-5-192, -6-192 and -7-192: a bare block cipher, for research. It has no mode and no
 * authentication. SPEEDY-7-192 is broken on paper, in about 2^185 time (ePrint 2025/915), and
 * attacks reach 5 of 6 and 4 of 5 rounds of the other two. */
#define AGLAR_SPEEDY_KEY_SIZE 24
#define AGLAR_SPEEDY_BLOCK_SIZE 24

/* The round keys. The fields are private and secret: aglar_wipe it after use. */
typedef struct aglar_speedy {
    uint32_t private_rounds;
    uint32_t private_keys[8][6];
    uint32_t private_spare[3];
} aglar_speedy;

/* AGLAR_ERR_ARGUMENT, with ctx untouched, unless rounds is 5, 6 or 7. */
AGLAR_API AGLAR_MUST_CHECK int aglar_speedy_init(aglar_speedy *ctx, const uint8_t key[24],
                                                 unsigned rounds);

/* One block, after a successful init. Any alignment works, and out may equal in. */
AGLAR_API void aglar_speedy_encrypt(const aglar_speedy *ctx, uint8_t out[24], const uint8_t in[24]);
AGLAR_API void aglar_speedy_decrypt(const aglar_speedy *ctx, uint8_t out[24], const uint8_t in[24]);

#ifdef __cplusplus
}
#endif

#endif
