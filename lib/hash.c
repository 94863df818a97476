/* One-shot hashing. */
#include "lib/context.h"

int aglar_hash(const aglar_hash_algorithm *hash, uint8_t *out, size_t out_len, const uint8_t *in,
               size_t in_len)
{
    const struct aglar_handle *handle = &hash->private_handle;

    if (!hash_gives_length(handle->private_mode, out_len)) {
        return AGLAR_ERR_ARGUMENT;
    }
    return handle->private_calls->digest(handle, out, out_len, in, in_len);
}
