/* What the opaque contexts of <aglar.h> hold. */
#ifndef AGLAR_LIB_CONTEXT_H
#define AGLAR_LIB_CONTEXT_H

#include "modes/sponge.h"

/* Zero is "finished", so a wiped context refuses every call. */
typedef enum context_phase {
    PHASE_FINISHED,
    PHASE_STARTED, /* an AEAD that has had no associated data */
    PHASE_ABSORBING,
    PHASE_ENCRYPTING,
    PHASE_DECRYPTING,
    PHASE_SQUEEZING,
    PHASE_FAILED /* an engine may set this in any permutation, so change phase before one */
} context_phase;

/* All of a hash's context, and the start of an AEAD's. */
typedef struct AGLAR_MAY_ALIAS sponge_context {
    aglar_sponge sponge; /* first, so that lib/plug.c finds the rest from the state */
    const aglar_mode *mode;
    union aglar_plug plug;
    uint8_t phase;
    uint8_t mac_size; /* 0 unless this is a MAC */
} sponge_context;

typedef struct AGLAR_MAY_ALIAS aead_context {
    sponge_context base;
    uint8_t key[AGLAR_MAX_KEY_SIZE];
} aead_context;

_Static_assert(sizeof(aead_context) <= sizeof(aglar_aead_ctx), "the public size is frozen");
_Static_assert(sizeof(sponge_context) <= sizeof(aglar_hash_ctx), "the public size is frozen");

AGLAR_INLINE aead_context *aead_context_of(aglar_aead_ctx *ctx)
{
    return (aead_context *)ctx;
}

AGLAR_INLINE sponge_context *hash_context_of(aglar_hash_ctx *ctx)
{
    return (sponge_context *)ctx;
}

AGLAR_INLINE void context_bind(sponge_context *context, const struct aglar_handle *handle,
                               const aglar_parts *parts, context_phase phase)
{
    context->mode = handle->private_mode;
    context->plug = handle->private_plug;
    context->phase = (uint8_t)phase;
    context->mac_size = 0;
    sponge_bind(&context->sponge, mode_backend(parts, handle));
}

/* What a call with this output returns: `status`, unless the engine has failed. */
static inline int context_status(sponge_context *context, int status, uint8_t *out, size_t out_len)
{
    if (context->phase != PHASE_FAILED) {
        return status;
    }
    aglar_wipe(out, out_len);
    aglar_wipe(&context->sponge, offsetof(aglar_sponge, used));
    return AGLAR_ERR_ENGINE;
}

AGLAR_INLINE bool hash_gives_length(const aglar_mode *mode, size_t out_len)
{
    return out_len == mode->output_size || mode->is_xof;
}

/* aglar_hash_update, for a caller that learns of a failure from aglar_hash_finish. */
void aglar_hash_absorb(aglar_hash_ctx *ctx, const uint8_t *in, size_t in_len);

/* aglar_hash_final without its checks: derivations squeeze gimli-hash further. */
int aglar_hash_finish(aglar_hash_ctx *ctx, uint8_t *out, size_t out_len);

/* aglar_aead_decrypt_final, for a tag that may be truncated. */
int aglar_aead_finish_decrypting(aglar_aead_ctx *ctx, const uint8_t *tag, size_t tag_len);

#endif
