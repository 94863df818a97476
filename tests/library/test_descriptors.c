/* Names, sizes, the choice of back end, and an application's own permutation. */
#include <ctype.h>

#include "lib/algorithm_list.h"
#include "modes/mode.h"
#include "perm/cpu.h"
#include "support.h"

#define AEAD(name, id, ID) \
    {name, &aglar_##id, AGLAR_##ID##_KEY_SIZE, AGLAR_##ID##_NONCE_SIZE, AGLAR_##ID##_TAG_SIZE}

static const struct {
    const char *name;
    const aglar_aead_algorithm *aead;
    size_t key_size, nonce_size, tag_size;
} aeads[] = {
    AEAD("schwaemm128-128", schwaemm128_128, SCHWAEMM128_128),
    AEAD("schwaemm192-192", schwaemm192_192, SCHWAEMM192_192),
    AEAD("schwaemm256-128", schwaemm256_128, SCHWAEMM256_128),
    AEAD("schwaemm256-256", schwaemm256_256, SCHWAEMM256_256),
    AEAD("gimli-cipher", gimli_cipher, GIMLI_CIPHER),
    AEAD("ascon-aead128", ascon_aead128, ASCON_AEAD128),
};

static const struct {
    const char *name;
    const aglar_hash_algorithm *hash;
    size_t digest_size;
    bool is_xof;
} hashes[] = {
    {"esch256", &aglar_esch256, AGLAR_ESCH256_DIGEST_SIZE, false},
    {"esch384", &aglar_esch384, AGLAR_ESCH384_DIGEST_SIZE, false},
    {"xoesch256", &aglar_xoesch256, 32, true},
    {"xoesch384", &aglar_xoesch384, 48, true},
    {"gimli-hash", &aglar_gimli_hash, AGLAR_GIMLI_HASH_DIGEST_SIZE, false},
    {"gimli-hash-2017", &aglar_gimli_hash_2017, 32, true},
    {"ascon-hash256", &aglar_ascon_hash256, AGLAR_ASCON_HASH256_DIGEST_SIZE, false},
    {"ascon-xof128", &aglar_ascon_xof128, 32, true},
    {"ascon-cxof128", &aglar_ascon_cxof128, 32, true},
};

static const char *upper_case(const char *name)
{
    static char upper[32];

    for (size_t i = 0; i <= strlen(name); i++) {
        upper[i] = (char)toupper((unsigned char)name[i]);
    }
    return upper;
}

static void each_aead_has_its_name_and_sizes(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(aeads); i++) {
        const aglar_aead_algorithm *aead = aeads[i].aead;

        assert_ptr_equal(aglar_aead_at(i), aead);
        assert_ptr_equal(aglar_aead_find(aeads[i].name), aead);
        assert_ptr_equal(aglar_aead_find(upper_case(aeads[i].name)), aead);
        assert_null(aglar_hash_find(aeads[i].name));
        assert_string_equal(aglar_aead_name(aead), aeads[i].name);
        assert_int_equal(aglar_aead_key_size(aead), aeads[i].key_size);
        assert_int_equal(aglar_aead_nonce_size(aead), aeads[i].nonce_size);
        assert_int_equal(aglar_aead_tag_size(aead), aeads[i].tag_size);
    }
    assert_null(aglar_aead_at(COUNT_OF(aeads)));
    assert_null(aglar_aead_at(SIZE_MAX));
}

static void expect_built_on(const aglar_mode *mode, const char *permutation)
{
#define PERMUTATION_ROW(name, kind, call, folder, size, word_size, slim, big, ...) \
    {name, kind, size, slim, big},
    static const struct {
        const char *name;
        unsigned kind, size, slim, big;
    } rows[] = {AGLAR_EACH_PERMUTATION(PERMUTATION_ROW)};
    size_t i = 0;

    while (i + 1 < COUNT_OF(rows) && rows[i].kind != mode->permutation) {
        i++;
    }
    assert_string_equal(rows[i].name, permutation);
    assert_int_equal(rows[i].size, 4 * mode->state_words);
    assert_int_equal(rows[i].big, mode->big_steps);
    assert_true(mode->slim_steps == rows[i].slim || mode->slim_steps == rows[i].big);
}

typedef enum hash_output { FIXED, XOF, CXOF } hash_output;

