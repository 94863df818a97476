/* Any bytes as one key, and as a key file for each use. */
#include "cli/console/report.h"
#include "cli/crypt/keys/key_file.h"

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

static void check_file(const uint8_t *data, size_t size, key_use use, unsigned allowed_kinds)
{
    static key_list list;

    list.count = 0;
    const int status = key_file_parse(&list, data, size, "file", use);

    require(status == CLI_FAILURE || (status == CLI_OK && list.count > 0));
    for (const aglar_key *key = list.keys; key < list.keys + list.count; key++) {
        char line[AGLAR_KEY_TEXT_SIZE];
        aglar_key again;

        require((allowed_kinds >> key->kind & 1) != 0);
        require(aglar_key_parse(&again, line, aglar_key_format(line, key)) == AGLAR_OK);
        require(again.kind == key->kind && memcmp(again.bytes, key->bytes, KEY_SIZE) == 0);
    }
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
    check_file(data, size, USE_OPEN, 1U << AGLAR_KEY_SYMMETRIC | 1U << AGLAR_KEY_IDENTITY);
    check_file(data, size, USE_SEAL, 1U << AGLAR_KEY_SYMMETRIC);
    check_file(data, size, USE_AS_RECIPIENT, 1U << AGLAR_KEY_RECIPIENT);
    check_file(data, size, USE_AS_IDENTITY, 1U << AGLAR_KEY_IDENTITY);
    require(key_file_parse_hex(short_key, sizeof short_key, data, size, "file") != CLI_USAGE);
    return 0;
}
