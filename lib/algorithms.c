/* The descriptors, and their sizes. */
#include "lib/handle.h"

const aglar_aead_algorithm aglar_schwaemm128_128 = {{.private_mode = &aglar_schwaemm128_128_mode}};
const aglar_aead_algorithm aglar_schwaemm192_192 = {{.private_mode = &aglar_schwaemm192_192_mode}};
const aglar_aead_algorithm aglar_schwaemm256_128 = {{.private_mode = &aglar_schwaemm256_128_mode}};
const aglar_aead_algorithm aglar_schwaemm256_256 = {{.private_mode = &aglar_schwaemm256_256_mode}};
const aglar_aead_algorithm aglar_gimli_cipher = {{.private_mode = &aglar_gimli_cipher_mode}};

const aglar_hash_algorithm aglar_esch256 = {{.private_mode = &aglar_esch256_mode}};
const aglar_hash_algorithm aglar_esch384 = {{.private_mode = &aglar_esch384_mode}};
const aglar_hash_algorithm aglar_xoesch256 = {{.private_mode = &aglar_xoesch256_mode}};
const aglar_hash_algorithm aglar_xoesch384 = {{.private_mode = &aglar_xoesch384_mode}};
const aglar_hash_algorithm aglar_gimli_hash = {{.private_mode = &aglar_gimli_hash_mode}};
const aglar_hash_algorithm aglar_gimli_hash_2017 = {{.private_mode = &aglar_gimli_hash_2017_mode}};

size_t aglar_aead_key_size(const aglar_aead_algorithm *aead)
{
    return aead->private_handle.private_mode->key_size;
}

size_t aglar_aead_nonce_size(const aglar_aead_algorithm *aead)
{
    return aead->private_handle.private_mode->rate;
}

size_t aglar_aead_tag_size(const aglar_aead_algorithm *aead)
{
    return aead->private_handle.private_mode->output_size;
}

size_t aglar_hash_digest_size(const aglar_hash_algorithm *hash)
{
    return hash->private_handle.private_mode->output_size;
}

int aglar_hash_is_xof(const aglar_hash_algorithm *hash)
{
    return hash->private_handle.private_mode->is_xof;
}
