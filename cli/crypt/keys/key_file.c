#include "cli/crypt/keys/key_file.h"

#include "cli/console/report.h"

#include <aglar.h>
#include <inttypes.h>
#include <string.h>

enum { MAX_KEY_FILE_SIZE = 1 << 20 };

static const char *const kind_names[] = {
    [KEY_SYMMETRIC] = "key", [KEY_IDENTITY] = "identity", [KEY_RECIPIENT] = "recipient"};

/* Why a kind does not serve a use; NULL if it does. */
static const char *const misuses[][KEY_RECIPIENT + 1] = {
    [USE_OPEN] = {[KEY_RECIPIENT] = "a recipient (a public key), which cannot decrypt; give its "
                                    "identity, the file that keygen --pair wrote"},
    [USE_SEAL] = {[KEY_IDENTITY] = "an identity, not a key; encrypt to its recipient, which "
                                   "'aglar keygen --recipient-of FILE' prints",
                  [KEY_RECIPIENT] = "a recipient, not a key; give it with -r (to rekey, with "
                                    "--new-recipient)"},
    [USE_AS_RECIPIENT] = {[KEY_SYMMETRIC] = "a secret key, not a recipient; give it with -k (to "
                                            "rekey, with --new-key)",
                          [KEY_IDENTITY] = "an identity (a private key), not a recipient; 'aglar "
                                           "keygen --recipient-of FILE' prints its recipient"},
    [USE_AS_IDENTITY] = {[KEY_SYMMETRIC] = "a symmetric key, not an identity, and has no recipient",
                         [KEY_RECIPIENT] = "a recipient already, not an identity"},
};

typedef struct key_reader {
    key_list *list;
    cli_lines *lines;
    const char *name;
    key_use use;
    size_t found;
    bool found_bare;
} key_reader;

static int refuse_line(const key_reader *reader, const char *what)
{
    return cli_file_error(reader->name, "line %" PRIu64 " is %s", reader->lines->number, what);
}

static int refuse_typing(const key_reader *reader, key_kind kind, key_verdict verdict)
{
    static const char *const reasons[] = {
        [KEY_TEXT_WRONG_LENGTH] = "its prefix is not followed by exactly 72 digits",
        [KEY_TEXT_NOT_HEX] = "it has a character that is not a hex digit",
        [KEY_TEXT_WRONG_CHECK] = "its check digits do not match",
    };

    return cli_file_error(reader->name, "line %" PRIu64 " is a mistyped %s: %s",
                          reader->lines->number, kind_names[kind], reasons[verdict]);
}

/* X25519 would reduce a value of 2^255 - 19 or more, and the identity's owner derive another. */
static bool is_canonical(const uint8_t value[KEY_SIZE])
{
    size_t top = KEY_SIZE - 1;

    if (value[top] != 0x7F) {
        return value[top] < 0x7F;
    }
    do {
        top--;
    } while (top > 0 && value[top] == 0xFF);
    return top > 0 || value[0] < 0xED;
}

static bool is_listed(const key_list *list, const key_value *key)
{
    for (const key_value *known = list->keys; known < list->keys + list->count; known++) {
        uint8_t difference = known->kind != key->kind;

        for (size_t i = 0; i < KEY_SIZE; i++) {
            difference |= known->bytes[i] ^ key->bytes[i];
        }
        if (difference == 0) {
            return true;
        }
    }
    return false;
}

static int add_key(key_reader *reader, const key_value *key, key_verdict verdict)
{
    key_list *list = reader->list;

    if (verdict == KEY_TEXT_FOREIGN) {
        return refuse_line(reader, "not an Aglar key, identity or recipient; 'aglar keygen' makes "
                                   "those, and a password goes in --passphrase-file");
    }
    if (verdict != KEY_TEXT_VALID && verdict != KEY_TEXT_BARE) {
        return refuse_typing(reader, key->kind, verdict);
    }
    reader->found_bare |= verdict == KEY_TEXT_BARE;
    if (++reader->found > 1 && reader->found_bare) {
        return cli_file_error(reader->name,
                              "a key of 64 bare hex digits must be alone in its file");
    }
    if (misuses[reader->use][key->kind] != NULL) {
        return refuse_line(reader, misuses[reader->use][key->kind]);
    }
    if (key->kind == KEY_RECIPIENT && !is_canonical(key->bytes)) {
        return refuse_line(reader, "an unusable recipient: no identity has it");
    }
    if (is_listed(list, key)) {
        return CLI_OK;
    }
    if (list->count == MAX_KEYS) {
        return cli_file_error(reader->name, "too many keys; the limit is %d", MAX_KEYS);
    }
    list->keys[list->count++] = *key;
    return CLI_OK;
}

/* The length of the space that starts at `text`: ASCII, or what a web page or `cat` leaves. */
static size_t space_length(const char *text, size_t len)
{
    static const char *const spaces[] = {" ", "\t", "\r", "\xC2\xA0", "\xEF\xBB\xBF"};

    for (size_t i = 0; i < sizeof spaces / sizeof spaces[0]; i++) {
        const size_t width = strlen(spaces[i]);
        if (width <= len && memcmp(text, spaces[i], width) == 0) {
            return width;
        }
    }
    return 0;
}

static int read_line(key_reader *reader)
{
    const char *text = reader->lines->text;
    size_t start = 0;
    size_t end = 0;
    key_value key;

    for (size_t at = 0; at < reader->lines->len;) {
        const size_t space = space_length(text + at, reader->lines->len - at);

        if (space == 0) {
            start = end == 0 ? at : start;
            end = at + 1;
        }
        at += space > 0 ? space : 1;
    }
    if (end == 0 || text[start] == '#') {
        return CLI_OK;
    }

    const int status = add_key(reader, &key, key_text_parse(&key, text + start, end - start));
    aglar_wipe(&key, sizeof key);
    return status;
}

int key_file_read(key_list *list, cli_lines *lines, const char *name, key_use use)
{
    key_reader reader = {.list = list, .lines = lines, .name = name, .use = use};
    cli_line_status line = CLI_LINE_OK;
    size_t size = 0;

    while ((line = cli_lines_next(lines)) == CLI_LINE_OK) {
        size += lines->len + 1;
        if (size > MAX_KEY_FILE_SIZE) {
            return cli_file_error(name, "not a key file: it is longer than the limit of 1 MiB");
        }
        if (read_line(&reader) != CLI_OK) {
            return CLI_FAILURE;
        }
    }
    if (line == CLI_LINE_TOO_LONG) {
        return cli_file_error(name, "not a key file: line %" PRIu64 " is longer than %d bytes",
                              lines->number, MAX_KEY_LINE);
    }
    if (line != CLI_LINE_END) {
        return cli_lines_report(lines, line, name);
    }
    return reader.found > 0
               ? CLI_OK
               : cli_file_error(name, "%s",
                                size == 0 ? "is empty, and holds no key" : "holds no key");
}
