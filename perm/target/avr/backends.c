/* The tables of the avr back end, which is every algorithm's only one. */
#include "perm/ascon/ascon.h"
#include "perm/gimli/gimli.h"
#include "perm/sparkle/sparkle.h"

#ifdef AGLAR_HAVE_AVR

#ifdef AGLAR_SMALL
#define AVR_TABLE AGLAR_ASSEMBLY_TABLE_WITHOUT_LOOPS
#else
#define AVR_TABLE AGLAR_ASSEMBLY_TABLE
#endif

AVR_TABLE(aglar_schwaemm128_128_avr, AGLAR_ID_AVR, aglar_sparkle256_avr,
          aglar_schwaemm128_128_absorb_avr, aglar_schwaemm128_128_encrypt_avr,
          aglar_schwaemm128_128_decrypt_avr);
AVR_TABLE(aglar_schwaemm192_192_avr, AGLAR_ID_AVR, aglar_sparkle384_avr,
          aglar_schwaemm192_192_absorb_avr, aglar_schwaemm192_192_encrypt_avr,
          aglar_schwaemm192_192_decrypt_avr);
AVR_TABLE(aglar_schwaemm256_128_avr, AGLAR_ID_AVR, aglar_sparkle384_avr,
          aglar_schwaemm256_128_absorb_avr, aglar_schwaemm256_128_encrypt_avr,
          aglar_schwaemm256_128_decrypt_avr);
AVR_TABLE(aglar_schwaemm256_256_avr, AGLAR_ID_AVR, aglar_sparkle512_avr,
          aglar_schwaemm256_256_absorb_avr, aglar_schwaemm256_256_encrypt_avr,
          aglar_schwaemm256_256_decrypt_avr);
AVR_TABLE(aglar_esch256_avr, AGLAR_ID_AVR, aglar_sparkle384_avr, aglar_esch256_absorb_avr);
AVR_TABLE(aglar_esch384_avr, AGLAR_ID_AVR, aglar_sparkle512_avr, aglar_esch384_absorb_avr);
AVR_TABLE(aglar_gimli_cipher_avr, AGLAR_ID_AVR, aglar_gimli_avr, aglar_gimli_absorb_avr,
          aglar_gimli_encrypt_avr, aglar_gimli_decrypt_avr);
AVR_TABLE(aglar_gimli_hash_avr, AGLAR_ID_AVR, aglar_gimli_avr, aglar_gimli_absorb_avr);
AVR_TABLE(aglar_ascon_aead128_avr, AGLAR_ID_AVR, aglar_ascon_avr, aglar_ascon_aead128_absorb_avr,
          aglar_ascon_aead128_encrypt_avr, aglar_ascon_aead128_decrypt_avr);
AVR_TABLE(aglar_ascon_hash_avr, AGLAR_ID_AVR, aglar_ascon_avr, aglar_ascon_hash_absorb_avr,
          aglar_ascon_hash_squeeze_avr);

AGLAR_SOLE_CHOICE(aglar_schwaemm128_128_backends, aglar_schwaemm128_128_avr);
AGLAR_SOLE_CHOICE(aglar_schwaemm192_192_backends, aglar_schwaemm192_192_avr);
AGLAR_SOLE_CHOICE(aglar_schwaemm256_128_backends, aglar_schwaemm256_128_avr);
AGLAR_SOLE_CHOICE(aglar_schwaemm256_256_backends, aglar_schwaemm256_256_avr);
AGLAR_SOLE_CHOICE(aglar_esch256_backends, aglar_esch256_avr);
AGLAR_SOLE_CHOICE(aglar_esch384_backends, aglar_esch384_avr);
AGLAR_SOLE_CHOICE(aglar_gimli_cipher_backends, aglar_gimli_cipher_avr);
AGLAR_SOLE_CHOICE(aglar_gimli_hash_backends, aglar_gimli_hash_avr);
AGLAR_SOLE_CHOICE(aglar_ascon_aead128_backends, aglar_ascon_aead128_avr);
AGLAR_SOLE_CHOICE(aglar_ascon_hash_backends, aglar_ascon_hash_avr);

#endif
