/* Authenticated encryption in pieces. */
#include "lib/algorithm_list.h"
#include "lib/context.h"
#include "modes/aead.h"

#if AGLAR_PARTS_APART && !defined(AGLAR_ONE_SHOT_ONLY)
AGLAR_EACH_AEAD(AGLAR_LINK_PARTS)

const aglar_parts *aglar_aead_parts(const aglar_mode *mode)
{
    return *mode->link;
}
#endif

void aglar_aead_init(aglar_aead_ctx *ctx, const aglar_aead_algorithm *aead, const uint8_t *nonce,
                     const uint8_t *key)
{
    aead_context *context = aead_context_of(ctx);
    const aglar_parts *mode = aglar_aead_parts(aead->private_handle.private_mode);

    context_bind(&context->base, &aead->private_handle, mode, PHASE_STARTED);
    for (size_t i = 0; i < mode->key_size; i++) {
        context->key[i] = key[i];
    }
    aead_begin(mode, &context->base.sponge, nonce, key);
    wipe_mode_frames();
}

/* Ends the associated data if the message begins here. False if `op` is out of order. */
static bool aead_enter(sponge_context *context, aglar_op op)
{
    const uint8_t was = context->phase;
    const uint8_t wanted = (uint8_t)(PHASE_ABSORBING + (unsigned)op);

    if (was == PHASE_STARTED || was == PHASE_ABSORBING) {
        context->phase = wanted;
        if (op != AGLAR_ABSORB) {
            aead_end_ad(aglar_aead_parts(context->mode), &context->sponge, was == PHASE_ABSORBING);
        }
    }
    return context->phase == wanted;
}

static int aead_update(aglar_aead_ctx *ctx, uint8_t *out, const uint8_t *in, size_t len,
                       aglar_op op)
{
    sponge_context *context = &aead_context_of(ctx)->base;
    int status = AGLAR_ERR_STATE;

    if (aead_enter(context, op)) {
        sponge_resume(aglar_aead_parts(context->mode), &context->sponge, out, in, len, op);
        wipe_mode_frames();
        status = AGLAR_OK;
    }
    return context_status(context, status, out, op == AGLAR_ABSORB ? 0 : len);
}

int aglar_aead_update_ad(aglar_aead_ctx *ctx, const uint8_t *ad, size_t ad_len)
{
    if (ad_len == 0 && aead_context_of(ctx)->base.phase == PHASE_STARTED) {
        return AGLAR_OK;
    }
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

/* Computes the tag. A context whose engine failed keeps no secret, but stays failed. */
static int aead_finish(aglar_aead_ctx *ctx, uint8_t *tag, aglar_op op)
{
    aead_context *context = aead_context_of(ctx);
    aglar_sponge *sponge = &context->base.sponge;

    if (aead_enter(&context->base, op)) {
        const aglar_parts *mode = aglar_aead_parts(context->base.mode);
        aead_end(mode, sponge, mode->pad(sponge, op), tag, context->key);
        wipe_mode_frames();
    } else if (context->base.phase != PHASE_FAILED) {
        return AGLAR_ERR_STATE;
    }
    const int status =
        context_status(&context->base, AGLAR_OK, tag, context->base.mode->output_size);
    aglar_wipe(context->key, sizeof context->key);
    if (status == AGLAR_OK) {
        aglar_wipe(ctx, sizeof *ctx);
    }
    return status;
}

int aglar_aead_encrypt_final(aglar_aead_ctx *ctx, uint8_t *tag)
{
    return aead_finish(ctx, tag, AGLAR_ENCRYPT);
}

int aglar_aead_finish_decrypting(aglar_aead_ctx *ctx, const uint8_t *tag, size_t tag_len)
{
    uint8_t expected[AGLAR_MAX_TAG_SIZE];
    int status = aead_finish(ctx, expected, AGLAR_DECRYPT);

    if (status == AGLAR_OK && !aglar_equal(expected, tag, tag_len)) {
        status = AGLAR_ERR_AUTH;
    }
    aglar_wipe(expected, sizeof expected);
    return status;
}

int aglar_aead_decrypt_final(aglar_aead_ctx *ctx, const uint8_t *tag)
{
    const sponge_context *context = &aead_context_of(ctx)->base;

    if (context->phase == PHASE_FINISHED) {
        return AGLAR_ERR_STATE;
    }
    return aglar_aead_finish_decrypting(ctx, tag, context->mode->output_size);
}
