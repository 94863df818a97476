/* What the library's tests share: seeded inputs, and each algorithm on each back end. */
#ifndef AGLAR_TESTS_SUPPORT_H
#define AGLAR_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "variants.h"

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])
#define assert_ok(call) assert_int_equal((call), AGLAR_OK)

/* Each test starts from the same seed, and says on failure which case it was at. */
#define SEEDED(test) cmocka_unit_test_setup_teardown(test, start_test, report_case)
int start_test(void **state);
int report_case(void **state);
void note_case(const char *what, size_t first, size_t second);
void note_subject(const char *algorithm, const char *backend);

/* These define a test whose body runs for every variant `v`. */
#define AEAD_TEST(test) VARIANT_TEST(test, aead)
#define HASH_TEST(test) VARIANT_TEST(test, hash)
#define VARIANT_TEST(test, kind)                            \
    static void test##_on(const kind##_variant *v);         \
    static void test(void **state)                          \
    {                                                       \
        kind##_variant v;                                   \
        (void)state;                                        \
        for (size_t i = 0; kind##_variant_at(&v, i); i++) { \
            note_subject(v.name, v.backend);                \
            test##_on(&v);                                  \
        }                                                   \
        note_subject(NULL, NULL);                           \
    }                                                       \
    static void test##_on(const kind##_variant *v)

size_t random_below(size_t bound);
void random_fill(void *out, size_t len);

/* A length up to `most`, more often than not on or beside a block boundary. */
size_t random_length(size_t rate, size_t most);

/* What unwritten output and guard bytes hold. */
enum { UNTOUCHED = 0xA5 };
#define assert_filled(bytes, value, len) assert_true(is_filled((bytes), (value), (len)))
bool is_filled(const void *bytes, uint8_t value, size_t len);

/* The file's bytes and then a zero, to free. `path` starts at the top of the source tree. */
uint8_t *read_source_file(const char *path, size_t *len);

/* Stops at the first character that is no hex digit, and returns the number of bytes. */
size_t decode_hex(uint8_t *out, const char *hex);

enum { SAMPLE_ROOM = 1152 }; /* enough that no algorithm takes it for a short message */

/* Unrelated random inputs, and what the reference makes of them. */
typedef struct aead_sample {
    size_t len, ad_len, sealed_len;
    uint8_t key[AGLAR_MAX_KEY_SIZE];
    uint8_t nonce[AGLAR_MAX_NONCE_SIZE];
    uint8_t ad[SAMPLE_ROOM];
    uint8_t plain[SAMPLE_ROOM];
    uint8_t sealed[SAMPLE_ROOM + AGLAR_MAX_TAG_SIZE];
} aead_sample;

typedef struct hash_sample {
    size_t len, digest_len;
    uint8_t message[SAMPLE_ROOM];
    uint8_t digest[SAMPLE_ROOM];
} hash_sample;

void make_aead_sample(aead_sample *s, const aead_variant *v, size_t len, size_t ad_len);

/* An XOF's output gets a random length. */
void make_hash_sample(hash_sample *s, const hash_variant *v, size_t len);

#endif
