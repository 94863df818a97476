/* SPEEDY, on each back end and through the public names. */
#include <limits.h>

#include "common.h"
#include "perm/speedy/boxes.h"
#include "perm/speedy/speedy.h"

enum { BLOCK = AGLAR_SPEEDY_BLOCK_SIZE, KEY = AGLAR_SPEEDY_KEY_SIZE };

typedef struct backend {
    const char *name;
    aglar_speedy_fn *encrypt, *decrypt;
} backend;

static void check_both_ways(const backend *speedy, unsigned rounds, const uint8_t *key,
                            const uint8_t *plaintext, const uint8_t *ciphertext)
{
    aglar_speedy ctx;
    uint8_t out[BLOCK];

    assert_int_equal(aglar_speedy_init(&ctx, key, rounds), AGLAR_OK);
    speedy->encrypt(&ctx, out, plaintext);
    assert_memory_equal(out, ciphertext, BLOCK);
    speedy->decrypt(&ctx, out, ciphertext);
    assert_memory_equal(out, plaintext, BLOCK);
}

static void matches_the_designers(void **subject)
{
    static const uint8_t key[KEY] = {0x76, 0x4c, 0x4f, 0x62, 0x54, 0xe1, 0xbf, 0xf2,
                                     0x08, 0xe9, 0x58, 0x62, 0x42, 0x8f, 0xae, 0xd0,
                                     0x15, 0x84, 0xf4, 0x20, 0x7a, 0x7e, 0x84, 0x77};
    static const uint8_t plaintext[BLOCK] = {0xa1, 0x3a, 0x63, 0x24, 0x51, 0x07, 0x0e, 0x43,
                                             0x82, 0xa2, 0x7f, 0x26, 0xa4, 0x06, 0x82, 0xf3,
                                             0xfe, 0x9f, 0xf6, 0x80, 0x28, 0xd2, 0x4f, 0xdb};
    static const uint8_t ciphertexts[3][BLOCK] = {
        {0x01, 0xda, 0x25, 0xa9, 0x3d, 0x1c, 0xfc, 0x5e, 0x4c, 0x0b, 0x74, 0xf6,
         0x77, 0xeb, 0x74, 0x6c, 0x28, 0x1a, 0x26, 0x01, 0x93, 0xb7, 0x75, 0x5a},
        {0x88, 0xbf, 0xd3, 0xdc, 0x14, 0x0f, 0x38, 0xbc, 0x53, 0xa6, 0x66, 0x87,
         0xf5, 0x30, 0x78, 0x60, 0x56, 0x0e, 0xbe, 0xc4, 0x11, 0x00, 0x66, 0x2d},
        {0xed, 0x3d, 0x0e, 0xa1, 0x1c, 0x42, 0x7b, 0xd3, 0x25, 0x70, 0xdf, 0x41,
         0xc6, 0xfd, 0x66, 0xeb, 0xbf, 0x49, 0x16, 0xe7, 0x60, 0xed, 0x09, 0x43},
    };

    for (unsigned rounds = 5; rounds <= 7; rounds++) {
        check_both_ways(*subject, rounds, key, plaintext, ciphertexts[rounds - 5]);
    }
}

static void matches_the_model(void **subject)
{
    static const struct vector {
        unsigned rounds;
        uint8_t key[KEY], plaintext[BLOCK], ciphertext[BLOCK];
    } vectors[] = {SPEEDY_VECTORS};

    for (const struct vector *v = vectors; v < vectors + COUNT_OF(vectors); v++) {
        check_both_ways(*subject, v->rounds, v->key, v->plaintext, v->ciphertext);
    }
}

