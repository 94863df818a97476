/* The seal of a keyed list, as docs/format.md defines it: a MAC over the entries before it. */
#ifndef AGLAR_CLI_HASH_SEAL_H
#define AGLAR_CLI_HASH_SEAL_H

#include "host/hash/method.h"

#define SEAL_WORD "aglar-seal"
enum { SEAL_SIZE = 32 };

/* Zeroed at first. From its first entry until it is finished, it is a secret. */
typedef struct list_seal {
    aglar_hash_ctx ctx;
    uint64_t count;
} list_seal;

void seal_add(list_seal *seal, const hash_method *method, const uint8_t *mac, const char *name);

/* Needs at least one entry, and leaves the seal zeroed. */
void seal_finish(list_seal *seal, uint8_t out[SEAL_SIZE]);

#endif
