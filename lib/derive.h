/* derive(label, data, length) of docs/format.md. Absorb the data, then aglar_hash_finish. */
#ifndef AGLAR_LIB_DERIVE_H
#define AGLAR_LIB_DERIVE_H

#include "lib/context.h"
#include "perm/flash.h"

/* `label` is AGLAR_IN_FLASH, and is absorbed with its terminating zero. */
static inline void derive_start(aglar_hash_ctx *ctx, const aglar_hash_algorithm *xof,
                                const char *label)
{
    uint8_t byte = 0;

    aglar_hash_init(ctx, xof);
    do {
        byte = (uint8_t)AGLAR_FLASH_BYTE(*label++);
        aglar_hash_absorb(ctx, &byte, 1);
    } while (byte != 0);
}

#endif
