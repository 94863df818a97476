#include "cli/crypt/keys/key_file.h"

#include "cli/console/report.h"
#include "cli/crypt/keys/foreign.h"
#include "cli/crypt/pasted.h"
#include "cli/text/lines.h"

#include <aglar.h>
#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum { MAX_KEY_LINE = 4096 };

static const char hex_digits[] = "0123456789abcdefABCDEF";

static const char *const kind_names[] = {[AGLAR_KEY_SYMMETRIC] = "key",
                                         [AGLAR_KEY_IDENTITY] = "identity",
                                         [AGLAR_KEY_RECIPIENT] = "recipient"};

/* Why a kind does not serve a use; NULL if it does. */
static const char *const misuses[][AGLAR_KEY_BARE + 1] = {
    [USE_OPEN][AGLAR_KEY_RECIPIENT] = "a recipient (a public key), which cannot decrypt; give its "
                                      "identity, the file that keygen --pair wrote",
    [USE_SEAL][AGLAR_KEY_IDENTITY] = "an identity, not a key; encrypt to its recipient, which "
                                     "'aglar keygen --recipient-of FILE' prints",
    [USE_SEAL][AGLAR_KEY_RECIPIENT] =
        "a recipient, not a key; give it with -r (to rekey, with --new-recipient)",
    [USE_AS_RECIPIENT][AGLAR_KEY_SYMMETRIC] =
        "a secret key, not a recipient; give it with -k (to rekey, with --new-key)",
    [USE_AS_RECIPIENT][AGLAR_KEY_IDENTITY] = "an identity (a private key), not a recipient; 'aglar "
                                             "keygen --recipient-of FILE' prints its recipient",
    [USE_AS_IDENTITY][AGLAR_KEY_SYMMETRIC] =
        "a symmetric key, not an identity, and has no recipient",
    [USE_AS_IDENTITY][AGLAR_KEY_RECIPIENT] = "a recipient already, not an identity",
    [USE_AS_KEY][AGLAR_KEY_IDENTITY] = "an identity, not a key; 'aglar keygen' makes a key",
    [USE_AS_KEY][AGLAR_KEY_RECIPIENT] = "a recipient, not a key; 'aglar keygen' makes a key",
    [USE_AS_SECRET][AGLAR_KEY_RECIPIENT] = "a recipient, which is public, not a key or an identity",
};

typedef struct key_reader key_reader;
struct key_reader {
    const char *name;
    int (*take)(key_reader *reader, const char *entry); /* a line that is not just a comment */
    key_use use;
    key_list *list;
    uint8_t *hex_key;
    size_t hex_size;
    uint64_t line;
    size_t found;
    bool found_bare;
};

static int refuse_line(const key_reader *reader, const char *what)
{
    return cli_file_error(reader->name, "line %" PRIu64 " is %s", reader->line, what);
}

static int refuse_foreign(const key_reader *reader, const char *entry, const char *otherwise)
{
    const char *kind = foreign_key_kind(entry);

    return kind == NULL ? refuse_line(reader, otherwise)
                        : cli_file_error(reader->name, "line %" PRIu64 " is %s, " HOW_TO_MAKE_A_KEY,
                                         reader->line, kind);
}

static int refuse_typing(const key_reader *reader, int kind, int error)
{
    return cli_file_error(
        reader->name, "line %" PRIu64 " is a mistyped %s: %s", reader->line, kind_names[kind],
        error == AGLAR_ERR_KEY_LENGTH   ? "its prefix is not followed by exactly 72 digits"
        : error == AGLAR_ERR_KEY_DIGITS ? "it has a character that is not a hex digit"
                                        : "its check digits do not match");
}

/* A comment may quote a key, or disable one. But one that no '#' precedes was meant to count, and
 * so was one that `cat` has stuck to the end of a word. */
