/* One-shot authenticated encryption. */
#include "lib/handle.h"
#include "modes/whole.h"

AGLAR_INLINE int aead_seal(const aglar_aead_algorithm *aead, const aglar_message *message,
                           uint8_t *tag)
{
    aglar_sponge sponge;
    const aglar_mode *mode = handle_bind(&aead->private_handle, &sponge);

    WHOLE_CALL(seal, mode, &sponge, message, tag);
    return AGLAR_OK;
}

AGLAR_INLINE int aead_open(const aglar_aead_algorithm *aead, const aglar_message *message,
                           const uint8_t *tag)
{
    aglar_sponge sponge;
    const aglar_mode *mode = handle_bind(&aead->private_handle, &sponge);

    if (!WHOLE_CALL(open, mode, &sponge, message, tag)) {
        aglar_wipe(message->out, message->len);
        return AGLAR_ERR_AUTH;
    }
    return AGLAR_OK;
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
    return aead_open(aead, &(aglar_message){out, in, in_len, ad, ad_len, nonce, key}, in + in_len);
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
    return aead_open(aead, &(aglar_message){out, in, in_len, ad, ad_len, nonce, key}, tag);
}
