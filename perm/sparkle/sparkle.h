/* What SPARKLE's C back ends, and Esch, share. */
#ifndef AGLAR_PERM_SPARKLE_SPARKLE_H
#define AGLAR_PERM_SPARKLE_SPARKLE_H

#include "perm/flash.h"
#include "perm/sparkle/constants.h"
#include "perm/words.h"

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
