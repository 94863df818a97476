/* Hashing in pieces. */
#include "lib/algorithm_list.h"
#include "lib/context.h"
#include "modes/ascon.h"

#if AGLAR_PARTS_APART && !defined(AGLAR_ONE_SHOT_ONLY)
AGLAR_EACH_HASH(AGLAR_LINK_PARTS)

const aglar_parts *aglar_hash_parts(const aglar_mode *mode)
{
    return *mode->link;
}
#endif

void aglar_hash_init(aglar_hash_ctx *ctx, const aglar_hash_algorithm *hash)
{
    sponge_context *context = hash_context_of(ctx);
    const aglar_parts *mode = aglar_hash_parts(hash->private_handle.private_mode);

    context_bind(context, &hash->private_handle, mode, PHASE_ABSORBING);
    hash_start(mode, &context->sponge);
}

int aglar_hash_init_customized(aglar_hash_ctx *ctx, const aglar_hash_algorithm *hash,
                               const uint8_t *custom, size_t custom_len)
{
    sponge_context *context = hash_context_of(ctx);

    aglar_wipe(ctx, sizeof *ctx);
    if (hash->private_handle.private_mode != &aglar_ascon_cxof128_mode) {
        return AGLAR_ERR_UNSUPPORTED;
    }
    if (custom_len > AGLAR_ASCON_CXOF128_MAX_CUSTOM_SIZE) {
        return AGLAR_ERR_ARGUMENT;
    }
    context_bind(context, &hash->private_handle, aglar_hash_parts(&aglar_ascon_cxof128_mode),
                 PHASE_ABSORBING);
    aglar_ascon_customize(&context->sponge, custom, custom_len);
    return context_status(context, AGLAR_OK, NULL, 0);
}

void aglar_hash_absorb(aglar_hash_ctx *ctx, const uint8_t *in, size_t in_len)
{
    sponge_context *context = hash_context_of(ctx);

    sponge_resume(aglar_hash_parts(context->mode), &context->sponge, NULL, in, in_len,
                  AGLAR_ABSORB);
    wipe_mode_frames();
}

int aglar_hash_update(aglar_hash_ctx *ctx, const uint8_t *in, size_t in_len)
{
    sponge_context *context = hash_context_of(ctx);
    int status = AGLAR_ERR_STATE;

    if (context->phase == PHASE_ABSORBING) {
        aglar_hash_absorb(ctx, in, in_len);
        status = AGLAR_OK;
    }
    return context_status(context, status, NULL, 0);
}

/* Not inlined, so that its caller holds no secret; see perm/stack.h. */
static AGLAR_NOINLINE void squeeze_context(const aglar_parts *mode, sponge_context *context,
                                           uint8_t *out, size_t out_len)
{
    hash_squeeze(mode, &context->sponge, out, out_len);
}

static int hash_output(sponge_context *context, uint8_t *out, size_t out_len)
{
    const aglar_parts *mode = aglar_hash_parts(context->mode);

    if (context->phase == PHASE_ABSORBING) {
        context->phase = PHASE_SQUEEZING;
        sponge_close(mode, &context->sponge, AGLAR_ABSORB);
    }
    squeeze_context(mode, context, out, out_len);
    wipe_mode_frames();
    return context_status(context, AGLAR_OK, out, out_len);
}

int aglar_hash_squeeze(aglar_hash_ctx *ctx, uint8_t *out, size_t out_len)
{
    sponge_context *context = hash_context_of(ctx);

    if (context->phase == PHASE_FINISHED) {
        return AGLAR_ERR_STATE;
    }
    return context->mode->is_xof ? hash_output(context, out, out_len) : AGLAR_ERR_ARGUMENT;
}

int aglar_hash_finish(aglar_hash_ctx *ctx, uint8_t *out, size_t out_len)
{
    const int status = hash_output(hash_context_of(ctx), out, out_len);

    if (status == AGLAR_OK) {
        aglar_wipe(ctx, sizeof *ctx);
    }
    return status;
}

int aglar_hash_final(aglar_hash_ctx *ctx, uint8_t *out, size_t out_len)
{
    const sponge_context *context = hash_context_of(ctx);

    if (context->phase == PHASE_FINISHED) {
        return AGLAR_ERR_STATE;
    }
    if (!hash_gives_length(context->mode, out_len)) {
        return AGLAR_ERR_ARGUMENT;
    }
    return aglar_hash_finish(ctx, out, out_len);
}
