/* What SPARKLE's C back ends and its modes share. */
#ifndef AGLAR_PERM_SPARKLE_SPARKLE_H
#define AGLAR_PERM_SPARKLE_SPARKLE_H

#include "perm/backend.h"
#include "perm/flash.h"
#include "perm/sparkle/constants.h"

extern const aglar_choice aglar_schwaemm128_128_backends[], aglar_schwaemm192_192_backends[],
    aglar_schwaemm256_128_backends[], aglar_schwaemm256_256_backends[], aglar_esch256_backends[],
    aglar_esch384_backends[];

/* In every build, for tests to compare with. */
aglar_permute_fn aglar_sparkle256_c, aglar_sparkle384_c, aglar_sparkle512_c;

AGLAR_INLINE uint32_t sparkle_rcon(size_t index)
{
    static const uint32_t rcon[8] AGLAR_IN_FLASH = {
        SPARKLE_RCON0, SPARKLE_RCON1, SPARKLE_RCON2, SPARKLE_RCON3,
        SPARKLE_RCON4, SPARKLE_RCON5, SPARKLE_RCON6, SPARKLE_RCON7,
    };
    return AGLAR_FLASH_WORD(rcon[index]);
}

AGLAR_INLINE uint32_t sparkle_ell(uint32_t word)
{
    return ror32(word ^ (word << 16), 16);
}

#endif
