/* One-shot authenticated encryption. */
#include "lib/handle.h"
#include "lib/secret.h"

/* Everything before the tag. */
AGLAR_INLINE const aglar_mode *aead_run(aglar_sponge *sponge, const aglar_aead_algorithm *aead,
                                        uint8_t *out, const uint8_t *in, size_t in_len,
                                        const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                                        const uint8_t *key, aglar_op op)
{
    const aglar_mode *mode = handle_bind(&aead->private_handle, sponge);

    mode->start(sponge, nonce, key);
    sponge->permute(sponge->state, mode->big_steps);
    if (ad_len > 0) {
        mode->feed(sponge, NULL, ad, ad_len, AGLAR_ABSORB);
    }
    sponge_close(mode, sponge, AGLAR_ABSORB);
    mode->feed(sponge, out, in, in_len, op);
    sponge_close(mode, sponge, op);
    return mode;
}

AGLAR_INLINE int aead_seal(const aglar_aead_algorithm *aead, uint8_t *out, uint8_t *tag,
                           const uint8_t *in, size_t in_len, const uint8_t *ad, size_t ad_len,
                           const uint8_t *nonce, const uint8_t *key)
{
    aglar_sponge sponge;
    const aglar_mode *mode =
        aead_run(&sponge, aead, out, in, in_len, ad, ad_len, nonce, key, AGLAR_ENCRYPT);

    mode->tag(&sponge, tag, key);
    sponge_clear(&sponge);
    return AGLAR_OK;
}

AGLAR_INLINE int aead_open(const aglar_aead_algorithm *aead, uint8_t *out, const uint8_t *in,
                           size_t in_len, const uint8_t *tag, const uint8_t *ad, size_t ad_len,
                           const uint8_t *nonce, const uint8_t *key)
{
    aglar_sponge sponge;
    const aglar_mode *mode =
        aead_run(&sponge, aead, out, in, in_len, ad, ad_len, nonce, key, AGLAR_DECRYPT);
    const bool authentic = tag_is_right(mode, &sponge, tag, key);

    sponge_clear(&sponge);
    if (!authentic) {
        aglar_wipe(out, in_len);
        return AGLAR_ERR_AUTH;
    }
    return AGLAR_OK;
}

int aglar_aead_encrypt(const aglar_aead_algorithm *aead, uint8_t *out, const uint8_t *in,
                       size_t in_len, const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                       const uint8_t *key)
{
    return aead_seal(aead, out, out + in_len, in, in_len, ad, ad_len, nonce, key);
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
    return aead_open(aead, out, in, in_len, in + in_len, ad, ad_len, nonce, key);
}

int aglar_aead_encrypt_detached(const aglar_aead_algorithm *aead, uint8_t *out, uint8_t *tag,
                                const uint8_t *in, size_t in_len, const uint8_t *ad, size_t ad_len,
                                const uint8_t *nonce, const uint8_t *key)
{
    return aead_seal(aead, out, tag, in, in_len, ad, ad_len, nonce, key);
}

int aglar_aead_decrypt_detached(const aglar_aead_algorithm *aead, uint8_t *out, const uint8_t *in,
                                size_t in_len, const uint8_t *tag, const uint8_t *ad, size_t ad_len,
                                const uint8_t *nonce, const uint8_t *key)
{
    return aead_open(aead, out, in, in_len, tag, ad, ad_len, nonce, key);
}
