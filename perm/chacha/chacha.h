/* The ChaCha permutation's back ends. Assembly includes this file too. */
#ifndef AGLAR_PERM_CHACHA_CHACHA_H
#define AGLAR_PERM_CHACHA_CHACHA_H

#include "perm/config.h"

#ifndef __ASSEMBLER__
#include <stdint.h>

typedef void aglar_chacha_fn(uint32_t *state, unsigned rounds);

aglar_chacha_fn aglar_chacha_c, aglar_chacha_ssse3, aglar_chacha_neon, aglar_chacha_thumb2;

/* An odd count is rounded up. */
static inline unsigned chacha_double_rounds(unsigned rounds)
{
    return rounds / 2 + rounds % 2;
}
#endif

#endif