static void expect_hash(const aglar_hash_algorithm *hash, const char *permutation, size_t block,
                        size_t official_size, hash_output output)
{
    aglar_hash_ctx ctx;

    expect_built_on(hash->private_handle.private_mode, permutation);
    assert_int_equal(hash->private_handle.private_mode->rate, block);
    assert_int_equal(aglar_hash_is_xof(hash), output != FIXED);
    assert_int_equal(aglar_hash_init_customized(&ctx, hash, NULL, 0) == AGLAR_OK, output == CXOF);
    assert_true(output != FIXED || aglar_hash_digest_size(hash) == official_size);
}

static void the_list_agrees_with_the_modes(void **state)
{
    (void)state;
#define EXPECT_AEAD(name, descriptor, mode, submission, permutation) \
    expect_built_on((descriptor).private_handle.private_mode, permutation);
#define EXPECT_HASH(name, descriptor, mode, submission, ...) \
    expect_hash(&(descriptor), __VA_ARGS__);
    AGLAR_EACH_AEAD(EXPECT_AEAD)
    AGLAR_EACH_HASH(EXPECT_HASH)
}

static void each_hash_has_its_name_and_size(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(hashes); i++) {
        const aglar_hash_algorithm *hash = hashes[i].hash;

        assert_ptr_equal(aglar_hash_at(i), hash);
        assert_ptr_equal(aglar_hash_find(hashes[i].name), hash);
        assert_ptr_equal(aglar_hash_find(upper_case(hashes[i].name)), hash);
        assert_null(aglar_aead_find(hashes[i].name));
        assert_string_equal(aglar_hash_name(hash), hashes[i].name);
        assert_int_equal(aglar_hash_digest_size(hash), hashes[i].digest_size);
        assert_int_equal(aglar_hash_is_xof(hash), hashes[i].is_xof);
    }
    assert_null(aglar_hash_at(COUNT_OF(hashes)));
    assert_null(aglar_hash_at(SIZE_MAX));
}

static void near_names_find_nothing(void **state)
{
    /* A carriage return is a hyphen without the bit that marks lower case. */
    static const char *const names[] = {"",
                                        "esch",
                                        "esch2560",
                                        "gimli",
                                        "gimli\rhash",
                                        "gimli-hash-",
                                        "schwaemm256",
                                        "custom",
                                        "schwaemm256-128 "};
    aglar_aead_algorithm aead = aglar_gimli_cipher;
    aglar_hash_algorithm hash = aglar_gimli_hash;

    (void)state;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_null(aglar_aead_find(names[i]));
        assert_null(aglar_hash_find(names[i]));
        assert_int_equal(aglar_aead_with_backend(&aead, &aglar_schwaemm256_128, names[i]),
                         AGLAR_ERR_UNSUPPORTED);
        assert_int_equal(aglar_hash_with_backend(&hash, &aglar_esch256, names[i]),
                         AGLAR_ERR_UNSUPPORTED);
    }
    assert_memory_equal(&aead, &aglar_gimli_cipher, sizeof aead);
    assert_memory_equal(&hash, &aglar_gimli_hash, sizeof hash);
}

static bool is_listed(const char *backend)
{
    for (size_t i = 0; aglar_backend_at(i) != NULL; i++) {
        if (strcmp(aglar_backend_at(i), backend) == 0) {
            return true;
        }
    }
    return false;
}

/* $AGLAR_EXPECT_BACKENDS lets a run on an emulated CPU say what must be found, best last. */
static void exactly_the_listed_backends_can_be_forced(void **state)
{
    static const char *const names[] = {"c",    "bmi2", "avx512", "ssse3",  "avx2", "a64",
                                        "neon", "sha3", "thumb2", "thumb1", "avr",  "rv32"};
    const char *expected = getenv("AGLAR_EXPECT_BACKENDS");
    aglar_aead_algorithm aead;
    aglar_hash_algorithm hash;

    (void)state;
    assert_non_null(aglar_backend_at(0));
    assert_null(aglar_backend_at(COUNT_OF(names)));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const bool runs =
            aglar_aead_with_backend(&aead, &aglar_schwaemm256_128, upper_case(names[i])) ==
                AGLAR_OK ||
            aglar_hash_with_backend(&hash, &aglar_ascon_hash256, names[i]) == AGLAR_OK;

        note_subject("the list", names[i]);
        assert_int_equal(runs, is_listed(names[i]));
        assert_true(expected == NULL || runs == (strstr(expected, names[i]) != NULL));
    }
    note_subject(NULL, NULL);
    if (expected != NULL) {
        const char *last = strrchr(expected, ' ');
        assert_string_equal(aglar_aead_backend(&aglar_schwaemm256_128).batch,
                            last != NULL ? last + 1 : expected);
    }
}

