#include "cli/text/lines.h"

#include "host/os/io.h"
#include "host/os/utf16.h"
#include "lib/files/text.h"

#include <aglar.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const struct cli_encoding {
    const char *mark;
    size_t unit;     /* bytes */
    size_t low_byte; /* where a unit holds an ASCII character */
} encodings[] = {
    {"\xEF\xBB\xBF", 1, 0},
    {"\xFF\xFE", 2, 0},
    {"\xFE\xFF", 2, 1},
};

void cli_lines_from_fd(cli_lines *lines, aglar_os_file fd, size_t limit)
{
    memset(lines, 0, offsetof(cli_lines, block));
    lines->fd = fd;
    lines->copy_to = AGLAR_OS_NO_FILE;
    lines->limit = limit;
    lines->pending = lines->block;
    lines->encoding = &encodings[0];
}

void cli_lines_from_memory(cli_lines *lines, const void *data, size_t len, size_t limit)
{
    cli_lines_from_fd(lines, AGLAR_OS_NO_FILE, limit);
    lines->pending = data;
    lines->pending_len = len;
    lines->input_ended = true;
}

void cli_lines_unread(cli_lines *lines, const void *bytes, size_t len)
{
    memcpy(lines->block, bytes, len);
    lines->pending_len = len;
}

static void free_text(cli_lines *lines)
{
    aglar_wipe(lines->text, lines->capacity);
    free(lines->text);
}

void cli_lines_close(cli_lines *lines)
{
    free_text(lines);
    aglar_wipe(lines, sizeof *lines);
}

/* Whether `count` bytes are pending, after reading if need be. */
static bool have_bytes(cli_lines *lines, size_t count)
{
    while (lines->pending_len < count && !lines->input_ended) {
        memmove(lines->block, lines->pending, lines->pending_len);
        lines->pending = lines->block;

        uint8_t *end = lines->block + lines->pending_len;
        const ptrdiff_t got =
            aglar_os_read_some(lines->fd, end, sizeof lines->block - lines->pending_len);
        if (got > 0 &&
            (lines->copy_to < 0 || aglar_os_write_all(lines->copy_to, end, (size_t)got))) {
            lines->pending_len += (size_t)got;
        } else {
            lines->error = got != 0 ? errno : 0;
            lines->input_ended = true;
        }
    }
    return lines->pending_len >= count;
}

static void consume(cli_lines *lines, size_t count)
{
    lines->pending += count;
    lines->pending_len -= count;
}

static bool comes_next(cli_lines *lines, const char *bytes)
{
    for (size_t i = 0; bytes[i] != '\0'; i++) {
        if (!have_bytes(lines, i + 1) || lines->pending[i] != (uint8_t)bytes[i]) {
            return false;
        }
    }
    return true;
}

static bool consume_mark(cli_lines *lines)
{
    for (size_t i = 0; i < sizeof encodings / sizeof encodings[0]; i++) {
        if (comes_next(lines, encodings[i].mark)) {
            lines->encoding = &encodings[i];
            consume(lines, strlen(encodings[i].mark));
            return true;
        }
    }
    return false;
}

static bool is_pending_at(const cli_lines *lines, size_t at, uint8_t character)
{
    const size_t low = lines->encoding->low_byte;

    return lines->pending[at + low] == character &&
           (lines->encoding->unit == 1 || lines->pending[at + 1 - low] == 0);
}

/* Not realloc, which would leave a copy unwiped. */
static bool reserve(cli_lines *lines, size_t size)
{
    if (size <= lines->capacity) {
        return true;
    }
    char *larger = malloc(2 * size);
    if (larger == NULL) {
        lines->error = ENOMEM;
        return false;
    }
    if (lines->len > 0) {
        memcpy(larger, lines->text, lines->len);
    }
    free_text(lines);
    lines->text = larger;
    lines->capacity = 2 * size;
    return true;
}

/* Moves a line to `text` as it is, and returns whether it had an ending. Past the limit it sets
 * `skipping`, and returns at once. */
