/* What Gimli's back ends and modes share. */
#ifndef AGLAR_PERM_GIMLI_GIMLI_H
#define AGLAR_PERM_GIMLI_GIMLI_H

#include "perm/backend.h"
#include "perm/gimli/constants.h"

extern const aglar_choice aglar_gimli_cipher_backends[], aglar_gimli_hash_backends[];

/* In every build, for tests to compare with. */
aglar_permute_fn aglar_gimli_c;

#endif