#if AGLAR_DETECT_CPU && !AGLAR_DETECT_FOR_LANES_ONLY
static void a_cpu_without_simd_gets_the_portable_backend(void **state)
{
    const char *best = aglar_aead_backend(&aglar_gimli_cipher).batch;
    aglar_aead_algorithm aead;

    (void)state;
    atomic_store(&aglar_cpu_backends, 1U << AGLAR_ID_C);
    const aglar_backend_info info = aglar_aead_backend(&aglar_gimli_cipher);
    const int forced = aglar_aead_with_backend(&aead, &aglar_gimli_cipher, best);
    atomic_store(&aglar_cpu_backends, 0);

    assert_string_equal(info.single, "c");
    assert_string_equal(info.batch, "c");
    assert_int_equal(forced, strcmp(best, "c") == 0 ? AGLAR_OK : AGLAR_ERR_UNSUPPORTED);
}
#endif

static void check_info(aglar_backend_info info, const char *backend)
{
    assert_true(is_listed(info.single) && is_listed(info.batch));
    assert_true(info.lane_count >= 1);
    if (strcmp(backend, "default") != 0) {
        assert_string_equal(info.single, backend);
        assert_string_equal(info.batch, backend);
    }
}

AEAD_TEST(an_aead_reports_its_backend)
{
    check_info(aglar_aead_backend(&v->aead), v->backend);
}

HASH_TEST(a_hash_reports_its_backend)
{
    check_info(aglar_hash_backend(&v->hash), v->backend);
}

/* ---- A custom permutation: the portable one, counted ----------------------------------- */

static const aglar_permutation *wrapped;
static size_t calls;

static void counting_permute(uint32_t *state, unsigned steps)
{
    assert_true(wrapped->kind != AGLAR_PERMUTATION_GIMLI || steps == 24);
    wrapped->permute(state, steps);
    calls++;
}

/* Plugs in every kind; only one may fit. */
#define PLUG_IN(with_permutation, custom, algorithm)                                         \
    wrapped = NULL;                                                                          \
    for (unsigned kind = 0; kind <= PERMUTATION_KINDS + 1; kind++) {                         \
        aglar_permutation mine = {AGLAR_PERMUTATION_VERSION + 1, kind, counting_permute};    \
        assert_int_equal(with_permutation(custom, algorithm, &mine), AGLAR_ERR_UNSUPPORTED); \
        mine = (aglar_permutation){AGLAR_PERMUTATION_VERSION, kind, NULL};                   \
        assert_int_equal(with_permutation(custom, algorithm, &mine), AGLAR_ERR_ARGUMENT);    \
        mine.permute = counting_permute;                                                     \
        if (with_permutation(custom, algorithm, &mine) != AGLAR_ERR_ARGUMENT) {              \
            assert_null(wrapped);                                                            \
            wrapped = &portable_permutations[kind - 1];                                      \
        }                                                                                    \
        aglar_wipe(&mine, sizeof mine);                                                      \
    }                                                                                        \
    assert_non_null(wrapped);                                                                \
    calls = 0

enum { BLOCKS = 6, BATCH = 9 };

static void expect_custom(aglar_backend_info info)
{
    assert_string_equal(info.single, "custom");
    assert_string_equal(info.batch, "custom");
    assert_int_equal(info.lane_count, 1);
}

