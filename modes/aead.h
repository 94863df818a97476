/* The order of an AEAD's steps on one state. The caller feeds it between these three. */
#ifndef AGLAR_MODES_AEAD_H
#define AGLAR_MODES_AEAD_H

#include "modes/sponge.h"

AGLAR_INLINE void aead_after_steps(const aglar_parts *mode, aglar_sponge *sponge,
                                   aglar_moment moment)
{
    if (mode->after_steps != NULL) {
        mode->after_steps(sponge, moment);
    }
}

AGLAR_INLINE void aead_begin(const aglar_parts *mode, aglar_sponge *sponge, const uint8_t *nonce,
                             const uint8_t *key)
{
    mode->start(sponge, nonce, key);
    sponge->permute(sponge->state, mode->big_steps);
    aead_after_steps(mode, sponge, AGLAR_AFTER_START);
}

AGLAR_INLINE void aead_end_ad(const aglar_parts *mode, aglar_sponge *sponge, bool has_ad)
{
    if (has_ad || mode->pads_empty_ad) {
        sponge_close(mode, sponge, AGLAR_ABSORB);
    }
    aead_after_steps(mode, sponge, AGLAR_AFTER_AD);
}

/* `steps` is what the message's `pad` returned. */
AGLAR_INLINE void aead_end(const aglar_parts *mode, aglar_sponge *sponge, unsigned steps,
                           uint8_t *tag, const uint8_t *key)
{
    sponge_run(sponge, steps);
    mode->tag(sponge, tag, key);
}

#endif
