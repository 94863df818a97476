#include "cli/crypt/terminal_text.h"

#include "cli/text/quote.h"

#include <string.h>

/* cli_printable_length would also refuse the direction marks of Arabic and Hebrew prose. */
static bool is_text(const partial_character *partial)
{
    const uint8_t first = (uint8_t)partial->bytes[0];

    if (first < ' ') {
        return first == '\t' || first == '\f' || first == '\n' ||
               strcmp(partial->bytes, "\r\n") == 0;
    }
    return (first == 0xE2 ? cli_utf8_length : cli_printable_length)(partial->bytes) == partial->len;
}

bool continues_as_text(partial_character *partial, const uint8_t *data, size_t len)
{
    for (size_t i = 0; i < len; i++) {
        partial->bytes[partial->len++] = (char)data[i];

        const uint8_t first = (uint8_t)partial->bytes[0];
        if (partial->len <
            1U + (first == '\r' || first >= 0xC0) + (first >= 0xE0) + (first >= 0xF0)) {
            continue;
        }
        if (!is_text(partial)) {
            return false;
        }
        *partial = (partial_character){0};
    }
    return true;
}
