/* The tables of the thumb2 back end. On Cortex-M it is every algorithm's only one. */
#include "perm/ascon/thumb2_entries.h"
#include "perm/gimli/gimli.h"
#include "perm/sparkle/sparkle.h"

#ifdef AGLAR_HAVE_THUMB2

/* The bulk loops move data by LDR and STR at any address, which -mno-unaligned-access forbids. */
#ifdef __ARM_FEATURE_UNALIGNED
#define THUMB2_TABLE AGLAR_ASSEMBLY_TABLE
#else
#define THUMB2_TABLE AGLAR_ASSEMBLY_TABLE_WITHOUT_LOOPS
#endif

THUMB2_TABLE(aglar_schwaemm128_128_thumb2, AGLAR_ID_THUMB2, aglar_sparkle256_thumb2,
             aglar_schwaemm128_128_absorb_thumb2, aglar_schwaemm128_128_encrypt_thumb2,
             aglar_schwaemm128_128_decrypt_thumb2);
THUMB2_TABLE(aglar_schwaemm192_192_thumb2, AGLAR_ID_THUMB2, aglar_sparkle384_thumb2,
             aglar_schwaemm192_192_absorb_thumb2, aglar_schwaemm192_192_encrypt_thumb2,
             aglar_schwaemm192_192_decrypt_thumb2);
THUMB2_TABLE(aglar_schwaemm256_128_thumb2, AGLAR_ID_THUMB2, aglar_sparkle384_thumb2,
             aglar_schwaemm256_128_absorb_thumb2, aglar_schwaemm256_128_encrypt_thumb2,
             aglar_schwaemm256_128_decrypt_thumb2);
THUMB2_TABLE(aglar_schwaemm256_256_thumb2, AGLAR_ID_THUMB2, aglar_sparkle512_thumb2,
             aglar_schwaemm256_256_absorb_thumb2, aglar_schwaemm256_256_encrypt_thumb2,
             aglar_schwaemm256_256_decrypt_thumb2);
THUMB2_TABLE(aglar_esch256_thumb2, AGLAR_ID_THUMB2, aglar_sparkle384_thumb2,
             aglar_esch256_absorb_thumb2);
THUMB2_TABLE(aglar_esch384_thumb2, AGLAR_ID_THUMB2, aglar_sparkle512_thumb2,
             aglar_esch384_absorb_thumb2);
THUMB2_TABLE(aglar_gimli_cipher_thumb2, AGLAR_ID_THUMB2, aglar_gimli_thumb2,
             aglar_gimli_absorb_thumb2, aglar_gimli_encrypt_thumb2, aglar_gimli_decrypt_thumb2);
THUMB2_TABLE(aglar_gimli_hash_thumb2, AGLAR_ID_THUMB2, aglar_gimli_thumb2,
             aglar_gimli_absorb_thumb2);

#ifndef AGLAR_HAVE_ARMV7A
AGLAR_SOLE_CHOICE(aglar_schwaemm128_128_backends, aglar_schwaemm128_128_thumb2);
AGLAR_SOLE_CHOICE(aglar_schwaemm192_192_backends, aglar_schwaemm192_192_thumb2);
AGLAR_SOLE_CHOICE(aglar_schwaemm256_128_backends, aglar_schwaemm256_128_thumb2);
AGLAR_SOLE_CHOICE(aglar_schwaemm256_256_backends, aglar_schwaemm256_256_thumb2);
AGLAR_SOLE_CHOICE(aglar_esch256_backends, aglar_esch256_thumb2);
AGLAR_SOLE_CHOICE(aglar_esch384_backends, aglar_esch384_thumb2);
AGLAR_SOLE_CHOICE(aglar_gimli_cipher_backends, aglar_gimli_cipher_thumb2);
AGLAR_SOLE_CHOICE(aglar_gimli_hash_backends, aglar_gimli_hash_thumb2);
#endif

#endif

#ifdef AGLAR_HAVE_ASCON_THUMB2
const aglar_backend aglar_ascon_aead128_thumb2 = {ASCON_THUMB2_AEAD, .id = AGLAR_ID_THUMB2};
const aglar_backend aglar_ascon_hash_thumb2 = {ASCON_THUMB2_HASH, .id = AGLAR_ID_THUMB2};

#ifndef AGLAR_HAVE_ARMV7A
AGLAR_SOLE_CHOICE(aglar_ascon_aead128_backends, aglar_ascon_aead128_thumb2);
AGLAR_SOLE_CHOICE(aglar_ascon_hash_backends, aglar_ascon_hash_thumb2);
#endif
#endif
