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
    cli_lines lines;

    list.count = 0;
    cli_lines_from_memory(&lines, data, size, MAX_KEY_LINE);
    const int status = key_file_read(&list, &lines, "file", use);
    cli_lines_close(&lines);

    require(status == CLI_FAILURE || (status == CLI_OK && list.count > 0));
    for (const key_value *key = list.keys; key < list.keys + list.count; key++) {
        char line[KEY_TEXT_ROOM];
        key_value again;

        require((allowed_kinds >> key->kind & 1) != 0);
        require(key_text_parse(&again, line, key_text_format(line, key) - 1) == KEY_TEXT_VALID);
        require(again.kind == key->kind && memcmp(again.bytes, key->bytes, KEY_SIZE) == 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    key_value key;

    /* A key has one spelling, but for letter case. */
    if (key_text_parse(&key, (const char *)data, size) == KEY_TEXT_VALID) {
        char line[KEY_TEXT_ROOM];
        require(key_text_format(line, &key) == size + 1);
        require(strncasecmp(line, (const char *)data, size) == 0);
    }
    check_file(data, size, USE_OPEN, 1U << KEY_SYMMETRIC | 1U << KEY_IDENTITY);
    check_file(data, size, USE_SEAL, 1U << KEY_SYMMETRIC);
    check_file(data, size, USE_AS_RECIPIENT, 1U << KEY_RECIPIENT);
    check_file(data, size, USE_AS_IDENTITY, 1U << KEY_IDENTITY);
    return 0;
}
