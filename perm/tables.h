/*
 * Defines a back end's tables from functions that follow the naming pattern:
 *
 *   aglar_sparkle384_avx2                     a permutation
 *   aglar_schwaemm256_128_encrypt_avx2        a bulk loop: absorb, encrypt or decrypt
 *   aglar_schwaemm256_128_lanes_avx2          an aglar_lanes
 *
 * `parts` says which of them exist: PERMUTE, BULK, or LANES for all three.
 * Both Gimli algorithms absorb with aglar_gimli_absorb_<back end>, and share
 * aglar_gimli_lanes_<back end>.
 */
#ifndef AGLAR_PERM_TABLES_H
#define AGLAR_PERM_TABLES_H

#include "perm/backend.h"

#define AGLAR_SPARKLE_TABLES(backend, parts)                                          \
    AGLAR_TABLE_##parts(AEAD, schwaemm128_128, schwaemm128_128, sparkle256, backend); \
    AGLAR_TABLE_##parts(AEAD, schwaemm192_192, schwaemm192_192, sparkle384, backend); \
    AGLAR_TABLE_##parts(AEAD, schwaemm256_128, schwaemm256_128, sparkle384, backend); \
    AGLAR_TABLE_##parts(AEAD, schwaemm256_256, schwaemm256_256, sparkle512, backend); \
    AGLAR_TABLE_##parts(HASH, esch256, esch256, sparkle384, backend);                 \
    AGLAR_TABLE_##parts(HASH, esch384, esch384, sparkle512, backend)

#define AGLAR_GIMLI_TABLES(backend, parts)                          \
    AGLAR_TABLE_##parts(AEAD, gimli_cipher, gimli, gimli, backend); \
    AGLAR_TABLE_##parts(HASH, gimli_hash, gimli, gimli, backend)

#define AGLAR_LOOPS_HASH(loops, backend) aglar_##loops##_absorb_##backend
#define AGLAR_LOOPS_AEAD(loops, backend)                                 \
    aglar_##loops##_absorb_##backend, aglar_##loops##_encrypt_##backend, \
        aglar_##loops##_decrypt_##backend

#define AGLAR_TABLE_PERMUTE(kind, algorithm, loops, permutation, backend) \
    const aglar_backend aglar_##algorithm##_##backend = {                 \
        .permute = aglar_##permutation##_##backend,                       \
        .id = AGLAR_ID_##backend,                                         \
    }

#define AGLAR_TABLE_BULK(kind, algorithm, loops, permutation, backend) \
    aglar_bulk_fn AGLAR_LOOPS_##kind(loops, backend);                  \
    const aglar_backend aglar_##algorithm##_##backend = {              \
        .permute = aglar_##permutation##_##backend,                    \
        .bulk = {AGLAR_LOOPS_##kind(loops, backend)},                  \
        .id = AGLAR_ID_##backend,                                      \
    }

#define AGLAR_TABLE_LANES(kind, algorithm, loops, permutation, backend) \
    aglar_bulk_fn AGLAR_LOOPS_##kind(loops, backend);                   \
    extern const aglar_lanes aglar_##loops##_lanes_##backend;           \
    const aglar_backend aglar_##algorithm##_##backend = {               \
        .permute = aglar_##permutation##_##backend,                     \
        .bulk = {AGLAR_LOOPS_##kind(loops, backend)},                   \
        .lanes = &aglar_##loops##_lanes_##backend,                      \
        .id = AGLAR_ID_##backend,                                       \
    }

#endif
