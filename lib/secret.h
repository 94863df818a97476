/* Comparing secrets in constant time. */
#ifndef AGLAR_LIB_SECRET_H
#define AGLAR_LIB_SECRET_H

#include "modes/mode.h"

/* len is a multiple of 4. Only the verdict is public. */
bool aglar_secrets_equal(const uint8_t *a, const uint8_t *b, size_t len);

/* Whether `tag` is that of a closed AEAD. The right one stays in the sponge: wipe it. */
AGLAR_INLINE bool tag_is_right(const aglar_mode *mode, aglar_sponge *sponge, const uint8_t *tag,
                               const uint8_t *key)
{
    uint8_t *expected = (uint8_t *)sponge->block;

    mode->tag(sponge, expected, key);
    return aglar_secrets_equal(expected, tag, mode->output_size);
}

#endif
