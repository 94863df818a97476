/* The tables of the thumb1 back end, which is their algorithm's only one. */
#include "perm/ascon/ascon.h"
#include "perm/gimli/gimli.h"
#include "perm/sparkle/sparkle.h"

#ifdef AGLAR_SMALL
#define THUMB1_TABLE AGLAR_ASSEMBLY_TABLE_WITHOUT_LOOPS
#else
#define THUMB1_TABLE AGLAR_ASSEMBLY_TABLE
#endif

#if defined(AGLAR_HAVE_THUMB1) && defined(AGLAR_TUNED_SPARKLE)
THUMB1_TABLE(aglar_schwaemm128_128_thumb1, AGLAR_ID_THUMB1, aglar_sparkle256_thumb1,
             aglar_schwaemm128_128_absorb_thumb1, aglar_schwaemm128_128_encrypt_thumb1,
             aglar_schwaemm128_128_decrypt_thumb1);
THUMB1_TABLE(aglar_schwaemm192_192_thumb1, AGLAR_ID_THUMB1, aglar_sparkle384_thumb1,
             aglar_schwaemm192_192_absorb_thumb1, aglar_schwaemm192_192_encrypt_thumb1,
             aglar_schwaemm192_192_decrypt_thumb1);
THUMB1_TABLE(aglar_schwaemm256_128_thumb1, AGLAR_ID_THUMB1, aglar_sparkle384_thumb1,
             aglar_schwaemm256_128_absorb_thumb1, aglar_schwaemm256_128_encrypt_thumb1,
             aglar_schwaemm256_128_decrypt_thumb1);
THUMB1_TABLE(aglar_schwaemm256_256_thumb1, AGLAR_ID_THUMB1, aglar_sparkle512_thumb1,
             aglar_schwaemm256_256_absorb_thumb1, aglar_schwaemm256_256_encrypt_thumb1,
             aglar_schwaemm256_256_decrypt_thumb1);
THUMB1_TABLE(aglar_esch256_thumb1, AGLAR_ID_THUMB1, aglar_sparkle384_thumb1,
             aglar_esch256_absorb_thumb1);
THUMB1_TABLE(aglar_esch384_thumb1, AGLAR_ID_THUMB1, aglar_sparkle512_thumb1,
             aglar_esch384_absorb_thumb1);

AGLAR_SOLE_CHOICE(aglar_schwaemm128_128_backends, aglar_schwaemm128_128_thumb1);
AGLAR_SOLE_CHOICE(aglar_schwaemm192_192_backends, aglar_schwaemm192_192_thumb1);
AGLAR_SOLE_CHOICE(aglar_schwaemm256_128_backends, aglar_schwaemm256_128_thumb1);
AGLAR_SOLE_CHOICE(aglar_schwaemm256_256_backends, aglar_schwaemm256_256_thumb1);
AGLAR_SOLE_CHOICE(aglar_esch256_backends, aglar_esch256_thumb1);
AGLAR_SOLE_CHOICE(aglar_esch384_backends, aglar_esch384_thumb1);
#endif

#ifdef AGLAR_HAVE_THUMB1
THUMB1_TABLE(aglar_gimli_cipher_thumb1, AGLAR_ID_THUMB1, aglar_gimli_thumb1,
             aglar_gimli_absorb_thumb1, aglar_gimli_encrypt_thumb1, aglar_gimli_decrypt_thumb1);
THUMB1_TABLE(aglar_gimli_hash_thumb1, AGLAR_ID_THUMB1, aglar_gimli_thumb1,
             aglar_gimli_absorb_thumb1);

AGLAR_SOLE_CHOICE(aglar_gimli_cipher_backends, aglar_gimli_cipher_thumb1);
AGLAR_SOLE_CHOICE(aglar_gimli_hash_backends, aglar_gimli_hash_thumb1);
#endif

#ifdef AGLAR_HAVE_ASCON_THUMB1
THUMB1_TABLE(aglar_ascon_aead128_thumb1, AGLAR_ID_THUMB1, aglar_ascon_thumb1,
             aglar_ascon_aead128_absorb_thumb1, aglar_ascon_aead128_encrypt_thumb1,
             aglar_ascon_aead128_decrypt_thumb1);
THUMB1_TABLE(aglar_ascon_hash_thumb1, AGLAR_ID_THUMB1, aglar_ascon_thumb1,
             aglar_ascon_hash_absorb_thumb1);

AGLAR_SOLE_CHOICE(aglar_ascon_aead128_backends, aglar_ascon_aead128_thumb1);
AGLAR_SOLE_CHOICE(aglar_ascon_hash_backends, aglar_ascon_hash_thumb1);
#endif
