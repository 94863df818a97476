/*
 * An application's own permutation or engine. Such a descriptor has one-shot calls of its own,
 * which go through a context. So every permutation runs inside a context, which remembers a
 * failure, and the built-in descriptors need not look for one.
 */
#include "lib/context.h"

AGLAR_INLINE sponge_context *context_of_state(uint32_t *state)
{
    return (sponge_context *)state;
}

static void run_permutation(uint32_t *state, unsigned steps)
{
    context_of_state(state)->plug.private_permute(state, steps);
}

static void run_engine(uint32_t *state, unsigned steps)
{
    sponge_context *context = context_of_state(state);
    const aglar_engine *engine = context->plug.private_engine;

    if (context->phase != PHASE_FAILED && engine->permute(engine->user, state, steps) != 0) {
        context->phase = PHASE_FAILED;
    }
}

static const aglar_backend permutation_backend = {.permute = run_permutation, .id = AGLAR_ID_COUNT};
static const aglar_backend engine_backend = {.permute = run_engine, .id = AGLAR_ID_COUNT};

/* The final call repeats any failure. */
static int plugged_crypt(aglar_aead_ctx *ctx, const struct aglar_handle *handle,
                         const aglar_message *message, aglar_op op)
{
    aglar_aead_init(ctx, (const aglar_aead_algorithm *)handle, message->nonce, message->key);
    const int status = aglar_aead_update_ad(ctx, message->ad, message->ad_len);
    if (status != AGLAR_OK) {
        return status;
    }
    return op == AGLAR_ENCRYPT
               ? aglar_aead_encrypt_update(ctx, message->out, message->in, message->len)
               : aglar_aead_decrypt_update(ctx, message->out, message->in, message->len);
}

static int plugged_seal(const struct aglar_handle *handle, const aglar_message *message,
                        uint8_t *tag)
{
    aglar_aead_ctx ctx;

    plugged_crypt(&ctx, handle, message, AGLAR_ENCRYPT);
    const int status = aglar_aead_encrypt_final(&ctx, tag);
    if (status != AGLAR_OK) {
        aglar_wipe(message->out, message->len);
    }
    return status;
}

static int plugged_open(const struct aglar_handle *handle, const aglar_message *message,
                        const uint8_t *tag, size_t tag_len)
{
    aglar_aead_ctx ctx;

    plugged_crypt(&ctx, handle, message, AGLAR_DECRYPT);
    return aglar_aead_finish_decrypting(&ctx, tag, tag_len);
}

static int plugged_digest(const struct aglar_handle *handle, uint8_t *out, size_t out_len,
                          const uint8_t *in, size_t in_len)
{
    aglar_hash_ctx ctx;

    aglar_hash_init(&ctx, (const aglar_hash_algorithm *)handle);
    aglar_hash_absorb(&ctx, in, in_len);
    return aglar_hash_finish(&ctx, out, out_len);
}

static const aglar_calls plugged_aead_calls = {.seal = plugged_seal, .open = plugged_open};
static const aglar_calls plugged_hash_calls = {.digest = plugged_digest};

static int plug_in_permutation(struct aglar_handle *out, const aglar_mode *mode,
                               const aglar_calls *calls, const aglar_permutation *permutation)
{
    if (permutation->version != AGLAR_PERMUTATION_VERSION) {
        return AGLAR_ERR_UNSUPPORTED;
    }
    if (permutation->kind != mode->permutation || permutation->permute == NULL) {
        return AGLAR_ERR_ARGUMENT;
    }
    *out = (struct aglar_handle){
        mode, &permutation_backend, {.private_permute = permutation->permute}, calls};
    return AGLAR_OK;
}

static int plug_in_engine(struct aglar_handle *out, const aglar_mode *mode,
                          const aglar_calls *calls, const aglar_engine *engine)
{
    if (engine->version != AGLAR_ENGINE_VERSION) {
        return AGLAR_ERR_UNSUPPORTED;
    }
    if (engine->kind != mode->permutation || engine->permute == NULL) {
        return AGLAR_ERR_ARGUMENT;
    }
    *out = (struct aglar_handle){mode, &engine_backend, {.private_engine = engine}, calls};
    return AGLAR_OK;
}

int aglar_aead_with_permutation(aglar_aead_algorithm *out, const aglar_aead_algorithm *aead,
                                const aglar_permutation *permutation)
{
    return plug_in_permutation(&out->private_handle, aead->private_handle.private_mode,
                               &plugged_aead_calls, permutation);
}

int aglar_hash_with_permutation(aglar_hash_algorithm *out, const aglar_hash_algorithm *hash,
                                const aglar_permutation *permutation)
{
    return plug_in_permutation(&out->private_handle, hash->private_handle.private_mode,
                               &plugged_hash_calls, permutation);
}

int aglar_aead_with_engine(aglar_aead_algorithm *out, const aglar_aead_algorithm *aead,
                           const aglar_engine *engine)
{
    return plug_in_engine(&out->private_handle, aead->private_handle.private_mode,
                          &plugged_aead_calls, engine);
}

int aglar_hash_with_engine(aglar_hash_algorithm *out, const aglar_hash_algorithm *hash,
                           const aglar_engine *engine)
{
    return plug_in_engine(&out->private_handle, hash->private_handle.private_mode,
                          &plugged_hash_calls, engine);
}
