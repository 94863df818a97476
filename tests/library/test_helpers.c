/* What the library's clients share: key text, the tree hash, comparison and statuses. */
#include <ctype.h>

#include "aglar/key.h"
#include "aglar/sized.h"
#include "aglar/tree.h"
#include "streams.h"
#include "support.h"

static void frozen_keys_parse_and_format_again(void **state)
{
    static const char *const paths[] = {"vectors/files/key.txt", "vectors/files/identity.txt",
                                        "vectors/files/recipient.txt"};
    char again[AGLAR_KEY_TEXT_SIZE];
    aglar_key key, upper;

    (void)state;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        size_t len = 0;
        char *text = (char *)read_source_file(paths[i], &len);

        len = strcspn(text, "\r\n");
        text[len] = '\0';
        assert_ok(aglar_key_parse(&key, text, len));
        assert_int_equal(key.kind, AGLAR_KEY_SYMMETRIC + (int)i);
        assert_int_equal(aglar_key_format(again, &key), len);
        assert_string_equal(again, text);
        for (size_t at = 0; at < len; at++) {
            text[at] = (char)toupper((unsigned char)text[at]);
        }
        assert_ok(aglar_key_parse(&upper, text, len));
        assert_memory_equal(&upper, &key, sizeof key);
        free(text);
    }
}

static void expect_refusal(const char *text, size_t len, int status, int kind)
{
    aglar_key key;

    assert_int_equal(aglar_key_parse(&key, text, len), status);
    assert_int_equal(key.kind, kind);
    assert_filled(key.bytes, 0, sizeof key.bytes);
}

static void each_fault_of_a_key_has_its_status(void **state)
{
    aglar_key key = {AGLAR_KEY_IDENTITY, {0}}, bare;
    char text[AGLAR_KEY_TEXT_SIZE];

    (void)state;
    random_fill(key.bytes, sizeof key.bytes);
    const size_t len = aglar_key_format(text, &key);
    for (size_t at = len - 72; at < len; at++) {
        const char digit = text[at];

        expect_refusal(text, at, AGLAR_ERR_KEY_LENGTH, key.kind);
        text[at] = digit == '0' ? '1' : '0';
        expect_refusal(text, len, AGLAR_ERR_KEY_CHECK, key.kind);
        text[at] = "/:@G`g"[at % 6];
        expect_refusal(text, len, AGLAR_ERR_KEY_DIGITS, key.kind);
        text[at] = digit;
    }
    expect_refusal(text, 9, AGLAR_ERR_KEY_PREFIX, 0);
    expect_refusal(NULL, 0, AGLAR_ERR_KEY_PREFIX, 0);

    key.kind = AGLAR_KEY_BARE;
    assert_int_equal(aglar_key_format(text, &key), 64);
    assert_ok(aglar_key_parse(&bare, text, 64));
    assert_memory_equal(&bare, &key, sizeof key);
    expect_refusal(text, 62, AGLAR_ERR_KEY_PREFIX, 0);
    key.kind = 0;
    assert_int_equal(aglar_key_format(text, &key), 0);
}

/* From format_oracle.py, for zeros. */
static void trees_match_the_model(void **state)
{
    static const struct {
        size_t len, leaves;
        const char *digest;
    } answers[] = {
        {0, 0, "54973fda7dd5bddd3b7482cf0680f50fa6ebadfcac4b472db303c95727941b8f"},
        {65535, 1, "fc9d56ca7e366709e7e42a60177f0fa0f6907e1a5567b49cd5fba6991346cd7b"},
        {65536, 1, "19e1d59c91c84cb68d945178e8088acb8e97e5bd96cb0e8cc649949ee5456462"},
        {65537, 2, "faf726d484d3793a69d3e4f3243b0d08740a8e2c2e0a8ae24a0a7b3e950bdfca"},
    };
    static uint8_t zeros[AGLAR_TREE_LEAF_SIZE + 1];
    uint8_t digests[2 * AGLAR_TREE_DIGEST_SIZE], expected[AGLAR_TREE_DIGEST_SIZE];
    aglar_hash_message leaves[2];
    aglar_hash_ctx root;

    (void)state;
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        const size_t count = aglar_tree_leaves(leaves, digests, zeros, answers[i].len);

        assert_int_equal(count, answers[i].leaves);
        assert_ok(aglar_hash_batch(&aglar_esch256, leaves, count));
        aglar_tree_init(&root, &aglar_xoesch256);
        assert_ok(aglar_hash_update(&root, digests, count * AGLAR_TREE_DIGEST_SIZE));
        assert_ok(aglar_tree_final(&root, digests, answers[i].len));
        assert_memory_equal(digests, expected, decode_hex(expected, answers[i].digest));
        assert_int_equal(aglar_tree_final(&root, digests, 0), AGLAR_ERR_STATE);
    }
}

