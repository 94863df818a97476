/* One-shot authenticated encryption. */
#include "modes/mode.h"

AGLAR_INLINE int aead_seal(const aglar_aead_algorithm *aead, const aglar_message *message,
                           uint8_t *tag)
{
    return aead->private_handle.private_calls->seal(&aead->private_handle, message, tag);
}

AGLAR_INLINE int aead_open(const aglar_aead_algorithm *aead, const aglar_message *message,
                           const uint8_t *tag, size_t tag_len)
{
    const int status =
        aead->private_handle.private_calls->open(&aead->private_handle, message, tag, tag_len);

    if (status != AGLAR_OK) {
        aglar_wipe(message->out, message->len);
    }
    return status;
}

int aglar_aead_encrypt(const aglar_aead_algorithm *aead, uint8_t *out, const uint8_t *in,
                       size_t in_len, const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                       const uint8_t *key)
{
    return aead_seal(aead, &(aglar_message){out, in, in_len, ad, ad_len, nonce, key}, out + in_len);
}

int aglar_aead_decrypt(const aglar_aead_algorithm *aead, uint8_t *out, const uint8_t *in,
                       size_t in_len, const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                       const uint8_t *key)
{
    const size_t tag_size = aead->private_handle.private_mode->output_size;

    if (in_len < tag_size) {
        return AGLAR_ERR_AUTH;
    }
    in_len -= tag_size;
    return aead_open(aead, &(aglar_message){out, in, in_len, ad, ad_len, nonce, key}, in + in_len,
                     tag_size);
}

int aglar_aead_encrypt_detached(const aglar_aead_algorithm *aead, uint8_t *out, uint8_t *tag,
                                const uint8_t *in, size_t in_len, const uint8_t *ad, size_t ad_len,
                                const uint8_t *nonce, const uint8_t *key)
{
    return aead_seal(aead, &(aglar_message){out, in, in_len, ad, ad_len, nonce, key}, tag);
}

int aglar_aead_decrypt_detached(const aglar_aead_algorithm *aead, uint8_t *out, const uint8_t *in,
                                size_t in_len, const uint8_t *tag, const uint8_t *ad, size_t ad_len,
                                const uint8_t *nonce, const uint8_t *key)
{
    return aead_open(aead, &(aglar_message){out, in, in_len, ad, ad_len, nonce, key}, tag,
                     aead->private_handle.private_mode->output_size);
}

int aglar_aead_decrypt_truncated(const aglar_aead_algorithm *aead, uint8_t *out, const uint8_t *in,
                                 size_t in_len, const uint8_t *tag, size_t tag_len,
                                 const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                                 const uint8_t *key)
{
    if (aead->private_handle.private_mode->permutation != AGLAR_PERMUTATION_ASCON) {
        return AGLAR_ERR_UNSUPPORTED;
    }
    if (tag_len < AGLAR_ASCON_AEAD128_MIN_TAG_SIZE || tag_len > AGLAR_ASCON_AEAD128_TAG_SIZE) {
        return AGLAR_ERR_ARGUMENT;
    }
    return aead_open(aead, &(aglar_message){out, in, in_len, ad, ad_len, nonce, key}, tag, tag_len);
}
