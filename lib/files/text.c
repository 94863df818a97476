#include "lib/files/text.h"

#include "lib/name.h"

size_t aglar_text_hex_run(aglar_bytes text)
{
    size_t len = 0;

    while (len < text.len && aglar_is_hex_digit(text.data[len])) {
        len++;
    }
    return len;
}

static bool text_starts(aglar_bytes text, const char *start, bool any_case)
{
    for (size_t i = 0; start[i] != '\0'; i++) {
        if (i == text.len || (uint8_t)(any_case ? lower_case((char)text.data[i]) : text.data[i]) !=
                                 (uint8_t)start[i]) {
            return false;
        }
    }
    return true;
}

bool aglar_text_starts(aglar_bytes text, const char *start)
{
    return text_starts(text, start, false);
}

bool aglar_text_starts_any_case(aglar_bytes text, const char *start)
{
    return text_starts(text, start, true);
}

size_t aglar_text_find(aglar_bytes text, const char *part)
{
    size_t at = 0;

    while (at < text.len && !aglar_text_starts(aglar_text_from(text, at), part)) {
        at++;
    }
    return at;
}

/* Each row is the UTF-8 of a range of spaces: its first bytes, and the limits of its last. */
static const struct space_range {
    char start[3];
    uint8_t low, high;
    bool is_blank;
} space_ranges[] = {
    {"", ' ', ' ', true},
    {"", '\t', '\t', true},
    {"", '\n', '\r', false},          /* and VT and FF */
    {"", 0x1C, 0x1F, false},          /* separators */
    {"\xC2", 0x85, 0x85, false},      /* next line */
    {"\xC2", 0xA0, 0xA0, true},       /* no-break */
    {"\xE1\x9A", 0x80, 0x80, true},   /* Ogham */
    {"\xE2\x80", 0x80, 0x8A, true},   /* en, em, thin and so on */
    {"\xE2\x80", 0x8B, 0x8B, false},  /* zero width */
    {"\xE2\x80", 0xA8, 0xA9, false},  /* line and paragraph separators */
    {"\xE2\x80", 0xAF, 0xAF, true},   /* narrow no-break */
    {"\xE2\x81", 0x9F, 0x9F, true},   /* mathematical */
    {"\xE3\x80", 0x80, 0x80, true},   /* ideographic */
    {"\xEF\xBB", 0xBF, 0xBF, false}}; /* a byte-order mark, as `cat` leaves inside a file */

static size_t space_length(aglar_bytes text, bool only_blanks)
{
    if (text.len == 0 || (text.data[0] > ' ' && text.data[0] < 0x80)) {
        return 0;
    }
    for (size_t i = 0; i < sizeof space_ranges / sizeof space_ranges[0]; i++) {
        const struct space_range *range = &space_ranges[i];
        const size_t last = (size_t)(range->start[0] != '\0') + (range->start[1] != '\0');

        if (last < text.len && aglar_text_starts(text, range->start) &&
            text.data[last] >= range->low && text.data[last] <= range->high) {
            return range->is_blank || !only_blanks ? last + 1 : 0;
        }
    }
    return 0;
}

size_t aglar_text_space(aglar_bytes text)
{
    return space_length(text, false);
}

size_t aglar_text_blank(aglar_bytes text)
{
    return space_length(text, true);
}

aglar_bytes aglar_text_trim(aglar_bytes text)
{
    size_t end = 0;

    for (size_t width = 0; (width = aglar_text_space(text)) > 0;) {
        text = aglar_text_from(text, width);
    }
    for (size_t at = 0; at < text.len;) {
        const size_t width = aglar_text_space(aglar_text_from(text, at));

        at += width > 0 ? width : 1;
        end = width > 0 ? end : at;
    }
    text.len = end;
    return text;
}

bool aglar_text_append_hex(uint8_t *bytes, size_t room, size_t *count, aglar_bytes text)
{
    while (text.len > 0) {
        const size_t gap = text.data[0] == ':' ? 1 : aglar_text_space(text);
        uint8_t surplus = 0;
        uint8_t *byte = *count < room ? bytes + *count : &surplus;

        if (gap == 0 &&
            (text.len < 2 || aglar_hex_decode(byte, (const char *)text.data, 1) != AGLAR_OK)) {
            return false;
        }
        *count += gap == 0;
        text = aglar_text_from(text, gap == 0 ? 2 : gap);
    }
    return true;
}
