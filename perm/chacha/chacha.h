/* The ChaCha permutation's back ends. Assembly includes this file too. */
#ifndef AGLAR_PERM_CHACHA_CHACHA_H
#define AGLAR_PERM_CHACHA_CHACHA_H

#include "perm/config.h"

/* Those that this build holds, fastest first. The first that the CPU runs is chosen.
 * On ARM, four scalar chains beat NEON's one: `bench/run chacha-on-arm` compares them. */
#if defined(AGLAR_HAVE_X86)
#define CHACHA_BACKENDS(X) X(ssse3) X(c)
#elif defined(AGLAR_HAVE_THUMB2) && defined(AGLAR_HAVE_NEON)
#define CHACHA_BACKENDS(X) X(thumb2) X(neon) X(c)
#elif defined(AGLAR_HAVE_THUMB2)
#define CHACHA_BACKENDS(X) X(thumb2) X(c)
#elif defined(AGLAR_HAVE_NEON)
#define CHACHA_BACKENDS(X) X(c) X(neon)
#else
#define CHACHA_BACKENDS(X) X(c)
#endif

#ifndef __ASSEMBLER__
#include <stdint.h>

typedef void aglar_chacha_fn(uint32_t *state, unsigned rounds);

#define CHACHA_DECLARE(backend) aglar_chacha_fn aglar_chacha_##backend;
CHACHA_BACKENDS(CHACHA_DECLARE)

/* An odd count is rounded up. */
static inline unsigned chacha_double_rounds(unsigned rounds)
{
    return rounds / 2 + rounds % 2;
}
#endif

#endif
