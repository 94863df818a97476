#include "cli/text/quote.h"

#include "lib/files/key_guess.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

size_t cli_decode_utf8(const char *text, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t first = (uint8_t)text[0];

    if (first < 0x80) {
        *code = first;
        return first != 0;
    }
    if (first < 0xC0 || first >= 0xF8) {
        return 0;
    }

    const size_t len = 2U + (first >= 0xE0) + (first >= 0xF0);
    *code = first & (0x7FU >> len);
    for (size_t i = 1; i < len; i++) {
        if (((uint8_t)text[i] & 0xC0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | ((uint8_t)text[i] & 0x3FU);
    }
    const bool surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < least[len] || *code > 0x10FFFF || surrogate ? 0 : len;
}

size_t cli_utf8_length(const char *text)
{
    uint32_t code = 0;

    return cli_decode_utf8(text, &code);
}

size_t cli_printable_length(const char *text)
{
    uint32_t code = 0;
    const size_t len = cli_decode_utf8(text, &code);
    const bool control = code < 0x20 || (code >= 0x7F && code <= 0x9F);
    const bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);

    return control || reorders ? 0 : len;
}

bool cli_looks_secret(const char *text)
{
    return aglar_has_secret_prefix((aglar_bytes){(const uint8_t *)text, strlen(text)});
}

typedef enum quoting { BARE, SINGLE_QUOTES, DOLLAR_QUOTES } quoting;

static quoting quoting_for(const char *name)
{
    quoting needed = *name == '\0' ? SINGLE_QUOTES : BARE;

    for (size_t len = 0; *name != '\0'; name += len) {
        len = cli_printable_length(name);
        if (len == 0 || *name == '\'') {
            return DOLLAR_QUOTES;
        }
        if (strchr(" !\"#$&()*:;<=>?[\\]^`{|}~", *name) != NULL) {
            needed = SINGLE_QUOTES;
        }
    }
    return needed;
}

/* Writes at most 4 characters and a NUL. */
static size_t escape_byte(char *out, char byte)
{
    static const char special[] = "\n\r\t\\'";
    const char *found = strchr(special, byte);

    if (found != NULL) {
        return (size_t)snprintf(out, 5, "\\%c", "nrt\\'"[found - special]);
    }
    return (size_t)snprintf(out, 5, "\\%03o", (uint8_t)byte);
}

cli_quoted cli_quote(const char *name)
{
    enum { ROOM_TO_END = 4 + sizeof "'..." };
    static const char *const openings[] = {"", "'", "$'"};

    if (cli_looks_secret(name)) {
        return (cli_quoted){CLI_WITHHELD};
    }

    const quoting style = quoting_for(name);
    cli_quoted quoted;
    size_t used = (size_t)snprintf(quoted.text, sizeof quoted.text, "%s", openings[style]);
    while (*name != '\0' && used + ROOM_TO_END <= sizeof quoted.text) {
        const size_t len = cli_printable_length(name);
        if (style == DOLLAR_QUOTES && (len == 0 || *name == '\\' || *name == '\'')) {
            used += escape_byte(quoted.text + used, *name++);
        } else {
            memcpy(quoted.text + used, name, len);
            used += len;
            name += len;
        }
    }
    snprintf(quoted.text + used, sizeof quoted.text - used, "%s%s", style == BARE ? "" : "'",
             *name != '\0' ? "..." : "");
    return quoted;
}
