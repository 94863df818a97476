/* The ChaCha permutation's back ends. Assembly includes this file too. */
#ifndef AGLAR_PERM_CHACHA_CHACHA_H
#define AGLAR_PERM_CHACHA_CHACHA_H

#include "perm/config.h"

#ifndef __ASSEMBLER__
#include <stdint.h>

typedef void aglar_chacha_fn(uint32_t *state, unsigned rounds);

aglar_chacha_fn aglar_chacha_c;
#endif

#endif
