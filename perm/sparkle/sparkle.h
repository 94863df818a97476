/* What SPARKLE's C back ends, and Esch, share. */
#ifndef AGLAR_PERM_SPARKLE_SPARKLE_H
#define AGLAR_PERM_SPARKLE_SPARKLE_H

#include "perm/sparkle/constants.h"
#include "perm/words.h"

/* AVR would copy an ordinary table to RAM. */
#ifdef __AVR__
#include <avr/pgmspace.h>
#define SPARKLE_IN_FLASH PROGMEM
#define SPARKLE_READ(word) pgm_read_dword(&(word))
#else
#define SPARKLE_IN_FLASH
#define SPARKLE_READ(word) (word)
#endif

AGLAR_INLINE uint32_t sparkle_rcon(size_t index)
{
    static const uint32_t rcon[8] SPARKLE_IN_FLASH = {
        SPARKLE_RCON0, SPARKLE_RCON1, SPARKLE_RCON2, SPARKLE_RCON3,
        SPARKLE_RCON4, SPARKLE_RCON5, SPARKLE_RCON6, SPARKLE_RCON7,
    };
    return SPARKLE_READ(rcon[index]);
}

AGLAR_INLINE uint32_t sparkle_ell(uint32_t word)
{
    return ror32(word ^ (word << 16), 16);
}

#endif
