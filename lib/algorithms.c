/* The descriptors, and their sizes. */
#include "aglar/stream.h"
#include "lib/algorithm_list.h"
#include "modes/mode.h"

#define DESCRIPTOR(type, descriptor, mode) \
    extern const aglar_mode mode;          \
    const type descriptor = {{.private_mode = &(mode), .private_calls = &(mode).calls}};
#define AEAD_DESCRIPTOR(name, descriptor, mode, ...) \
    DESCRIPTOR(aglar_aead_algorithm, descriptor, mode)
#define HASH_DESCRIPTOR(name, descriptor, mode, ...) \
    DESCRIPTOR(aglar_hash_algorithm, descriptor, mode)
#define STREAM_DESCRIPTOR(id, descriptor, aead, xof) \
    const aglar_stream_cipher descriptor = {&(aead), &(xof), id};

AGLAR_EACH_AEAD(AEAD_DESCRIPTOR)
AGLAR_EACH_HASH(HASH_DESCRIPTOR)
AGLAR_EACH_STREAM_CIPHER(STREAM_DESCRIPTOR)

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
