/* Authenticated encryption in pieces. */
#include "lib/context.h"
#include "lib/secret.h"

void aglar_aead_init(aglar_aead_ctx *ctx, const aglar_aead_algorithm *aead, const uint8_t *nonce,
                     const uint8_t *key)
{
    aead_context *context = aead_context_of(ctx);
    const aglar_mode *mode = handle_bind(&aead->private_handle, &context->sponge);

    context->mode = mode;
    context->phase = PHASE_ABSORBING;
    for (size_t i = 0; i < mode->key_size; i++) {
        context->key[i] = key[i];
    }
    mode->start(&context->sponge, nonce, key);
    context->sponge.permute(context->sponge.state, mode->big_steps);
}

/* Ends the associated data if the message begins here. False if `op` is out of order. */
static bool aead_enter(aead_context *context, aglar_op op)
{
    const uint8_t phase = (uint8_t)(PHASE_ABSORBING + (unsigned)op);

    if (context->phase == PHASE_ABSORBING && op != AGLAR_ABSORB) {
        sponge_close(context->mode, &context->sponge, AGLAR_ABSORB);
        context->phase = phase;
    }
    return context->phase == phase;
}

static int aead_update(aglar_aead_ctx *ctx, uint8_t *out, const uint8_t *in, size_t len,
                       aglar_op op)
{
    aead_context *context = aead_context_of(ctx);

    if (!aead_enter(context, op)) {
        return AGLAR_ERR_STATE;
    }
    context->mode->feed(&context->sponge, out, in, len, op);
    return AGLAR_OK;
}

int aglar_aead_update_ad(aglar_aead_ctx *ctx, const uint8_t *ad, size_t ad_len)
{
    return aead_update(ctx, NULL, ad, ad_len, AGLAR_ABSORB);
}

int aglar_aead_encrypt_update(aglar_aead_ctx *ctx, uint8_t *out, const uint8_t *in, size_t in_len)
{
    return aead_update(ctx, out, in, in_len, AGLAR_ENCRYPT);
}

int aglar_aead_decrypt_update(aglar_aead_ctx *ctx, uint8_t *out, const uint8_t *in, size_t in_len)
{
    return aead_update(ctx, out, in, in_len, AGLAR_DECRYPT);
}

int aglar_aead_encrypt_final(aglar_aead_ctx *ctx, uint8_t *tag)
{
    aead_context *context = aead_context_of(ctx);

    if (!aead_enter(context, AGLAR_ENCRYPT)) {
        return AGLAR_ERR_STATE;
    }
    sponge_close(context->mode, &context->sponge, AGLAR_ENCRYPT);
    context->mode->tag(&context->sponge, tag, context->key);
    aglar_wipe(ctx, sizeof *ctx);
    return AGLAR_OK;
}

int aglar_aead_decrypt_final(aglar_aead_ctx *ctx, const uint8_t *tag)
{
    aead_context *context = aead_context_of(ctx);

    if (!aead_enter(context, AGLAR_DECRYPT)) {
        return AGLAR_ERR_STATE;
    }
    sponge_close(context->mode, &context->sponge, AGLAR_DECRYPT);
    const bool authentic = tag_is_right(context->mode, &context->sponge, tag, context->key);
    aglar_wipe(ctx, sizeof *ctx);
    return authentic ? AGLAR_OK : AGLAR_ERR_AUTH;
}