static void equality_sees_every_bit(void **state)
{
    uint8_t a[11], b[sizeof a];

    (void)state;
    random_fill(a, sizeof a);
    assert_int_equal(aglar_equal(NULL, NULL, 0), 1);
    for (size_t bit = 0; bit < 8 * sizeof a; bit++) {
        memcpy(b, a, sizeof a);
        b[bit / 8] ^= (uint8_t)(1U << bit % 8);
        assert_int_equal(aglar_equal(a, b, sizeof a), 0);
        assert_int_equal(aglar_equal(a, b, bit / 8), 1);
    }
}

static void each_status_has_its_own_text(void **state)
{
    const char *unknown = aglar_status_text(99);

    (void)state;
    assert_string_equal(aglar_version(), AGLAR_VERSION);
    assert_string_equal(aglar_status_text(256 + AGLAR_ERR_AUTH), unknown);
    for (int status = AGLAR_NEEDS_UNLOCK; status >= AGLAR_ERR_KEY_FILE; status--) {
        const bool is_defined = status >= AGLAR_ERR_ENGINE || status <= AGLAR_ERR_PLATFORM ||
                                (status <= AGLAR_ERR_TRUNCATED && status >= AGLAR_ERR_KEY_CHECK);

        assert_int_equal(strcmp(aglar_status_text(status), unknown) != 0, is_defined);
    }
}

static void every_aead_is_a_file_cipher(void **state)
{
    size_t count = 0;
    const aglar_stream_cipher *const *ciphers = aglar_stream_ciphers(&count);

    (void)state;
    assert_ptr_equal(ciphers[0], &aglar_stream_schwaemm256_128);
    assert_true(aglar_aead_at(count - 1) != NULL && aglar_aead_at(count) == NULL);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(ciphers[i]->id, i + 1);
    }
}

static void sized_calls_name_their_aead(void **state)
{
    typedef int call(uint8_t *, const uint8_t *, size_t, const uint8_t *, size_t, const uint8_t *,
                     const uint8_t *);
    static call *const calls[][2] = {
        {aglar_schwaemm128_128_encrypt, aglar_schwaemm128_128_decrypt},
        {aglar_schwaemm192_192_encrypt, aglar_schwaemm192_192_decrypt},
        {aglar_schwaemm256_128_encrypt, aglar_schwaemm256_128_decrypt},
        {aglar_schwaemm256_256_encrypt, aglar_schwaemm256_256_decrypt},
        {aglar_gimli_cipher_encrypt, aglar_gimli_cipher_decrypt},
        {aglar_ascon_aead128_encrypt, aglar_ascon_aead128_decrypt},
    };
    uint8_t in[80], sealed[5 + AGLAR_MAX_TAG_SIZE], out[sizeof sealed];

    (void)state;
    random_fill(in, sizeof in);
    assert_null(aglar_aead_at(COUNT_OF(calls)));
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        const size_t len = 5 + aglar_aead_tag_size(aglar_aead_at(i));

        assert_ok(aglar_aead_encrypt(aglar_aead_at(i), sealed, in, 5, in + 5, 3, in + 8, in + 40));
        assert_ok(calls[i][0](out, in, 5, in + 5, 3, in + 8, in + 40));
        assert_memory_equal(out, sealed, len);
        assert_ok(calls[i][1](out, sealed, len, in + 5, 3, in + 8, in + 40));
        assert_memory_equal(out, in, 5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEEDED(frozen_keys_parse_and_format_again),
        SEEDED(each_fault_of_a_key_has_its_status),
        SEEDED(trees_match_the_model),
        SEEDED(equality_sees_every_bit),
        SEEDED(each_status_has_its_own_text),
        SEEDED(every_aead_is_a_file_cipher),
        SEEDED(sized_calls_name_their_aead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
