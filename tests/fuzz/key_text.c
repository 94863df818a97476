/* Any bytes as one key, as a key file for each use, and as a passphrase file. */
#include "host/keys.h"
#include "tests/fuzz/memory_input.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds)
{
    if (!holds) {
        abort();
    }
}

static void check_file(const uint8_t *data, size_t size, aglar_key_use use, unsigned allowed_kinds)
{
    static aglar_key_list list;

    list.count = 0;
    const int status = aglar_keys_parse(&list, (aglar_bytes){data, size}, use, NULL);

    require((status == AGLAR_OK) == (list.count > 0));
    for (const aglar_key *key = list.keys; key < list.keys + list.count; key++) {
        char line[AGLAR_KEY_TEXT_SIZE];
        aglar_key again;

        require((allowed_kinds >> key->kind & 1) != 0);
        require(aglar_key_parse(&again, line, aglar_key_format(line, key)) == AGLAR_OK);
        require(again.kind == key->kind && memcmp(again.bytes, key->bytes, sizeof key->bytes) == 0);
    }
}

/* It is the same however the bytes arrive. */
static void check_passphrase(const uint8_t *data, size_t size)
{
    aglar_secret words[2] = {{0}};

    for (size_t i = 0; i < 2; i++) {
        memory_input input = {data, size, .most_at_once = i == 0 ? SIZE_MAX : 61};
        const aglar_file_callbacks callbacks = {&input, .read = read_memory};
        const int status =
            aglar_keys_read_passphrase(&words[i], aglar_file_through(&callbacks), NULL, NULL);

        require((status == AGLAR_OK) == (words[i].len > 0));
    }
    require(words[0].len == words[1].len &&
            aglar_equal(words[0].data, words[1].data, words[0].len));
    aglar_secret_forget(&words[0]);
    aglar_secret_forget(&words[1]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    aglar_key key;
    uint8_t short_key[16];

    /* A key has one spelling, but for letter case. */
    if (aglar_key_parse(&key, (const char *)data, size) == AGLAR_OK && key.kind != AGLAR_KEY_BARE) {
        char line[AGLAR_KEY_TEXT_SIZE];
        require(aglar_key_format(line, &key) == size);
        require(strncasecmp(line, (const char *)data, size) == 0);
    }
    check_file(data, size, AGLAR_USE_TO_OPEN, 1U << AGLAR_KEY_SYMMETRIC | 1U << AGLAR_KEY_IDENTITY);
    check_file(data, size, AGLAR_USE_AS_KEY, 1U << AGLAR_KEY_SYMMETRIC);
    check_file(data, size, AGLAR_USE_AS_RECIPIENT, 1U << AGLAR_KEY_RECIPIENT);
    check_file(data, size, AGLAR_USE_AS_IDENTITY, 1U << AGLAR_KEY_IDENTITY);

    const int status =
        aglar_keys_parse_hex(short_key, sizeof short_key, (aglar_bytes){data, size}, NULL);
    require(status == AGLAR_OK || status == AGLAR_ERR_KEY_FILE);
    if (size % 8 == 0) { /* its large buffers are slow under a sanitizer */
        check_passphrase(data, size);
    }
    return 0;
}
