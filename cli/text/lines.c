#include "cli/text/lines.h"

#include "cli/os/io.h"

#include <aglar.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

void cli_lines_from_fd(cli_lines *lines, int fd, size_t limit)
{
    memset(lines, 0, offsetof(cli_lines, block));
    lines->fd = fd;
    lines->limit = limit;
    lines->pending = lines->block;
}

void cli_lines_from_memory(cli_lines *lines, const void *data, size_t len, size_t limit)
{
    cli_lines_from_fd(lines, -1, limit);
    lines->pending = data;
    lines->pending_len = len;
    lines->input_ended = true;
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

        const ssize_t got = cli_read_some(lines->fd, lines->block + lines->pending_len,
                                          sizeof lines->block - lines->pending_len);
        if (got > 0) {
            lines->pending_len += (size_t)got;
        } else {
            lines->error = got < 0 ? errno : 0;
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

static bool consume_mark(cli_lines *lines, const char *mark)
{
    size_t len = 0;

    for (; mark[len] != '\0'; len++) {
        if (!have_bytes(lines, len + 1) || lines->pending[len] != (uint8_t)mark[len]) {
            return false;
        }
    }
    consume(lines, len);
    return true;
}

static void detect_encoding(cli_lines *lines)
{
    if (consume_mark(lines, "\xFF\xFE")) {
        lines->encoding = CLI_LINES_UTF16LE;
    } else if (consume_mark(lines, "\xFE\xFF")) {
        lines->encoding = CLI_LINES_UTF16BE;
    } else {
        consume_mark(lines, "\xEF\xBB\xBF");
        lines->encoding = CLI_LINES_BYTES;
    }
}

static cli_line_status append(cli_lines *lines, const void *bytes, size_t count)
{
    if (lines->skipping) {
        return CLI_LINE_OK;
    }
    /* One byte past the limit may yet prove to be the CR of a CRLF. */
    if (count > lines->limit + 1 - lines->len) {
        return CLI_LINE_TOO_LONG;
    }

    const size_t needed = lines->len + count + 1;
    if (needed > lines->capacity) {
        /* Not realloc, which would leave a copy unwiped. */
        char *larger = malloc(2 * needed);
        if (larger == NULL) {
            lines->error = ENOMEM;
            return CLI_LINE_FAILED;
        }
        if (lines->len > 0) {
            memcpy(larger, lines->text, lines->len);
        }
        free_text(lines);
        lines->text = larger;
        lines->capacity = 2 * needed;
    }
    memcpy(lines->text + lines->len, bytes, count);
    lines->len += count;
    return CLI_LINE_OK;
}

/* Takes what is pending, as far as the end of the line. */
static cli_line_status take_bytes(cli_lines *lines, bool *line_ended)
{
    const uint8_t *newline = memchr(lines->pending, '\n', lines->pending_len);
    const size_t count = newline != NULL ? (size_t)(newline - lines->pending) : lines->pending_len;
    const cli_line_status status = append(lines, lines->pending, count);

    *line_ended = newline != NULL;
    consume(lines, count + *line_ended);
    return status;
}

static uint32_t pending_unit(const cli_lines *lines)
{
    const bool big_endian = lines->encoding == CLI_LINES_UTF16BE;

    return (uint32_t)lines->pending[!big_endian] << 8 | lines->pending[big_endian];
}

static cli_line_status append_character(cli_lines *lines, uint32_t code)
{
    static const uint8_t first_bits[] = {0, 0x00, 0xC0, 0xE0, 0xF0};
    const size_t len = 1U + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    uint8_t utf8[4];

    for (size_t i = len - 1; i > 0; i--, code >>= 6) {
        utf8[i] = (uint8_t)(0x80 | (code & 0x3F));
    }
    utf8[0] = (uint8_t)(first_bits[len] | code);

    const cli_line_status status = append(lines, utf8, len);
    aglar_wipe(utf8, sizeof utf8);
    return status;
}

/* Takes one character. */
static cli_line_status take_utf16(cli_lines *lines, bool *line_ended)
{
    enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, PAYLOAD = 0x3FF };
    const cli_line_status malformed = lines->skipping ? CLI_LINE_OK : CLI_LINE_BAD_UTF16;

    if (!have_bytes(lines, 2)) {
        consume(lines, 1);
        return malformed;
    }

    uint32_t code = pending_unit(lines);
    consume(lines, 2);
    if ((code & ~(uint32_t)PAYLOAD) == HIGH_SURROGATE && have_bytes(lines, 2) &&
        (pending_unit(lines) & ~(uint32_t)PAYLOAD) == LOW_SURROGATE) {
        code = 0x10000 + ((code & PAYLOAD) << 10 | (pending_unit(lines) & PAYLOAD));
        consume(lines, 2);
    } else if (code >= HIGH_SURROGATE && code <= LOW_SURROGATE + PAYLOAD) {
        return malformed;
    }
    *line_ended = code == '\n';
    return *line_ended ? CLI_LINE_OK : append_character(lines, code);
}

static cli_line_status take_line(cli_lines *lines)
{
    cli_line_status status = append(lines, "", 0);
    bool line_ended = false;

    while (status == CLI_LINE_OK && !line_ended && have_bytes(lines, 1)) {
        status = lines->encoding == CLI_LINES_BYTES ? take_bytes(lines, &line_ended)
                                                    : take_utf16(lines, &line_ended);
    }
    lines->skipping = status != CLI_LINE_OK && !line_ended;
    return lines->error != 0 ? CLI_LINE_FAILED : status;
}

cli_line_status cli_lines_next(cli_lines *lines)
{
    if (lines->encoding == CLI_LINES_UNREAD) {
        detect_encoding(lines);
    }
    if (lines->skipping) {
        take_line(lines);
    }
    lines->len = 0;
    if (!have_bytes(lines, 1)) {
        return lines->error != 0 ? CLI_LINE_FAILED : CLI_LINE_END;
    }
    lines->number++;

    const cli_line_status status = take_line(lines);
    if (status != CLI_LINE_OK) {
        return status;
    }
    lines->had_cr = lines->len > 0 && lines->text[lines->len - 1] == '\r';
    lines->len -= lines->had_cr;
    lines->text[lines->len] = '\0';
    return lines->len > lines->limit ? CLI_LINE_TOO_LONG : CLI_LINE_OK;
}
