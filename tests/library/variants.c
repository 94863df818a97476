#include "variants.h"

#include <stdlib.h>

#include "modes/mode.h"
#include "perm/ascon/ascon.h"
#include "perm/gimli/gimli.h"
#include "perm/sparkle/sparkle.h"

const aglar_permutation portable_permutations[PERMUTATION_KINDS] = {
    {AGLAR_PERMUTATION_VERSION, AGLAR_PERMUTATION_SPARKLE256, aglar_sparkle256_c},
    {AGLAR_PERMUTATION_VERSION, AGLAR_PERMUTATION_SPARKLE384, aglar_sparkle384_c},
    {AGLAR_PERMUTATION_VERSION, AGLAR_PERMUTATION_SPARKLE512, aglar_sparkle512_c},
    {AGLAR_PERMUTATION_VERSION, AGLAR_PERMUTATION_GIMLI, aglar_gimli_c},
    {AGLAR_PERMUTATION_VERSION, AGLAR_PERMUTATION_ASCON, aglar_ascon_c},
};

/* Sets what both kinds of variant have. */
#define FIND_VARIANT(kind)                                                                     \
    static bool choose_##kind(kind##_variant *v, size_t index)                                 \
    {                                                                                          \
        for (size_t i = 0; aglar_##kind##_at(i) != NULL; i++) {                                \
            v->kind = *aglar_##kind##_at(i);                                                   \
            v->backend = "default";                                                            \
            if (index-- == 0) {                                                                \
                return true;                                                                   \
            }                                                                                  \
            for (size_t j = 0; (v->backend = aglar_backend_at(j)) != NULL; j++) {              \
                if (aglar_##kind##_with_backend(&v->kind, aglar_##kind##_at(i), v->backend) == \
                        AGLAR_OK &&                                                            \
                    index-- == 0) {                                                            \
                    return true;                                                               \
                }                                                                              \
            }                                                                                  \
        }                                                                                      \
        return false;                                                                          \
    }                                                                                          \
    static void describe_##kind(kind##_variant *v)                                             \
    {                                                                                          \
        v->name = aglar_##kind##_name(&v->kind);                                               \
        for (size_t i = 0; i < PERMUTATION_KINDS; i++) {                                       \
            if (aglar_##kind##_with_permutation(&v->reference, &v->kind,                       \
                                                &portable_permutations[i]) == AGLAR_OK) {      \
                return;                                                                        \
            }                                                                                  \
        }                                                                                      \
        abort();                                                                               \
    }

FIND_VARIANT(aead)
FIND_VARIANT(hash)

bool aead_variant_at(aead_variant *v, size_t index)
{
    if (!choose_aead(v, index)) {
        return false;
    }
    describe_aead(v);
    v->key_size = aglar_aead_key_size(&v->aead);
    v->rate = aglar_aead_nonce_size(&v->aead);
    v->tag_size = aglar_aead_tag_size(&v->aead);
    return true;
}

bool hash_variant_at(hash_variant *v, size_t index)
{
    if (!choose_hash(v, index)) {
        return false;
    }
    describe_hash(v);
    v->digest_size = aglar_hash_digest_size(&v->hash);
    v->rate = v->hash.private_handle.private_mode->rate;
    v->is_xof = aglar_hash_is_xof(&v->hash);
    return true;
}

int hash_customized(const aglar_hash_algorithm *hash, uint8_t *out, size_t out_len,
                    const uint8_t *in, size_t in_len, const uint8_t *custom, size_t custom_len)
{
    aglar_hash_ctx ctx;

    if (custom == NULL) {
        return aglar_hash(hash, out, out_len, in, in_len);
    }
    int status = aglar_hash_init_customized(&ctx, hash, custom, custom_len);
    status = status != AGLAR_OK ? status : aglar_hash_update(&ctx, in, in_len);
    return status != AGLAR_OK ? status : aglar_hash_final(&ctx, out, out_len);
}