static bool take_line(cli_lines *lines)
{
    const size_t unit = lines->encoding->unit;
    const bool is_unwanted = lines->skipping;
    bool has_ended = false;

    while (!has_ended && lines->error == 0 && have_bytes(lines, 1)) {
        size_t count = have_bytes(lines, unit) ? 0 : lines->pending_len;
        while (!has_ended && count + unit <= lines->pending_len) {
            lines->after_cr = is_pending_at(lines, count, '\r');
            has_ended = lines->after_cr || is_pending_at(lines, count, '\n');
            count += has_ended ? 0 : unit;
        }
        if (!is_unwanted && lines->len + count > unit * lines->limit) {
            lines->skipping = true;
            return false;
        }
        if (!is_unwanted && reserve(lines, lines->len + count + 1)) {
            memcpy(lines->text + lines->len, lines->pending, count);
            lines->len += count;
        }
        consume(lines, count + (has_ended ? unit : 0));
    }
    lines->skipping = false;
    return has_ended;
}

static cli_line_status refuse(cli_lines *lines, const char *problem)
{
    lines->problem = problem;
    return CLI_LINE_BAD_UTF16;
}

static cli_line_status convert_to_utf8(cli_lines *lines)
{
    const size_t len = lines->len;

    if (!reserve(lines, (3 * len) + 1)) {
        return CLI_LINE_FAILED;
    }
    const char *utf16 = memcpy(lines->text + (2 * len), lines->text, len);
    const aglar_os_converted done =
        aglar_os_utf16_to_utf8(lines->text, utf16, len, lines->encoding->low_byte == 1);

    if (done.error == ENOMEM) {
        lines->error = ENOMEM;
        return CLI_LINE_FAILED;
    }
    if (done.error == ENOTSUP) {
        return refuse(lines, "is UTF-16, which this system's iconv cannot convert");
    }
    lines->len = done.written;
    return done.used == len ? CLI_LINE_OK : refuse(lines, "is not valid UTF-16");
}

/* UTF-8 that is read as UTF-16 looks like Chinese, which a comment may well hold. But a digest or a
 * known answer in it still shows as a run of digits, a byte each. */
static bool holds_narrow_hex(const cli_lines *lines)
{
    enum { FEWEST_DIGITS = 16 };
    size_t run = 0;

    for (size_t i = 0; i < lines->len && run < FEWEST_DIGITS; i++) {
        run = aglar_is_hex_digit((uint8_t)lines->text[i]) ? run + 1 : 0;
    }
    return run == FEWEST_DIGITS;
}

/* Text with no mark, joined to text in another encoding, would otherwise pass as one odd line. */
static cli_line_status decode(cli_lines *lines, bool has_ended)
{
    const char *text = lines->text;

    if (lines->encoding->unit == 1) {
        const bool every_other_is_zero =
            lines->len >= 4 && !text[0] != !text[1] && !text[0] == !text[2] && !text[1] == !text[3];
        return every_other_is_zero
                   ? refuse(lines, "is UTF-16 with no byte-order mark; save the file as UTF-8")
                   : CLI_LINE_OK;
    }
    if ((!has_ended && memchr(text, '\0', lines->len) == NULL) || holds_narrow_hex(lines)) {
        return refuse(lines,
                      "is not valid UTF-16, unlike the lines before it; save the file as UTF-8");
    }
    return convert_to_utf8(lines);
}

cli_line_status cli_lines_next(cli_lines *lines)
{
    const size_t unit = lines->encoding->unit;

    if (lines->skipping) {
        take_line(lines);
    }
    if (lines->after_cr && have_bytes(lines, unit) && is_pending_at(lines, 0, '\n')) {
        consume(lines, unit);
    }
    while (consume_mark(lines)) {
        /* A joined file may hold nothing but its mark. */
    }
    lines->len = 0;
    if (!have_bytes(lines, 1)) {
        return lines->error != 0 ? CLI_LINE_FAILED : CLI_LINE_END;
    }
    lines->number++;

    lines->has_ending = take_line(lines);
    if (lines->error != 0 || lines->skipping) {
        return lines->error != 0 ? CLI_LINE_FAILED : CLI_LINE_TOO_LONG;
    }
    const cli_line_status status = decode(lines, lines->has_ending);
    if (status != CLI_LINE_OK) {
        return status;
    }
    lines->text[lines->len] = '\0';
    return lines->len > lines->limit ? CLI_LINE_TOO_LONG : CLI_LINE_OK;
}
