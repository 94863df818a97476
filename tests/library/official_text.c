/* Prints the text of the official known-answer files, once for each back end, for
 * official_answers.py. A line "# ALGORITHM BACKEND" comes before each. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "variants.h"

enum { LONGEST_AEAD_INPUT = 32, LONGEST_HASH_INPUT = 1024 };

/* Every input is a prefix of 00 01 02 ... */
static uint8_t counting[LONGEST_HASH_INPUT];
static char counting_hex[2 * LONGEST_HASH_INPUT];

static void to_hex(char *out, const uint8_t *bytes, size_t len)
{
    for (size_t i = 0; i < len; i++) {
        out[2 * i] = "0123456789ABCDEF"[bytes[i] >> 4];
        out[(2 * i) + 1] = "0123456789ABCDEF"[bytes[i] & 15];
    }
}

static void print_field(const char *label, const char *hex, size_t len)
{
    fputs(label, stdout);
    fwrite(hex, 2, len, stdout);
    putchar('\n');
}

static void print_result(const char *label, const uint8_t *bytes, size_t len)
{
    char hex[2 * (LONGEST_AEAD_INPUT + AGLAR_MAX_TAG_SIZE)];

    to_hex(hex, bytes, len);
    print_field(label, hex, len);
    putchar('\n');
}

static bool print_aead_record(const aead_variant *v, size_t len, size_t ad_len)
{
    uint8_t sealed[LONGEST_AEAD_INPUT + AGLAR_MAX_TAG_SIZE];
    uint8_t opened[LONGEST_AEAD_INPUT];

    aglar_aead_encrypt(&v->aead, sealed, counting, len, counting, ad_len, counting, counting);
    print_field("Key = ", counting_hex, v->key_size);
    print_field("Nonce = ", counting_hex, v->rate);
    print_field("PT = ", counting_hex, len);
    print_field("AD = ", counting_hex, ad_len);
    print_result("CT = ", sealed, len + v->tag_size);
    return aglar_aead_decrypt(&v->aead, opened, sealed, len + v->tag_size, counting, ad_len,
                              counting, counting) == AGLAR_OK &&
           memcmp(opened, counting, len) == 0;
}

static bool print_aead(const aead_variant *v)
{
    const unsigned lengths = LONGEST_AEAD_INPUT + 1;

    printf("# %s %s\n", v->name, v->backend);
    for (unsigned i = 0; i < lengths * lengths; i++) {
        printf("Count = %u\n", i + 1);
        if (!print_aead_record(v, i / lengths, i % lengths)) {
            fprintf(stderr, "%s on %s: record %u does not decrypt\n", v->name, v->backend, i + 1);
            return false;
        }
    }
    return true;
}

static bool print_hash(const hash_variant *v)
{
    uint8_t digest[AGLAR_MAX_DIGEST_SIZE];

    printf("# %s %s\n", v->name, v->backend);
    for (unsigned len = 0; len <= LONGEST_HASH_INPUT; len++) {
        if (aglar_hash(&v->hash, digest, v->digest_size, counting, len) != AGLAR_OK) {
            return false;
        }
        printf("Count = %u\n", len + 1);
        print_field("Msg = ", counting_hex, len);
        print_result("MD = ", digest, v->digest_size);
    }
    return true;
}

int main(void)
{
    aead_variant aead;
    hash_variant hash;
    bool ok = true;

    for (size_t i = 0; i < sizeof counting; i++) {
        counting[i] = (uint8_t)i;
    }
    to_hex(counting_hex, counting, sizeof counting);
    for (size_t i = 0; ok && aead_variant_at(&aead, i); i++) {
        ok = print_aead(&aead);
    }
    for (size_t i = 0; ok && hash_variant_at(&hash, i); i++) {
        /* The 2017 padding has no official file. */
        ok = strcmp(hash.name, "gimli-hash-2017") == 0 || print_hash(&hash);
    }
    return ok && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
