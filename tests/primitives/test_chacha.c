/* The ChaCha permutation, on each back end and through the public name. */
#include "common.h"
#include "perm/chacha/chacha.h"
#include "perm/words.h"

#ifdef HAVE_OPENSSL
#include <openssl/evp.h>
#endif

enum { WORDS = 16 };

typedef struct backend {
    const char *name;
    unsigned id;
    aglar_chacha_fn *permute;
} backend;

static void matches_the_model(void **subject)
{
    static const struct {
        unsigned rounds;
        uint32_t before[WORDS], after[WORDS];
    } vectors[] = {CHACHA_VECTORS};
    const backend *chacha = *subject;

    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        uint32_t state[WORDS];

        memcpy(state, vectors[i].before, sizeof state);
        chacha->permute(state, vectors[i].rounds);
        assert_memory_equal(state, vectors[i].after, sizeof state);
    }
}

/* The state sits at each word offset in turn, among words that must not change. */
static void matches_portable_c_and_rounds_odd_counts_up(void **subject)
{
    const backend *chacha = *subject;

    for (unsigned rounds = 0; rounds <= 70; rounds++) {
        for (size_t offset = 1; offset <= 4; offset++) {
            uint32_t actual[WORDS + 5];
            uint32_t expected[WORDS + 5];

            fill_randomly(actual, sizeof actual);
            memcpy(expected, actual, sizeof actual);
            chacha->permute(actual + offset, rounds);
            aglar_chacha_c(expected + offset, rounds + rounds % 2);
            assert_memory_equal(actual, expected, sizeof actual);
        }
    }
}

#ifdef HAVE_OPENSSL
static void openssl_keystream(uint8_t block[64], const uint8_t *key, const uint8_t *position)
{
    static const uint8_t zeros[64];
    EVP_CIPHER_CTX *cipher = EVP_CIPHER_CTX_new();
    int len = 0;

    assert_non_null(cipher);
    assert_int_equal(EVP_EncryptInit_ex(cipher, EVP_chacha20(), NULL, key, position), 1);
    assert_int_equal(EVP_EncryptUpdate(cipher, block, &len, zeros, sizeof zeros), 1);
    assert_int_equal(len, sizeof zeros);
    EVP_CIPHER_CTX_free(cipher);
}

static void plus_its_input_is_openssl_keystream(void **subject)
{
    const backend *chacha = *subject;

    for (unsigned trial = 0; trial < 100; trial++) {
        uint8_t input[64] = "expand 32-byte k"; /* then the key, the counter and the nonce */
        uint8_t keystream[64];
        uint32_t state[WORDS];

        fill_randomly(input + 16, 48);
        openssl_keystream(keystream, input + 16, input + 48);
        for (size_t i = 0; i < WORDS; i++) {
            state[i] = load32(input + 4 * i);
        }
        chacha->permute(state, 20);
        for (size_t i = 0; i < WORDS; i++) {
            assert_int_equal(state[i] + load32(input + 4 * i), load32(keystream + 4 * i));
        }
    }
}
#endif

int main(void)
{
    backend backends[] = {
        {"public", AGLAR_ID_C, aglar_chacha},
        {"c", AGLAR_ID_C, aglar_chacha_c},
#ifdef AGLAR_HAVE_X86
        {"ssse3", AGLAR_ID_SSSE3, aglar_chacha_ssse3},
#endif
#ifdef AGLAR_HAVE_NEON
        {"neon", AGLAR_ID_NEON, aglar_chacha_neon},
#endif
#ifdef AGLAR_HAVE_THUMB2
        {"thumb2", AGLAR_ID_THUMB2, aglar_chacha_thumb2},
#endif
    };
    struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_the_model),
        cmocka_unit_test(matches_portable_c_and_rounds_odd_counts_up),
#ifdef HAVE_OPENSSL
        cmocka_unit_test(plus_its_input_is_openssl_keystream),
#endif
    };
    int failures = 0;

    for (backend *each = backends; each < backends + COUNT_OF(backends); each++) {
        failures += test_backend(each->name, each->id, each, tests, COUNT_OF(tests));
    }
    return failures != 0;
}
