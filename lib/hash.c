/* Hashing, in one shot and in pieces. */
#include "lib/context.h"
#include "modes/whole.h"

int aglar_hash(const aglar_hash_algorithm *hash, uint8_t *out, size_t out_len, const uint8_t *in,
               size_t in_len)
{
    aglar_sponge sponge;
    const aglar_mode *mode = handle_bind(&hash->private_handle, &sponge);

    if (!hash_gives_length(mode, out_len)) {
        return AGLAR_ERR_ARGUMENT;
    }
    WHOLE_CALL(digest, mode, &sponge, out, out_len, in, in_len);
    return AGLAR_OK;
}

void aglar_hash_init(aglar_hash_ctx *ctx, const aglar_hash_algorithm *hash)
{
    hash_context *context = hash_context_of(ctx);

    context->mode = handle_bind(&hash->private_handle, &context->sponge);
    context->phase = PHASE_ABSORBING;
    sponge_clear(&context->sponge);
}

int aglar_hash_update(aglar_hash_ctx *ctx, const uint8_t *in, size_t in_len)
{
    hash_context *context = hash_context_of(ctx);

    if (context->phase != PHASE_ABSORBING) {
        return AGLAR_ERR_STATE;
    }
    context->mode->feed(&context->sponge, NULL, in, in_len, AGLAR_ABSORB);
    return AGLAR_OK;
}

static void hash_output(hash_context *context, uint8_t *out, size_t out_len)
{
    if (context->phase == PHASE_ABSORBING) {
        sponge_close(context->mode, &context->sponge, AGLAR_ABSORB);
        context->phase = PHASE_SQUEEZING;
    }
    sponge_squeeze(context->mode, &context->sponge, out, out_len);
}

int aglar_hash_squeeze(aglar_hash_ctx *ctx, uint8_t *out, size_t out_len)
{
    hash_context *context = hash_context_of(ctx);

    if (context->phase == PHASE_FINISHED) {
        return AGLAR_ERR_STATE;
    }
    if (!context->mode->is_xof) {
        return AGLAR_ERR_ARGUMENT;
    }
    hash_output(context, out, out_len);
    return AGLAR_OK;
}

void aglar_hash_finish(aglar_hash_ctx *ctx, uint8_t *out, size_t out_len)
{
    hash_output(hash_context_of(ctx), out, out_len);
    aglar_wipe(ctx, sizeof *ctx);
}

int aglar_hash_final(aglar_hash_ctx *ctx, uint8_t *out, size_t out_len)
{
    const hash_context *context = hash_context_of(ctx);

    if (context->phase == PHASE_FINISHED) {
        return AGLAR_ERR_STATE;
    }
    if (!hash_gives_length(context->mode, out_len)) {
        return AGLAR_ERR_ARGUMENT;
    }
    aglar_hash_finish(ctx, out, out_len);
    return AGLAR_OK;
}
