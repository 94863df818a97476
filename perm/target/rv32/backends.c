/* The tables of the rv32 back end, which is every algorithm's only one. */
#include "aglar/perm.h"
#include "perm/ascon/ascon.h"
#include "perm/gimli/gimli.h"
#include "perm/sparkle/sparkle.h"

#ifdef AGLAR_HAVE_RV32

#define RV32_TABLE(list, table, permutation, ...)                              \
    const aglar_backend table = {                                              \
        .permute = (permutation), .bulk = {__VA_ARGS__}, .id = AGLAR_ID_RV32}; \
    AGLAR_SOLE_CHOICE(list, table)

/* A cipher has one loop for all three operations. */
#define RV32_CIPHER(list, table, permutation, loop) \
    AGLAR_INTERNAL aglar_bulk_fn loop;              \
    RV32_TABLE(list, table, permutation, loop, loop, loop)

#define RV32_HASH(list, table, permutation, ...) \
    AGLAR_INTERNAL aglar_bulk_fn __VA_ARGS__;    \
    RV32_TABLE(list, table, permutation, __VA_ARGS__)

AGLAR_INTERNAL aglar_permute_fn aglar_sparkle256_rv32, aglar_sparkle384_rv32, aglar_sparkle512_rv32,
    aglar_gimli_rv32, aglar_ascon_up_to_12_rv32;

/* A round before the last twelve is the very last one, with another constant. */
static AGLAR_NOINLINE void ascon_beyond_12(uint32_t *state, unsigned rounds)
{
    for (; rounds > ASCON_BIG; rounds--) {
        state[4] ^= ascon_round_constant(rounds) ^ ascon_round_constant(1);
        aglar_ascon_up_to_12_rv32(state, 1);
    }
    aglar_ascon_up_to_12_rv32(state, rounds);
}

void aglar_ascon(uint32_t state[10], unsigned rounds)
{
    if (rounds > ASCON_BIG) {
        ascon_beyond_12(state, rounds);
    } else {
        aglar_ascon_up_to_12_rv32(state, rounds);
    }
}

RV32_CIPHER(aglar_schwaemm128_128_backends, aglar_schwaemm128_128_rv32, aglar_sparkle256_rv32,
            aglar_schwaemm128_128_bulk_rv32);
RV32_CIPHER(aglar_schwaemm192_192_backends, aglar_schwaemm192_192_rv32, aglar_sparkle384_rv32,
            aglar_schwaemm192_192_bulk_rv32);
RV32_CIPHER(aglar_schwaemm256_128_backends, aglar_schwaemm256_128_rv32, aglar_sparkle384_rv32,
            aglar_schwaemm256_128_bulk_rv32);
RV32_CIPHER(aglar_schwaemm256_256_backends, aglar_schwaemm256_256_rv32, aglar_sparkle512_rv32,
            aglar_schwaemm256_256_bulk_rv32);
RV32_CIPHER(aglar_gimli_cipher_backends, aglar_gimli_cipher_rv32, aglar_gimli_rv32,
            aglar_gimli_cipher_bulk_rv32);
RV32_CIPHER(aglar_ascon_aead128_backends, aglar_ascon_aead128_rv32, aglar_ascon,
            aglar_ascon_aead128_bulk_rv32);

RV32_HASH(aglar_esch256_backends, aglar_esch256_rv32, aglar_sparkle384_rv32,
          aglar_esch256_bulk_rv32);
RV32_HASH(aglar_esch384_backends, aglar_esch384_rv32, aglar_sparkle512_rv32,
          aglar_esch384_bulk_rv32);
RV32_HASH(aglar_gimli_hash_backends, aglar_gimli_hash_rv32, aglar_gimli_rv32,
          aglar_gimli_hash_bulk_rv32);
#ifdef AGLAR_SMALL
RV32_HASH(aglar_ascon_hash_backends, aglar_ascon_hash_rv32, aglar_ascon,
          aglar_ascon_hash_bulk_rv32);
#else
RV32_HASH(aglar_ascon_hash_backends, aglar_ascon_hash_rv32, aglar_ascon, aglar_ascon_hash_bulk_rv32,
          aglar_ascon_hash_squeeze_rv32);
#endif

#endif
