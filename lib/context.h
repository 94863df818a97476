/* What the opaque contexts of <aglar.h> hold. */
#ifndef AGLAR_LIB_CONTEXT_H
#define AGLAR_LIB_CONTEXT_H

#include "lib/handle.h"

/* Zero is "finished", so a wiped context refuses every call. */
typedef enum context_phase {
    PHASE_FINISHED,
    PHASE_ABSORBING,
    PHASE_ENCRYPTING,
    PHASE_DECRYPTING,
    PHASE_SQUEEZING
} context_phase;

typedef struct AGLAR_MAY_ALIAS aead_context {
    aglar_sponge sponge;
    const aglar_mode *mode;
    uint8_t key[AGLAR_MAX_KEY_SIZE];
    uint8_t phase;
} aead_context;

typedef struct AGLAR_MAY_ALIAS hash_context {
    aglar_sponge sponge;
    const aglar_mode *mode;
    uint8_t phase;
} hash_context;

_Static_assert(sizeof(aead_context) <= sizeof(aglar_aead_ctx), "the public size is frozen");
_Static_assert(sizeof(hash_context) <= sizeof(aglar_hash_ctx), "the public size is frozen");

AGLAR_INLINE aead_context *aead_context_of(aglar_aead_ctx *ctx)
{
    return (aead_context *)ctx;
}

AGLAR_INLINE hash_context *hash_context_of(aglar_hash_ctx *ctx)
{
    return (hash_context *)ctx;
}

AGLAR_INLINE bool hash_gives_length(const aglar_mode *mode, size_t out_len)
{
    return out_len == mode->output_size || mode->is_xof;
}

/* aglar_hash_final without the length check: the file format squeezes gimli-hash further. */
void aglar_hash_finish(aglar_hash_ctx *ctx, uint8_t *out, size_t out_len);

#endif
