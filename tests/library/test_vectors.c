/* The long vectors, which come from the independent model in oracle/. */
#include <stdio.h>

#include "support.h"

enum { LEAST_RECORDS = 19, LONGEST_OUTPUT = 8192 };

typedef struct field {
    const uint8_t *bytes;
    size_t len;
} field;

static char *read_vectors(const char *name)
{
    char path[64];
    size_t len;

    snprintf(path, sizeof path, "vectors/long/%s.txt", name);
    return (char *)read_source_file(path, &len);
}

/* Decodes the next field with this label where it stands, and moves the cursor past it. */
static field take_field(char **cursor, const char *label)
{
    char *line = strstr(*cursor, label);

    assert_non_null(line);
    uint8_t *bytes = (uint8_t *)line;
    const size_t len = decode_hex(bytes, line + strlen(label));
    *cursor = line + strlen(label) + (2 * len);
    return (field){bytes, len};
}

AEAD_TEST(aeads_match_the_model)
{
    static uint8_t out[LONGEST_OUTPUT];
    char *text = read_vectors(v->name);
    size_t count = 0;

    for (char *cursor = text; strstr(cursor, "Count = ") != NULL;) {
        const field key = take_field(&cursor, "Key = ");
        const field nonce = take_field(&cursor, "Nonce = ");
        const field plain = take_field(&cursor, "PT = ");
        const field ad = take_field(&cursor, "AD = ");
        const field sealed = take_field(&cursor, "CT = ");

        note_case("record and length", ++count, plain.len);
        assert_int_equal(key.len, v->key_size);
        assert_int_equal(nonce.len, v->rate);
        assert_int_equal(sealed.len, plain.len + v->tag_size);
        assert_true(sealed.len <= sizeof out);
        assert_ok(aglar_aead_encrypt(&v->aead, out, plain.bytes, plain.len, ad.bytes, ad.len,
                                     nonce.bytes, key.bytes));
        assert_memory_equal(out, sealed.bytes, sealed.len);
        assert_ok(aglar_aead_decrypt(&v->aead, out, sealed.bytes, sealed.len, ad.bytes, ad.len,
                                     nonce.bytes, key.bytes));
        assert_memory_equal(out, plain.bytes, plain.len);
    }
    free(text);
    assert_true(count >= LEAST_RECORDS);
}

HASH_TEST(hashes_match_the_model)
{
    static uint8_t out[LONGEST_OUTPUT];
    char *text = read_vectors(v->name);
    size_t count = 0;

    for (char *cursor = text; strstr(cursor, "Count = ") != NULL;) {
        const field message = take_field(&cursor, "Msg = ");
        const bool is_customized = strcmp(v->name, "ascon-cxof128") == 0;
        const field custom = is_customized ? take_field(&cursor, "Z = ") : (field){NULL, 0};
        const field digest = take_field(&cursor, "MD = ");

        note_case("record and length", ++count, message.len);
        assert_true(digest.len <= sizeof out);
        assert_ok(hash_customized(&v->hash, out, digest.len, message.bytes, message.len,
                                  custom.bytes, custom.len));
        assert_memory_equal(out, digest.bytes, digest.len);
    }
    free(text);
    assert_true(count >= LEAST_RECORDS);
}

/* It has no official file, but its designers published these. */
static void gimli_hash_2017_matches_its_designers(void **state)
{
    static const char *const answers[][2] = {
        {"", "b0634b2c0b082aedc5c0a2fe4ee3adcfc989ec05de6f00addb04b3aaac271f67"},
        {"Speak words we can all understand!",
         "8dd4d132059b72f8e8493f9afb86c6d86263e7439fc64cbb361fcbccf8b01267"},
    };
    uint8_t out[32], expected[32];

    (void)state;
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        assert_int_equal(decode_hex(expected, answers[i][1]), sizeof expected);
        assert_ok(aglar_hash(&aglar_gimli_hash_2017, out, sizeof out,
                             (const uint8_t *)answers[i][0], strlen(answers[i][0])));
        assert_memory_equal(out, expected, sizeof out);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEEDED(aeads_match_the_model),
        SEEDED(hashes_match_the_model),
        SEEDED(gimli_hash_2017_matches_its_designers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
