/* The tables of what is written in assembly, and each algorithm's back ends. */
#include "aglar/perm.h"
#include "perm/ascon/ascon.h"
#include "perm/gimli/gimli.h"
#include "perm/sparkle/sparkle.h"
#include "perm/target/aarch64/families.h"
#include "perm/target/arm_choices.h"

#ifdef AGLAR_HAVE_A64

#ifdef AGLAR_HAVE_A64_LOOPS
#define A64_TABLE AGLAR_ASSEMBLY_TABLE
#else
#define A64_TABLE AGLAR_ASSEMBLY_TABLE_WITHOUT_LOOPS
#endif

A64_TABLE(aglar_schwaemm128_128_a64, AGLAR_ID_A64, aglar_sparkle256_a64,
          aglar_schwaemm128_128_absorb_a64, aglar_schwaemm128_128_encrypt_a64,
          aglar_schwaemm128_128_decrypt_a64);
A64_TABLE(aglar_schwaemm192_192_a64, AGLAR_ID_A64, aglar_sparkle384_a64,
          aglar_schwaemm192_192_absorb_a64, aglar_schwaemm192_192_encrypt_a64,
          aglar_schwaemm192_192_decrypt_a64);
A64_TABLE(aglar_schwaemm256_128_a64, AGLAR_ID_A64, aglar_sparkle384_a64,
          aglar_schwaemm256_128_absorb_a64, aglar_schwaemm256_128_encrypt_a64,
          aglar_schwaemm256_128_decrypt_a64);
A64_TABLE(aglar_schwaemm256_256_a64, AGLAR_ID_A64, aglar_sparkle512_a64,
          aglar_schwaemm256_256_absorb_a64, aglar_schwaemm256_256_encrypt_a64,
          aglar_schwaemm256_256_decrypt_a64);
A64_TABLE(aglar_esch256_a64, AGLAR_ID_A64, aglar_sparkle384_a64, aglar_esch256_absorb_a64);
A64_TABLE(aglar_esch384_a64, AGLAR_ID_A64, aglar_sparkle512_a64, aglar_esch384_absorb_a64);
A64_TABLE(aglar_gimli_cipher_a64, AGLAR_ID_A64, aglar_gimli_a64, aglar_gimli_absorb_a64,
          aglar_gimli_encrypt_a64, aglar_gimli_decrypt_a64);
A64_TABLE(aglar_gimli_hash_a64, AGLAR_ID_A64, aglar_gimli_a64, aglar_gimli_absorb_a64);

AGLAR_INTERNAL aglar_permute_fn aglar_ascon_a64;
AGLAR_INTERNAL aglar_bulk_fn aglar_ascon_aead128_absorb_a64, aglar_ascon_aead128_encrypt_a64,
    aglar_ascon_aead128_decrypt_a64, aglar_ascon_hash_absorb_a64, aglar_ascon_hash_squeeze_a64;
AGLAR_INTERNAL aglar_whole_aead_fn aglar_ascon_aead128_whole_a64;
AGLAR_INTERNAL aglar_whole_hash_fn aglar_ascon_hash_whole_a64;

/* One Ascon state gains nothing from NEON, so every back end has these. */
#if AGLAR_SPECIALISE
#define A64_IF_SPECIALISED(field) field
#else
#define A64_IF_SPECIALISED(field)
#endif
#ifdef AGLAR_HAVE_A64_LOOPS
#define A64_ASCON_AEAD_CALLS                                                  \
    .permute = aglar_ascon_a64,                                               \
    .bulk = {aglar_ascon_aead128_absorb_a64, aglar_ascon_aead128_encrypt_a64, \
             aglar_ascon_aead128_decrypt_a64},                                \
    A64_IF_SPECIALISED(.whole_aead = aglar_ascon_aead128_whole_a64)
#define A64_ASCON_HASH_CALLS                                             \
    .permute = aglar_ascon_a64,                                          \
    .bulk = {aglar_ascon_hash_absorb_a64, aglar_ascon_hash_squeeze_a64}, \
    A64_IF_SPECIALISED(.whole_hash = aglar_ascon_hash_whole_a64)
