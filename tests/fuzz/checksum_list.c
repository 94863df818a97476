/* Checksum lists, from bytes to entries. No file that a list names is opened. */
#include "cli/hash/list_reader.h"
#include "cli/text/hex.h"
#include "host/os/folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { MAX_LINE = 1024 };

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
    char digits[MAX_LINE];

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

static void parse_line(const char *text, size_t len)
{
    char *copy = malloc(len + 1); /* of the exact size, so that a stray read is caught */
    aglar_list_line line;

    require(copy != NULL);
    memcpy(copy, text, len + 1);

    const aglar_list_line_kind kind = aglar_list_parse_line(&line, copy, len);
    if (kind == AGLAR_LIST_SEAL || kind == AGLAR_LIST_ENTRY) {
        require(strlen(text) == len);
        require(line_spells(text, line.digest.data, line.digest.len));
    }
    if (kind == AGLAR_LIST_ENTRY) {
        require(strchr(text, '\\') != NULL || strstr(text, line.name) != NULL);
        require(!line.has_mark || line.name[-1] == ' ' || line.name[-1] == '*');
    }
    require(kind != AGLAR_LIST_SEAL || line.digest.len == AGLAR_LIST_SEAL_SIZE);
    free(copy);
}

/* Only the seeds were sealed with this key, that of vectors/files. So whatever is done to them, the
 * reader gives whole parts of them, and fails at its first line or not at all. */
static void read_keyed(const char *name)
{
    uint8_t key[HASH_KEY_SIZE];
    hash_methods methods;
    list_reader list;
    const char *due = NULL;

    for (size_t i = 0; i < sizeof key; i++) {
        key[i] = (uint8_t)i;
    }
    hash_methods_init(&methods, NULL, 0);
    hash_methods_make_macs(&methods, key, HASH_MAC_SIZE);
    const list_rules rules = {&methods, hash_methods_find(&methods, "xoesch256"), true};

    list_open(&list, &rules, name, false);
    list_verdict verdict = list_next(&list);
    for (const bool has_failed = verdict == LIST_FAILED; !has_failed && verdict != LIST_END;
         verdict = list_next(&list)) {
        require(verdict == LIST_ENTRY || verdict == LIST_SEAL || verdict == LIST_BLANK);
        if (verdict == LIST_ENTRY) {
            const bool begins_pair = due == NULL && strcmp(list.entry.name, "plaintext") == 0;

            require(begins_pair ||
                    strcmp(list.entry.name, due != NULL ? due : "valid/context.aglar") == 0);
            due = begins_pair ? "recipient.txt" : NULL;
        }
    }
    require(due == NULL);
    list_close(&list);
}

/* The reader takes a name, and refuses a descriptor that closes on exec. */
static const char *file_holding(const uint8_t *data, size_t size)
{
    static int file = -1;
    static char name[32];

    if (file < 0) {
        file = dup(aglar_os_open_scratch());
        snprintf(name, sizeof name, "/dev/fd/%d", file);
    }
    require(ftruncate(file, (off_t)size) == 0 && pwrite(file, data, size, 0) == (ssize_t)size);
    return name;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cli_lines lines;

    cli_lines_from_memory(&lines, data, size, MAX_LINE);
    while (cli_lines_next(&lines) == CLI_LINE_OK) {
        parse_line(lines.text, lines.len);
    }
    cli_lines_close(&lines);
    read_keyed(file_holding(data, size));
    return 0;
}
