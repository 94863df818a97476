/* Checksum lists, from bytes to entries. No file that a list names is opened. */
#include "cli/hash/list.h"
#include "cli/text/hex.h"
#include "cli/text/lines.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_LINE = 1024, XOF_SIZE = 4 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition)
{
    if (!condition) {
        abort();
    }
}

/* Whether the line holds exactly this digest, with no digit before or after it. */
static bool line_spells(const char *line, const uint8_t *digest, size_t size)
{
    char digits[2 * AGLAR_MAX_DIGEST_SIZE];

    cli_hex_encode(digits, digest, size, CLI_HEX_LOWER);
    while (*line != '\0') {
        const size_t run = strspn(line, "0123456789abcdefABCDEF");
        if (run == 2 * size && strncasecmp(line, digits, run) == 0) {
            return true;
        }
        line += run > 0 ? run : 1;
    }
    return false;
}

static void parse_line(const list_rules *rules, const char *line, size_t len)
{
    char *copy = malloc(len + 1); /* of the exact size, so that a stray read is caught */
    list_entry entry;

    require(copy != NULL);
    memcpy(copy, line, len + 1);
    if (list_parse_line(rules, copy, len, &entry) == LIST_ENTRY) {
        require(strlen(line) == len);
        require(entry.method == rules->untagged || (entry.is_tagged && rules->any_tag));
        require(line_spells(line, entry.digest, (size_t)entry.method->digest_size));
        require(strchr(line, '\\') != NULL || strstr(line, entry.name) != NULL);
        require(!entry.has_mark || entry.name[-1] == ' ' || entry.name[-1] == '*');
    }
    free(copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    hash_methods methods;
    cli_lines lines;

    hash_methods_init(&methods, NULL, XOF_SIZE);
    const list_rules by_default = {&methods, hash_methods_find(&methods, "esch256"), true};
    const list_rules with_xof = {&methods, hash_methods_find(&methods, "xoesch256"), false};

    cli_lines_from_memory(&lines, data, size, MAX_LINE);
    while (cli_lines_next(&lines) == CLI_LINE_OK) {
        parse_line(&by_default, lines.text, lines.len);
        parse_line(&with_xof, lines.text, lines.len);
    }
    cli_lines_close(&lines);
    return 0;
}
