/* Every algorithm on every back end that runs it here, and on the default choice. */
#ifndef AGLAR_TESTS_VARIANTS_H
#define AGLAR_TESTS_VARIANTS_H

#include <stdbool.h>

#include "aglar.h"

/* The largest. A multiple of it is a block boundary of every hash. */
enum { HASH_RATE = 16 };

/* `reference` is the plain loop over the portable permutation: no bulk loop, no lanes. */
typedef struct aead_variant {
    aglar_aead_algorithm aead, reference;
    const char *name, *backend;
    size_t key_size, rate, tag_size; /* the nonce is as long as the rate */
} aead_variant;

typedef struct hash_variant {
    aglar_hash_algorithm hash, reference;
    const char *name, *backend;
    size_t digest_size, rate;
    bool is_xof;
} hash_variant;

/* False past the last. */
bool aead_variant_at(aead_variant *v, size_t index);
bool hash_variant_at(hash_variant *v, size_t index);

/* aglar_hash, or with a `custom` that is not NULL, the same in pieces. */
int hash_customized(const aglar_hash_algorithm *hash, uint8_t *out, size_t out_len,
                    const uint8_t *in, size_t in_len, const uint8_t *custom, size_t custom_len);

/* Indexed by kind, less one. */
enum { PERMUTATION_KINDS = 5 };
extern const aglar_permutation portable_permutations[PERMUTATION_KINDS];

#endif