#else
#define A64_ASCON_AEAD_CALLS .permute = aglar_ascon_a64
#define A64_ASCON_HASH_CALLS .permute = aglar_ascon_a64
#endif

const aglar_backend aglar_ascon_aead128_a64 = {.id = AGLAR_ID_A64, A64_ASCON_AEAD_CALLS};
const aglar_backend aglar_ascon_hash_a64 = {.id = AGLAR_ID_A64, A64_ASCON_HASH_CALLS};

#ifdef AGLAR_HAVE_NEON
#define A64_ASCON_LANES(aead, hash, backend_id, aead_lanes, hash_lanes)                            \
    extern const aglar_lanes aead_lanes, hash_lanes;                                               \
    const aglar_backend aead = {.id = (backend_id), .lanes = &(aead_lanes), A64_ASCON_AEAD_CALLS}; \
    const aglar_backend hash = {.id = (backend_id), .lanes = &(hash_lanes), A64_ASCON_HASH_CALLS}

A64_ASCON_LANES(aglar_ascon_aead128_neon, aglar_ascon_hash_neon, AGLAR_ID_NEON,
                aglar_ascon_aead128_lanes_neon, aglar_ascon_hash_lanes_neon);
#endif
#ifdef AGLAR_HAVE_SHA3
A64_ASCON_LANES(aglar_ascon_aead128_sha3, aglar_ascon_hash_sha3, AGLAR_ID_SHA3,
                aglar_ascon_aead128_lanes_sha3, aglar_ascon_hash_lanes_sha3);

#if AGLAR_CPU_FAMILIES
#define NOT_ON_CORTEX_A55 .lanes_lose_on = A64_CORTEX_A55
#else
#define NOT_ON_CORTEX_A55
#endif
#define ASCON_CHOICES(list, scalar, sha3, neon, c)                        \
    extern const aglar_backend c;                                         \
    const aglar_choice list[] = {{.backend = &(scalar)},                  \
                                 {.backend = &(sha3)},                    \
                                 {.backend = &(neon), NOT_ON_CORTEX_A55}, \
                                 {.backend = &(c)},                       \
                                 {.backend = NULL}}
#else
#define ASCON_CHOICES(list, scalar, sha3, neon, c) SCALAR_FIRST(list, scalar, neon, c)
#endif

SCALAR_FIRST(aglar_schwaemm128_128_backends, aglar_schwaemm128_128_a64, aglar_schwaemm128_128_neon,
             aglar_schwaemm128_128_c);
SCALAR_FIRST(aglar_schwaemm192_192_backends, aglar_schwaemm192_192_a64, aglar_schwaemm192_192_neon,
             aglar_schwaemm192_192_c);
SCALAR_FIRST(aglar_schwaemm256_128_backends, aglar_schwaemm256_128_a64, aglar_schwaemm256_128_neon,
             aglar_schwaemm256_128_c);
SCALAR_FIRST(aglar_schwaemm256_256_backends, aglar_schwaemm256_256_a64, aglar_schwaemm256_256_neon,
             aglar_schwaemm256_256_c);
SCALAR_FIRST(aglar_esch256_backends, aglar_esch256_a64, aglar_esch256_neon, aglar_esch256_c);
SCALAR_FIRST(aglar_esch384_backends, aglar_esch384_a64, aglar_esch384_neon, aglar_esch384_c);
NEON_FIRST(aglar_gimli_cipher_backends, aglar_gimli_cipher_a64, aglar_gimli_cipher_neon,
           aglar_gimli_cipher_c);
NEON_FIRST(aglar_gimli_hash_backends, aglar_gimli_hash_a64, aglar_gimli_hash_neon,
           aglar_gimli_hash_c);
ASCON_CHOICES(aglar_ascon_aead128_backends, aglar_ascon_aead128_a64, aglar_ascon_aead128_sha3,
              aglar_ascon_aead128_neon, aglar_ascon_aead128_c);
ASCON_CHOICES(aglar_ascon_hash_backends, aglar_ascon_hash_a64, aglar_ascon_hash_sha3,
              aglar_ascon_hash_neon, aglar_ascon_hash_c);

void aglar_gimli(uint32_t state[12])
{
    permute_gimli_on_arm(state, aglar_gimli_a64);
}
#endif
