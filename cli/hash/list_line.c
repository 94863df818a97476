#include "cli/hash/list_line.h"

#include "cli/text/hex.h"
#include "cli/text/number.h"
#include "host/os/letters.h"

#include <string.h>

static const char blanks[] = " \t";
static const char hex_digits[] = "0123456789abcdefABCDEF";

static char *skip_blanks(char *text)
{
    return text + strspn(text, blanks);
}

/* The length is the method's, never the line's: a digest cut short must not match. */
static list_verdict decode_digest(char *hex, size_t digits, list_entry *entry)
{
    uint8_t *digest = (uint8_t *)hex;

    if (digits % 2 != 0 || digits == 0) {
        return LIST_MALFORMED;
    }
    if (digits / 2 != entry->method->digest_size) {
        return LIST_WRONG_SIZE;
    }
    entry->digest = digest;
    return cli_hex_decode(digest, hex, digits / 2) ? LIST_ENTRY : LIST_MALFORMED;
}

static bool unescape(char *name)
{
    char *out = name;

    for (const char *in = name; *in != '\0'; in++) {
        if (*in != '\\') {
            *out++ = *in;
            continue;
        }
        switch (*++in) {
        case 'n':
            *out++ = '\n';
            break;
        case 'r':
            *out++ = '\r';
            break;
        case '\\':
            *out++ = '\\';
            break;
        case 'x': /* as shown on a terminal */
            if (in[1] == '\0' || !cli_hex_decode((uint8_t *)out, in + 1, 1) || *out == '\0') {
                return false;
            }
            out++;
            in += 2;
            break;
        default:
            return false;
        }
    }
    *out = '\0';
    return true;
}

/* `rest` follows the tag. The name runs to the last bracket, so it may hold brackets itself. */
static list_verdict parse_tagged(char *rest, bool is_escaped, list_entry *entry)
{
    char *open = *rest == ' ' ? rest + 1 : rest;
    char *close = strrchr(open, ')');

    if (*open != '(' || close == NULL) {
        return LIST_MALFORMED;
    }
    char *equals = skip_blanks(close + 1);
    if (*equals != '=') {
        return LIST_MALFORMED;
    }
    char *hex = skip_blanks(equals + 1);
    const size_t digits = strspn(hex, hex_digits);

    *close = '\0';
    entry->name = open + 1;
    if (*skip_blanks(hex + digits) != '\0' || (is_escaped && !unescape(open + 1))) {
        return LIST_MALFORMED;
    }
    return decode_digest(hex, digits, entry);
}

static list_verdict parse_untagged(char *hex, bool is_escaped, list_entry *entry)
{
    const size_t digits = strspn(hex, hex_digits);

    if ((hex[digits] != ' ' && hex[digits] != '\t') || hex[digits + 1] == '\0') {
        return LIST_MALFORMED;
    }
    char *name = hex + digits + 1;

    entry->has_mark = (name[0] == ' ' || name[0] == '*') && name[1] != '\0';
    entry->name = entry->has_mark ? name + 1 : name;
    if (is_escaped && !unescape(name)) {
        return LIST_MALFORMED;
    }
    return decode_digest(hex, digits, entry);
}

/* `rest` follows the seal's word. */
static list_verdict parse_seal(char *rest, list_entry *entry)
{
    const char *count = skip_blanks(rest);
    const size_t count_len = strcspn(count, blanks);
    char *hex = skip_blanks(skip_blanks(rest) + count_len);
    const size_t digits = strspn(hex, hex_digits);

    entry->names_a_mac = true;
    entry->digest = (uint8_t *)hex;
    return cli_parse_number(count, count_len, &entry->sealed_count) &&
                   digits == 2 * (size_t)SEAL_SIZE && *skip_blanks(hex + digits) == '\0' &&
                   cli_hex_decode((uint8_t *)hex, hex, SEAL_SIZE)
               ? LIST_SEAL
               : LIST_MALFORMED;
}

list_verdict list_parse_line(const list_rules *rules, char *line, size_t len, list_entry *entry)
{
    *entry = (list_entry){.method = rules->untagged};
    if (strlen(line) != len) {
        return LIST_MALFORMED; /* no name holds a zero byte */
    }
    char *text = skip_blanks(line);
    if (*text == '\0') {
        return LIST_BLANK;
    }
    if (*text == '#') {
        char *word = skip_blanks(text + 1);
        const size_t word_len = strcspn(word, blanks);

        return word_len == strlen(SEAL_WORD) && aglar_os_same_start(word, SEAL_WORD, word_len)
                   ? parse_seal(word + word_len, entry)
                   : LIST_BLANK;
    }
    const bool is_escaped = *text == '\\';
    if (is_escaped) {
        text++;
    }
    const size_t tag_len = strcspn(text, " (");
    const hash_method *tagged = hash_methods_find_tag(rules->methods, text, tag_len);

    if (tagged == NULL) {
        const size_t suffix_len = strlen(HASH_MAC_SUFFIX);
        entry->names_a_mac =
            tag_len > suffix_len &&
            aglar_os_same_start(text + tag_len - suffix_len, HASH_MAC_SUFFIX, suffix_len);
        return parse_untagged(text, is_escaped, entry);
    }
    entry->is_tagged = true;
    entry->method = tagged;
    if (!rules->any_tag && tagged != rules->untagged) {
        return LIST_MALFORMED;
    }
    return parse_tagged(text + tag_len, is_escaped, entry);
}
