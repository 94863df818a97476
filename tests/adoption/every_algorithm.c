/* Prints what each algorithm makes of one message, and on which back end. */
#include <aglar.h>
#include <aglar/base.h>
#include <aglar/key.h>
#include <aglar/perm.h>
#include <aglar/platform.h>
#include <aglar/push.h>
#include <aglar/sized.h>
#include <aglar/stream.h>
#include <aglar/tree.h>
#include <stdio.h>
#include <string.h>

enum { LEN = 100, AD_LEN = 70, BATCH = 19 };

static uint8_t counting[LEN];

static void print_row(const char *name, const char *backend, const uint8_t *bytes, size_t len)
{
    printf("%s %s ", name, backend);
    for (size_t i = 0; i < len; i++) {
        printf("%02x", bytes[i]);
    }
    printf("\n");
}

/* One message is sealed alone, and then opened in every lane. */
static int run_aead(const aglar_aead_algorithm *aead)
{
    static uint8_t opened[BATCH][LEN];
    aglar_aead_message messages[BATCH];
    uint8_t sealed[LEN + AGLAR_MAX_TAG_SIZE];
    const size_t len = LEN + aglar_aead_tag_size(aead);

    aglar_aead_encrypt(aead, sealed, counting, LEN, counting, AD_LEN, counting + 1, counting + 2);
    print_row(aglar_aead_name(aead), aglar_aead_backend(aead).single, sealed, len);
    for (size_t i = 0; i < BATCH; i++) {
        messages[i] = (aglar_aead_message){opened[i], sealed,       len,          counting,
                                           AD_LEN,    counting + 1, counting + 2, 0};
    }
    return aglar_aead_decrypt_batch(aead, messages, BATCH) != AGLAR_OK ||
           memcmp(opened[BATCH - 1], counting, LEN) != 0;
}

int main(void)
{
    uint32_t state[16] = {1};
    int failed = 0;

    for (size_t i = 0; i < LEN; i++) {
        counting[i] = (uint8_t)i;
    }
    for (size_t i = 0; aglar_aead_at(i) != NULL; i++) {
        failed |= run_aead(aglar_aead_at(i));
    }
    for (size_t i = 0; aglar_hash_at(i) != NULL; i++) {
        const aglar_hash_algorithm *hash = aglar_hash_at(i);
        uint8_t digest[AGLAR_MAX_DIGEST_SIZE];

        failed |= aglar_hash(hash, digest, aglar_hash_digest_size(hash), counting, LEN);
        print_row(aglar_hash_name(hash), aglar_hash_backend(hash).single, digest,
                  aglar_hash_digest_size(hash));
    }
    /* Assembly defines some of these names and C the others, so they must at least link. */
    aglar_ascon(state, 12);
    aglar_chacha(state, 8);
    aglar_gimli(state);
    aglar_sparkle384(state, 7);
    return failed != 0;
}
