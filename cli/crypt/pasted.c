#include "cli/crypt/pasted.h"

#include "cli/text/hex.h"

#include <string.h>

/* The length of the space that starts the text, or ends it; 0 if there is none. */
static size_t space_length(const char *text, size_t len, bool at_end)
{
    static const char *const wide[] = {"\xC2\xA0", "\xEF\xBB\xBF"};
    const uint8_t edge = len > 0 ? (uint8_t)text[at_end ? len - 1 : 0] : 0;

    for (size_t i = 0; edge >= 0x80 && i < sizeof wide / sizeof wide[0]; i++) {
        const size_t width = strlen(wide[i]);
        if (width <= len && memcmp(text + (at_end ? len - width : 0), wide[i], width) == 0) {
            return width;
        }
    }
    return edge == ' ' || edge == '\t' || edge == '\r' || edge == '\n';
}

size_t trim_spaces(const char **text, size_t len)
{
    for (size_t width = 0; (width = space_length(*text, len, false)) > 0; len -= width) {
        *text += width;
    }
    for (size_t width = 0; (width = space_length(*text, len, true)) > 0;) {
        len -= width;
    }
    return len;
}

bool append_hex(uint8_t *bytes, size_t room, size_t *count, const char *text, size_t len)
{
    for (size_t at = 0; at < len;) {
        const size_t gap = text[at] == ':' ? 1 : space_length(text + at, len - at, false);
        uint8_t surplus = 0;

        if (gap == 0 && (len - at < 2 || !cli_hex_decode(*count < room ? bytes + *count : &surplus,
                                                         text + at, 1))) {
            return false;
        }
        *count += gap == 0;
        at += gap == 0 ? 2 : gap;
    }
    return true;
}
