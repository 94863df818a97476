/* Ascon's Thumb-2 entries of a table, which one that adds only lanes shares. */
#ifndef AGLAR_PERM_ASCON_THUMB2_ENTRIES_H
#define AGLAR_PERM_ASCON_THUMB2_ENTRIES_H

#include "perm/ascon/ascon.h"

AGLAR_INTERNAL aglar_permute_fn aglar_ascon_thumb2;
AGLAR_INTERNAL aglar_bulk_fn aglar_ascon_aead128_absorb_thumb2, aglar_ascon_aead128_encrypt_thumb2,
    aglar_ascon_aead128_decrypt_thumb2, aglar_ascon_hash_absorb_thumb2,
    aglar_ascon_hash_squeeze_thumb2;
AGLAR_INTERNAL aglar_whole_aead_fn aglar_ascon_aead128_whole_thumb2;
AGLAR_INTERNAL aglar_whole_hash_fn aglar_ascon_hash_whole_thumb2;

/* All but the permutation move data at any address, which -mno-unaligned-access forbids. */
#if !defined(__ARM_FEATURE_UNALIGNED)
#define ASCON_THUMB2_AEAD .permute = aglar_ascon_thumb2
#define ASCON_THUMB2_HASH .permute = aglar_ascon_thumb2
#elif defined(AGLAR_SMALL)
#define ASCON_THUMB2_AEAD .permute = aglar_ascon_thumb2
#define ASCON_THUMB2_HASH .permute = aglar_ascon_thumb2, .bulk = {aglar_ascon_hash_absorb_thumb2}
#else
#define ASCON_THUMB2_AEAD                                                           \
    .permute = aglar_ascon_thumb2, .whole_aead = aglar_ascon_aead128_whole_thumb2,  \
    .bulk = {aglar_ascon_aead128_absorb_thumb2, aglar_ascon_aead128_encrypt_thumb2, \
             aglar_ascon_aead128_decrypt_thumb2}
#define ASCON_THUMB2_HASH                                                       \
    .permute = aglar_ascon_thumb2, .whole_hash = aglar_ascon_hash_whole_thumb2, \
    .bulk = {aglar_ascon_hash_absorb_thumb2, aglar_ascon_hash_squeeze_thumb2}
#endif

#endif
