/* Lists of back ends for ARM's application cores: scalar assembly, NEON if built, and C. */
#ifndef AGLAR_PERM_TARGET_ARM_CHOICES_H
#define AGLAR_PERM_TARGET_ARM_CHOICES_H

#include "perm/backend.h"

#ifdef AGLAR_HAVE_NEON
#define SCALAR_FIRST(list, scalar, neon, c)     \
    extern const aglar_backend scalar, neon, c; \
    const aglar_choice list[] = {{&(scalar)}, {&(neon)}, {&(c)}, {NULL}}
#define NEON_FIRST(list, scalar, neon, c) SCALAR_FIRST(list, neon, scalar, c)
#else
#define SCALAR_FIRST(list, scalar, neon, c) \
    extern const aglar_backend scalar, c;   \
    const aglar_choice list[] = {{&(scalar)}, {&(c)}, {NULL}}
#define NEON_FIRST SCALAR_FIRST
#endif

#endif
