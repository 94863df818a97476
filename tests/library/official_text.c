/* Prints the text of the official known-answer files, once for each back end, for
 * official_answers.py. A line "# ALGORITHM BACKEND" comes before each. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "variants.h"

enum { LONGEST_AEAD_INPUT = 32, LONGEST_HASH_INPUT = 1024, ASCON_XOF_OUTPUT = 64 };

/* Every input counts up: from 00 or, in Ascon's files, from a byte for each field. */
static uint8_t counting[LONGEST_HASH_INPUT];
static char counting_hex[2 * LONGEST_HASH_INPUT];

static void to_hex(char *out, const uint8_t *bytes, size_t len)
{
    for (size_t i = 0; i < len; i++) {
        out[2 * i] = "0123456789ABCDEF"[bytes[i] >> 4];
        out[(2 * i) + 1] = "0123456789ABCDEF"[bytes[i] & 15];
    }
}

static bool is_ascon(const char *name)
{
    return strncmp(name, "ascon", 5) == 0;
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

    const size_t step = is_ascon(v->name) ? 0x10 : 0;
    const uint8_t *nonce = counting + step, *plain = nonce + step, *ad = plain + step;

    aglar_aead_encrypt(&v->aead, sealed, plain, len, ad, ad_len, nonce, counting);
    print_field("Key = ", counting_hex, v->key_size);
    print_field("Nonce = ", counting_hex + (2 * step), v->rate);
    print_field("PT = ", counting_hex + (4 * step), len);
    print_field("AD = ", counting_hex + (6 * step), ad_len);
    print_result("CT = ", sealed, len + v->tag_size);
    return aglar_aead_decrypt(&v->aead, opened, sealed, len + v->tag_size, ad, ad_len, nonce,
                              counting) == AGLAR_OK &&
           memcmp(opened, plain, len) == 0;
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
    const bool is_customized = strcmp(v->name, "ascon-cxof128") == 0;
    const unsigned custom_lengths = is_customized ? LONGEST_AEAD_INPUT + 1 : 1;
    const unsigned records =
        is_customized ? custom_lengths * custom_lengths : LONGEST_HASH_INPUT + 1;
    const size_t size = is_ascon(v->name) && v->is_xof ? ASCON_XOF_OUTPUT : v->digest_size;
    uint8_t digest[ASCON_XOF_OUTPUT];

    printf("# %s %s\n", v->name, v->backend);
    for (unsigned i = 0; i < records; i++) {
        const size_t len = i / custom_lengths, custom_len = i % custom_lengths;

        if (hash_customized(&v->hash, digest, size, counting, len,
                            is_customized ? counting + 0x10 : NULL, custom_len) != AGLAR_OK) {
            return false;
        }
        printf("Count = %u\n", i + 1);
        print_field("Msg = ", counting_hex, len);
        if (is_customized) {
            print_field("Z = ", counting_hex + 0x20, custom_len);
        }
        print_result("MD = ", digest, size);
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
