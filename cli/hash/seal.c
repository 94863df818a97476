#include "cli/hash/seal.h"

#include <string.h>

static void absorb(list_seal *seal, const void *bytes, size_t len)
{
    hash_expect_ok(aglar_hash_update(&seal->ctx, bytes, len));
}

void seal_add(list_seal *seal, const hash_method *method, const uint8_t *mac, const char *name)
{
    /* With a label of its own, no file's MAC and no derived key can stand in for a seal. */
    static const char label[] = "aglar v1 seal";
    static const uint8_t lengths[] = {HASH_KEY_SIZE, SEAL_SIZE, 0};
    const uint8_t mac_size = (uint8_t)method->digest_size;

    if (seal->count++ == 0) {
        aglar_hash_init(&seal->ctx, &method->outer);
        absorb(seal, label, sizeof label);
        absorb(seal, lengths, sizeof lengths);
        absorb(seal, method->key, HASH_KEY_SIZE);
    }
    absorb(seal, method->name, strlen(method->name) + 1);
    absorb(seal, &mac_size, 1);
    absorb(seal, mac, mac_size);
    absorb(seal, name, strlen(name) + 1);
}

void seal_finish(list_seal *seal, uint8_t out[SEAL_SIZE])
{
    hash_expect_ok(aglar_hash_final(&seal->ctx, out, SEAL_SIZE));
    aglar_wipe(seal, sizeof *seal);
}