/* The counts show that no bulk loop or lane goes round a masked permutation. */
AEAD_TEST(a_custom_permutation_does_all_of_an_aead)
{
    const size_t per_message = 1 + BLOCKS + BLOCKS;
    aglar_aead_algorithm custom;
    aglar_aead_message messages[BATCH];
    aglar_aead_ctx ctx;
    aead_sample s;
    uint8_t out[BATCH][sizeof s.sealed];

    PLUG_IN(aglar_aead_with_permutation, &custom, &v->aead);
    expect_custom(aglar_aead_backend(&custom));
    assert_string_equal(aglar_aead_name(&custom), v->name);
    make_aead_sample(&s, v, (BLOCKS * v->rate) - 1, (BLOCKS * v->rate) - 1);

    assert_ok(aglar_aead_decrypt(&custom, out[0], s.sealed, s.sealed_len, s.ad, s.ad_len, s.nonce,
                                 s.key));
    assert_int_equal(calls, per_message);

    aglar_aead_init(&ctx, &custom, s.nonce, s.key);
    assert_ok(aglar_aead_update_ad(&ctx, s.ad, s.ad_len));
    assert_ok(aglar_aead_decrypt_update(&ctx, out[0], s.sealed, s.len));
    assert_ok(aglar_aead_decrypt_final(&ctx, s.sealed + s.len));
    assert_int_equal(calls, 2 * per_message);

    for (size_t i = 0; i < BATCH; i++) {
        messages[i] =
            (aglar_aead_message){out[i], s.plain, s.len, s.ad, s.ad_len, s.nonce, s.key, 0};
    }
    assert_ok(aglar_aead_encrypt_batch(&custom, messages, BATCH));
    assert_memory_equal(out[BATCH - 1], s.sealed, s.sealed_len);
    assert_int_equal(calls, (2 + BATCH) * per_message);

    assert_ok(aglar_aead_with_backend(&custom, &custom, aglar_aead_backend(&v->aead).single));
    assert_ok(aglar_aead_encrypt_batch(&custom, messages, BATCH));
    assert_int_equal(calls, (2 + BATCH) * per_message);
}

HASH_TEST(a_custom_permutation_does_all_of_a_hash)
{
    const size_t per_message = ((BLOCKS * HASH_RATE + v->digest_size) / v->rate) - 1;
    aglar_hash_algorithm custom;
    aglar_hash_message messages[BATCH];
    uint8_t in[(BLOCKS * HASH_RATE) - 1];
    uint8_t out[BATCH][AGLAR_MAX_DIGEST_SIZE], expected[AGLAR_MAX_DIGEST_SIZE];

    PLUG_IN(aglar_hash_with_permutation, &custom, &v->hash);
    expect_custom(aglar_hash_backend(&custom));
    random_fill(in, sizeof in);
    assert_ok(aglar_hash(&v->hash, expected, v->digest_size, in, sizeof in));
    for (size_t i = 0; i < BATCH; i++) {
        messages[i] = (aglar_hash_message){out[i], v->digest_size, in, sizeof in};
    }
    assert_ok(aglar_hash_batch(&custom, messages, BATCH));
    assert_memory_equal(out[BATCH - 1], expected, v->digest_size);
    assert_int_equal(calls, BATCH * per_message);
}

/* A context keeps the permutation that it began with, whichever descriptor the batch names. */
HASH_TEST(an_update_batch_keeps_a_custom_permutation)
{
    static const uint8_t in[(BLOCKS * HASH_RATE) + 1];
    aglar_hash_algorithm custom;
    aglar_hash_ctx contexts[BATCH];
    aglar_hash_piece pieces[BATCH];

    PLUG_IN(aglar_hash_with_permutation, &custom, &v->hash);
    for (size_t i = 0; i < BATCH; i++) {
        aglar_hash_init(&contexts[i], i % 2 ? &custom : &v->hash);
        pieces[i] = (aglar_hash_piece){&contexts[i], in, sizeof in};
    }
    assert_ok(aglar_hash_update_batch(&v->hash, pieces, BATCH));
    assert_int_equal(calls, (BATCH / 2) * (sizeof in / v->rate));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEEDED(each_aead_has_its_name_and_sizes),
        SEEDED(each_hash_has_its_name_and_size),
        SEEDED(the_list_agrees_with_the_modes),
        SEEDED(near_names_find_nothing),
        SEEDED(exactly_the_listed_backends_can_be_forced),
#if AGLAR_DETECT_CPU && !AGLAR_DETECT_FOR_LANES_ONLY
        SEEDED(a_cpu_without_simd_gets_the_portable_backend),
#endif
        SEEDED(an_aead_reports_its_backend),
        SEEDED(a_hash_reports_its_backend),
        SEEDED(a_custom_permutation_does_all_of_an_aead),
        SEEDED(a_custom_permutation_does_all_of_a_hash),
        SEEDED(an_update_batch_keeps_a_custom_permutation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
