#include "lib/files/lines.h"

static bool drop_mark(text_lines *lines)
{
    static const char marks[][4] = {
        [TEXT_UTF8] = "\xEF\xBB\xBF", [TEXT_UTF16_LE] = "\xFF\xFE", [TEXT_UTF16_BE] = "\xFE\xFF"};

    for (text_encoding encoding = TEXT_UTF8; encoding <= TEXT_UTF16_BE; encoding++) {
        if (aglar_text_starts(lines->rest, marks[encoding])) {
            lines->encoding = encoding;
            lines->rest = aglar_text_from(lines->rest, encoding == TEXT_UTF8 ? 3 : 2);
            return true;
        }
    }
    return false;
}

static size_t unit_size(const text_lines *lines)
{
    return lines->encoding == TEXT_UTF8 ? 1 : 2;
}

static bool has_at(const text_lines *lines, size_t at, uint8_t character)
{
    const uint8_t *unit = lines->rest.data + at;
    const size_t low = lines->encoding == TEXT_UTF16_BE;

    return at + unit_size(lines) <= lines->rest.len && unit[low] == character &&
           (lines->encoding == TEXT_UTF8 || unit[1 - low] == 0);
}

/* The length of the line ending at this place, or 0. */
static size_t ending_at(const text_lines *lines, size_t at)
{
    const size_t unit = unit_size(lines);

    if (!has_at(lines, at, '\r')) {
        return has_at(lines, at, '\n') ? unit : 0;
    }
    if (has_at(lines, at + unit, '\n')) {
        return 2 * unit;
    }
    return !lines->is_exact || at + unit == lines->rest.len ? unit : 0;
}

bool aglar_lines_next(text_lines *lines)
{
    size_t len = 0;
    size_t ending = 0;

    while (drop_mark(lines) && !lines->is_exact) {
        /* A joined file may hold nothing but its mark. */
    }
    while (len < lines->rest.len && (ending = ending_at(lines, len)) == 0) {
        len += unit_size(lines);
    }
    len = len < lines->rest.len ? len : lines->rest.len;
    lines->raw = (aglar_bytes){lines->rest.data, len};
    /* Until more has come, a last CR may yet prove to be a lone one, inside an exact line. */
    lines->has_ending =
        ending > 0 && (!lines->is_exact || has_at(lines, len + ending - unit_size(lines), '\n'));
    if (lines->rest.len == 0) {
        return false;
    }
    lines->rest = aglar_text_from(lines->rest, len + ending);
    lines->number++;
    return true;
}

int aglar_decode_utf16(uint8_t *out, size_t *out_len, aglar_bytes in, bool big_endian,
                       const aglar_platform *platform, aglar_problem *problem)
{
    if (platform->decode_utf16 == NULL) {
        return aglar_problem_say(problem, AGLAR_ERR_UNSUPPORTED,
                                 "is UTF-16, which cannot be read here; save it as UTF-8");
    }
    return platform->decode_utf16(platform->user, (char *)out, out_len, in.data, in.len, big_endian)
               ? AGLAR_OK
               : aglar_problem_from_status(problem, AGLAR_ERR_PLATFORM);
}

int aglar_lines_decode(const text_lines *lines, aglar_bytes *line, uint8_t *room,
                       const aglar_platform *platform, aglar_problem *problem)
{
    size_t len = 0;

    *line = lines->raw;
    if (lines->encoding == TEXT_UTF8 || line->len == 0) {
        return AGLAR_OK;
    }
    const int status = aglar_decode_utf16(room, &len, lines->raw, lines->encoding == TEXT_UTF16_BE,
                                          platform, problem);
    *line = (aglar_bytes){room, status == AGLAR_OK && len != SIZE_MAX ? len : 0};
    return status == AGLAR_OK && len == SIZE_MAX
               ? aglar_problem_say(problem, AGLAR_ERR_KEY_FILE,
                                   "line %u is not valid UTF-16; save the file as UTF-8",
                                   lines->number)
               : status;
}