/* Key and blocks sit at each byte offset in turn, among bytes that must not change. */
static void matches_portable_c_and_returns_in_place(void **subject)
{
    const backend *speedy = *subject;

    for (unsigned trial = 0; trial < 3 * 8 * 8 * 4; trial++) {
        const size_t from = 1 + trial % 8;
        const size_t to = 1 + trial / 8 % 8;
        uint8_t key[KEY + 8];
        uint8_t in[BLOCK + 8];
        uint8_t actual[BLOCK + 9];
        uint8_t expected[BLOCK + 9];
        aglar_speedy ctx;

        fill_randomly(key, sizeof key);
        fill_randomly(in, sizeof in);
        fill_randomly(actual, sizeof actual);
        memcpy(expected, actual, sizeof actual);
        assert_int_equal(aglar_speedy_init(&ctx, key + to, 5 + trial % 3), AGLAR_OK);

        speedy->encrypt(&ctx, actual + to, in + from);
        aglar_speedy_encrypt_c(&ctx, expected + to, in + from);
        assert_memory_equal(actual, expected, sizeof actual);

        speedy->decrypt(&ctx, actual + to, actual + to);
        speedy->encrypt(&ctx, actual + to, actual + to);
        assert_memory_equal(actual, expected, sizeof actual);

        speedy->decrypt(&ctx, actual + to, actual + to);
        memcpy(expected + to, in + from, BLOCK);
        assert_memory_equal(actual, expected, sizeof actual);
    }
}

/* The same row in all 32 places. */
static void repeat_row(uint32_t *columns, unsigned row)
{
    for (unsigned column = 0; column < SPEEDY_COLUMNS; column++) {
        columns[column] = (row >> (5 - column)) & 1 ? UINT32_MAX : 0;
    }
}

static void circuits_match_the_table_on_all_inputs(void **unused)
{
    static const uint8_t table[64] = {SPEEDY_TABLE};

    (void)unused;
    for (unsigned row = 0; row < 64; row++) {
        uint32_t actual[SPEEDY_COLUMNS];
        uint32_t expected[SPEEDY_COLUMNS];

        repeat_row(actual, row);
        speedy_sbox(actual);
        repeat_row(expected, table[row]);
        assert_memory_equal(actual, expected, sizeof actual);

        speedy_inverse_sbox(actual);
        repeat_row(expected, row);
        assert_memory_equal(actual, expected, sizeof actual);
    }
}

static void init_refuses_other_round_counts(void **unused)
{
    static const unsigned counts[] = {0, 1, 4, 8, 256 + 5, UINT_MAX};
    static const uint8_t key[KEY];
    aglar_speedy ctx;

    (void)unused;
    fill_randomly(&ctx, sizeof ctx);
    const aglar_speedy before = ctx;

    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        assert_int_equal(aglar_speedy_init(&ctx, key, counts[i]), AGLAR_ERR_ARGUMENT);
        assert_memory_equal(&ctx, &before, sizeof ctx);
    }
}

static void init_leaves_nothing_of_an_earlier_key(void **unused)
{
    static const uint8_t key[KEY];
    uint8_t earlier[KEY];
    aglar_speedy fresh = {0};
    aglar_speedy reused = {0};

    (void)unused;
    fill_randomly(earlier, sizeof earlier);
    assert_int_equal(aglar_speedy_init(&reused, earlier, 7), AGLAR_OK);
    assert_int_equal(aglar_speedy_init(&reused, key, 5), AGLAR_OK);
    assert_int_equal(aglar_speedy_init(&fresh, key, 5), AGLAR_OK);
    assert_memory_equal(&reused, &fresh, sizeof fresh);
}

int main(void)
{
    backend backends[] = {
        {"public", aglar_speedy_encrypt, aglar_speedy_decrypt},
        {"c", aglar_speedy_encrypt_c, aglar_speedy_decrypt_c},
#ifdef AGLAR_HAVE_THUMB2
        {"thumb2", aglar_speedy_encrypt_thumb2, aglar_speedy_decrypt_thumb2},
#endif
    };
    const struct CMUnitTest shared[] = {
        cmocka_unit_test(circuits_match_the_table_on_all_inputs),
        cmocka_unit_test(init_refuses_other_round_counts),
        cmocka_unit_test(init_leaves_nothing_of_an_earlier_key),
    };
    struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_the_designers),
        cmocka_unit_test(matches_the_model),
        cmocka_unit_test(matches_portable_c_and_returns_in_place),
    };
    int failures = cmocka_run_group_tests(shared, NULL, NULL);

    for (backend *each = backends; each < backends + COUNT_OF(backends); each++) {
        failures += test_backend(each->name, AGLAR_ID_C, each, tests, COUNT_OF(tests));
    }
    return failures != 0;
}
