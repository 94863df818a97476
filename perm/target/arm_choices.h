/* Lists of back ends for ARM's application cores: scalar assembly, NEON if built, and C. */
#ifndef AGLAR_PERM_TARGET_ARM_CHOICES_H
#define AGLAR_PERM_TARGET_ARM_CHOICES_H

#include "perm/gimli/gimli.h"

#ifdef AGLAR_HAVE_NEON
#define SCALAR_FIRST(list, scalar, neon, c)     \
    extern const aglar_backend scalar, neon, c; \
    const aglar_choice list[] = {               \
        {.backend = &(scalar)}, {.backend = &(neon)}, {.backend = &(c)}, {.backend = NULL}}
#define NEON_FIRST(list, scalar, neon, c) SCALAR_FIRST(list, neon, scalar, c)
#else
#define SCALAR_FIRST(list, scalar, neon, c) \
    extern const aglar_backend scalar, c;   \
    const aglar_choice list[] = {{.backend = &(scalar)}, {.backend = &(c)}, {.backend = NULL}}
#define NEON_FIRST SCALAR_FIRST
#endif

AGLAR_INTERNAL aglar_permute_fn aglar_gimli_neon;

/* NEON_FIRST for the bare permutation, which must link no table. */
AGLAR_INLINE void permute_gimli_on_arm(uint32_t *state, aglar_permute_fn *scalar)
{
#ifdef AGLAR_HAVE_NEON
    if (cpu_runs(AGLAR_ID_NEON)) {
        aglar_gimli_neon(state, GIMLI_ROUNDS);
        return;
    }
#endif
    scalar(state, GIMLI_ROUNDS);
}

#endif
