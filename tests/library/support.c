#include "support.h"

#include <ctype.h>
#include <stdio.h>

static uint64_t random_state;

static struct {
    const char *algorithm, *backend, *what;
    size_t first, second;
} current;

int start_test(void **state)
{
    (void)state;
    random_state = 1;
    note_subject(NULL, NULL);
    return 0;
}

/* A test that passes ends with no subject. */
int report_case(void **state)
{
    (void)state;
    if (current.algorithm != NULL) {
        print_error("failed for %s on %s; %s: %u, %u\n", current.algorithm, current.backend,
                    current.what, (unsigned)current.first, (unsigned)current.second);
    }
    return 0;
}

void note_case(const char *what, size_t first, size_t second)
{
    current.what = what;
    current.first = first;
    current.second = second;
}

void note_subject(const char *algorithm, const char *backend)
{
    current.algorithm = algorithm;
    current.backend = backend;
    note_case("no case", 0, 0);
}

/* The top half of a linear congruential generator: the same on every machine. */
static uint32_t random_word(void)
{
    random_state = (random_state * UINT64_C(6364136223846793005)) + 1;
    return (uint32_t)(random_state >> 32);
}

size_t random_below(size_t bound)
{
    return (size_t)(((uint64_t)random_word() * bound) >> 32);
}

void random_fill(void *out, size_t len)
{
    for (size_t i = 0; i < len; i++) {
        ((uint8_t *)out)[i] = (uint8_t)(random_word() >> 24);
    }
}

size_t random_length(size_t rate, size_t most)
{
    const size_t any = random_below((random_below(2) || most < 3 * rate ? most : 3 * rate) + 1);
    const size_t near_edge = any - (any % rate) + random_below(3) - 1;

    return near_edge <= most && random_below(3) > 0 ? near_edge : any;
}

bool is_filled(const void *bytes, uint8_t value, size_t len)
{
    const uint8_t *first = bytes;

    return len == 0 || (*first == value && memcmp(first, first + 1, len - 1) == 0);
}

uint8_t *read_source_file(const char *path, size_t *len)
{
    FILE *file = fopen(path, "rb");
    const long size = file != NULL && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    uint8_t *bytes =
        size >= 0 && fseek(file, 0, SEEK_SET) == 0 ? calloc((size_t)size + 1, 1) : NULL;

    if (bytes == NULL || fread(bytes, 1, (size_t)size, file) != (size_t)size) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    fclose(file);
    *len = (size_t)size;
    return bytes;
}

static int digit_value(char digit)
{
    return digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10;
}

size_t decode_hex(uint8_t *out, const char *hex)
{
    size_t len = 0;

    for (; isxdigit((uint8_t)hex[0]) && isxdigit((uint8_t)hex[1]); hex += 2) {
        out[len++] = (uint8_t)((16 * digit_value(hex[0])) + digit_value(hex[1]));
    }
    return len;
}

void make_aead_sample(aead_sample *s, const aead_variant *v, size_t len, size_t ad_len)
{
    note_case("lengths of message and associated data", len, ad_len);
    assert_true(len <= SAMPLE_ROOM && ad_len <= SAMPLE_ROOM);
    s->len = len;
    s->ad_len = ad_len;
    s->sealed_len = len + v->tag_size;
    random_fill(s->key, sizeof s->key);
    random_fill(s->nonce, sizeof s->nonce);
    random_fill(s->ad, ad_len);
    random_fill(s->plain, len);
    assert_ok(aglar_aead_encrypt(&v->reference, s->sealed, s->plain, len, s->ad, ad_len, s->nonce,
                                 s->key));
}

void make_hash_sample(hash_sample *s, const hash_variant *v, size_t len)
{
    s->len = len;
    s->digest_len = v->is_xof ? random_length(HASH_RATE, 200) : v->digest_size;
    note_case("lengths of message and output", len, s->digest_len);
    assert_true(len <= SAMPLE_ROOM);
    random_fill(s->message, len);
    assert_ok(aglar_hash(&v->reference, s->digest, s->digest_len, s->message, len));
}