static int refuse_hidden_key(const key_reader *reader, const char *comment)
{
    const char *mark = comment + strcspn(comment, "#");

    for (const char *at = comment; *at != '\0'; at++) {
        const bool stuck =
            at > mark && !isblank((uint8_t)at[-1]) && !ispunct((uint8_t)at[-1]) && at[-1] != '\xA0';
        const bool prefixed = stuck && strncasecmp(at, "aglar-", strlen("aglar-")) == 0;
        const char *hyphen = prefixed ? strchr(at + strlen("aglar-"), '-') : NULL;

        if ((at < mark || hyphen != NULL) &&
            strspn(hyphen != NULL ? hyphen + 1 : at, hex_digits) >= 2 * KEY_SIZE) {
            return refuse_line(reader, "hiding a key in its comment; give each key its own line");
        }
    }
    return CLI_OK;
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

static int add_key(key_reader *reader, aglar_key *key)
{
    key_list *list = reader->list;

    if (key->kind == AGLAR_KEY_BARE) {
        key->kind = AGLAR_KEY_SYMMETRIC;
        reader->found_bare = true;
    }
    if (reader->found > 0 && reader->found_bare) {
        return cli_file_error(reader->name,
                              "a key of 64 bare hex digits must be alone in its file");
    }
    if (misuses[reader->use][key->kind] != NULL) {
        return refuse_line(reader, misuses[reader->use][key->kind]);
    }
    if (key->kind == AGLAR_KEY_RECIPIENT && !is_canonical(key->bytes)) {
        return refuse_line(reader, "an unusable recipient: no identity has it");
    }
    for (const aglar_key *known = list->keys; known < list->keys + list->count; known++) {
        if (known->kind == key->kind && aglar_equal(known->bytes, key->bytes, KEY_SIZE)) {
            return CLI_OK;
        }
    }
    if (list->count == MAX_KEYS) {
        return cli_file_error(reader->name, "too many keys; the limit is %d in all files together",
                              MAX_KEYS);
    }
    list->keys[list->count++] = *key;
    return CLI_OK;
}

static int take_key(key_reader *reader, const char *entry)
{
    const size_t len = strcspn(entry, " \t#\xC2\xEF"); /* and the wide spaces */
    const char *comment = entry + len;
    aglar_key key;
    int status = aglar_key_parse(&key, entry, len);

    /* Bare digits and then a word are a line of a checksum list, which is no secret. */
    if (status == AGLAR_ERR_KEY_PREFIX ||
        (status == AGLAR_OK && key.kind == AGLAR_KEY_BARE &&
         trim_spaces(&comment, strlen(comment)) > 0 && *comment != '#')) {
        status = refuse_foreign(reader, entry,
                                "not an Aglar key, identity or recipient; 'aglar keygen' makes "
                                "those, and a password goes in --passphrase-file");
    } else if (status != AGLAR_OK) {
        status = refuse_typing(reader, key.kind, status);
    } else {
        status = refuse_hidden_key(reader, comment) == CLI_OK ? add_key(reader, &key) : CLI_FAILURE;
    }
    aglar_wipe(&key, sizeof key);
    return status;
}

static int take_hex(key_reader *reader, const char *entry)
{
    size_t len = 0;

    if (reader->found > 0) {
        return refuse_line(reader, "one too many: the file must hold one key, on one line");
    }
    if (strncasecmp(entry, "aglar-", strlen("aglar-")) == 0) {
        len = KEY_SIZE;
        if (take_key(reader, entry) != CLI_OK) {
            return CLI_FAILURE;
        }
        memcpy(reader->hex_key, reader->list->keys[0].bytes, reader->hex_size);
    } else if (!append_hex(reader->hex_key, reader->hex_size, &len, entry, strcspn(entry, "#"))) {
        return refuse_foreign(reader, entry, "not a key in pairs of hex digits");
    }
    return len == reader->hex_size
               ? CLI_OK
               : cli_file_error(reader->name,
                                "holds a key of %zu bytes, and this cipher takes %zu (%zu hex "
                                "digits); see 'aglar keygen --format hex -l %zu'",
                                len, reader->hex_size, 2 * reader->hex_size, reader->hex_size);
}

static int take_line(key_reader *reader, const cli_lines *lines)
{
    const char *entry = lines->text;

    reader->line = lines->number;
    if (strlen(entry) != lines->len) {
        return refuse_line(reader, "not an Aglar key, nor text: it has a zero byte");
    }
    if (trim_spaces(&entry, lines->len) == 0 || *entry == '#') {
        return refuse_hidden_key(reader, entry);
    }
    const int status = reader->take(reader, entry);
    reader->found++;
    return status;
}

static int parse(key_reader *reader, const void *text, size_t len)
{
    cli_lines lines;
    cli_line_status line = CLI_LINE_OK;
    int status = CLI_OK;

    cli_lines_from_memory(&lines, text, len, MAX_KEY_LINE);
    while (status == CLI_OK && (line = cli_lines_next(&lines)) == CLI_LINE_OK) {
        status = take_line(reader, &lines);
    }
    if (line == CLI_LINE_TOO_LONG) {
        status =
            cli_file_error(reader->name, "not a key file: line %" PRIu64 " is longer than %d bytes",
                           lines.number, MAX_KEY_LINE);
    } else if (status == CLI_OK && line != CLI_LINE_END) {
        status = cli_lines_report(&lines, line, reader->name);
    } else if (status == CLI_OK && reader->found == 0) {
        status = cli_file_error(reader->name, "%sholds no key", len == 0 ? "is empty, and " : "");
    }
    cli_lines_close(&lines);
    return status;
}

int key_file_parse(key_list *list, const void *text, size_t len, const char *name, key_use use)
{
    return parse(&(key_reader){.name = name, .take = take_key, .use = use, .list = list}, text,
                 len);
}

int key_file_parse_hex(uint8_t *key, size_t size, const void *text, size_t len, const char *name)
{
    key_list list = {.count = 0};
    key_reader reader = {name, take_hex, USE_AS_KEY, &list, key, .hex_size = size};
    const int status = parse(&reader, text, len);

    aglar_wipe(list.keys, sizeof list.keys[0]);
    return status;
}
