/* Each algorithm's back ends on ARMv7-A. */
#include "aglar/perm.h"
#include "perm/ascon/thumb2_entries.h"
#include "perm/gimli/gimli.h"
#include "perm/sparkle/sparkle.h"
#include "perm/target/arm_choices.h"

#ifdef AGLAR_HAVE_ARMV7A
#ifdef AGLAR_HAVE_NEON
extern const aglar_lanes aglar_ascon_aead128_lanes_neon, aglar_ascon_hash_lanes_neon;

/* One Ascon state stays with Thumb-2. */
const aglar_backend aglar_ascon_aead128_neon = {
    ASCON_THUMB2_AEAD, .lanes = &aglar_ascon_aead128_lanes_neon, .id = AGLAR_ID_NEON};
const aglar_backend aglar_ascon_hash_neon = {
    ASCON_THUMB2_HASH, .lanes = &aglar_ascon_hash_lanes_neon, .id = AGLAR_ID_NEON};
#endif

SCALAR_FIRST(aglar_schwaemm128_128_backends, aglar_schwaemm128_128_thumb2,
             aglar_schwaemm128_128_neon, aglar_schwaemm128_128_c);
SCALAR_FIRST(aglar_schwaemm192_192_backends, aglar_schwaemm192_192_thumb2,
             aglar_schwaemm192_192_neon, aglar_schwaemm192_192_c);
SCALAR_FIRST(aglar_schwaemm256_128_backends, aglar_schwaemm256_128_thumb2,
             aglar_schwaemm256_128_neon, aglar_schwaemm256_128_c);
SCALAR_FIRST(aglar_schwaemm256_256_backends, aglar_schwaemm256_256_thumb2,
             aglar_schwaemm256_256_neon, aglar_schwaemm256_256_c);
SCALAR_FIRST(aglar_esch256_backends, aglar_esch256_thumb2, aglar_esch256_neon, aglar_esch256_c);
SCALAR_FIRST(aglar_esch384_backends, aglar_esch384_thumb2, aglar_esch384_neon, aglar_esch384_c);
NEON_FIRST(aglar_gimli_cipher_backends, aglar_gimli_cipher_thumb2, aglar_gimli_cipher_neon,
           aglar_gimli_cipher_c);
NEON_FIRST(aglar_gimli_hash_backends, aglar_gimli_hash_thumb2, aglar_gimli_hash_neon,
           aglar_gimli_hash_c);
SCALAR_FIRST(aglar_ascon_aead128_backends, aglar_ascon_aead128_thumb2, aglar_ascon_aead128_neon,
             aglar_ascon_aead128_c);
SCALAR_FIRST(aglar_ascon_hash_backends, aglar_ascon_hash_thumb2, aglar_ascon_hash_neon,
             aglar_ascon_hash_c);

AGLAR_INTERNAL aglar_permute_fn aglar_gimli_thumb2;

void aglar_gimli(uint32_t state[12])
{
    permute_gimli_on_arm(state, aglar_gimli_thumb2);
}
#endif
