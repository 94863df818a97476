#include "cli/hash/output.h"

#include "cli/hex.h"
#include "cli/io.h"
#include "cli/progress.h"
#include "cli/report.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#ifndef PIPE_BUF
#define PIPE_BUF _POSIX_PIPE_BUF
#endif

static struct {
    char bytes[PIPE_BUF];
    size_t len;
    size_t whole_lines_len;
    bool has_failed;
} output;

static bool is_terminal(void)
{
    static int known = -1;

    if (known < 0) {
        known = isatty(STDOUT_FILENO);
    }
    return known != 0;
}

static void write_out(size_t len)
{
    if (len == 0) {
        return;
    }
    /* The bar steps aside for a terminal; a pipe or file leaves it in peace. */
    if (is_terminal()) {
        cli_progress_pause();
    }
    if (!output.has_failed && !cli_write_all(STDOUT_FILENO, output.bytes, len)) {
        output.has_failed = true;
        cli_error("cannot write to standard output: %s", strerror(errno));
    }
    if (is_terminal()) {
        cli_progress_resume();
    }
    output.len -= len;
    output.whole_lines_len = 0;
    memmove(output.bytes, output.bytes + len, output.len);
}

void hash_output_flush(void)
{
    write_out(output.len);
}

bool hash_output_has_failed(void)
{
    return output.has_failed;
}

static void put(const char *bytes, size_t len)
{
    while (len > 0) {
        if (output.len == sizeof output.bytes) {
            write_out(output.whole_lines_len > 0 ? output.whole_lines_len : output.len);
        }
        const size_t part = hash_least(len, sizeof output.bytes - output.len);
        memcpy(output.bytes + output.len, bytes, part);
        output.len += part;
        bytes += part;
        len -= part;
    }
}

static void put_text(const char *text)
{
    put(text, strlen(text));
}

static void end_line(char ending)
{
    put(&ending, 1);
    output.whole_lines_len = output.len;
    if (is_terminal()) {
        hash_output_flush();
    }
}

/* How many bytes at the start of a name can go out as they are, short of any in `special`. */
static size_t plain_length(const char *name, const char *special)
{
    const size_t most = strcspn(name, special);
    size_t len = 0;

    if (!is_terminal()) {
        return most;
    }
    while (len < most && cli_printable_length(name + len) > 0) {
        len += cli_printable_length(name + len);
    }
    return len;
}

/* Returns whether the name is to be escaped, which a backslash before the line announces. */
static bool begin_line(const char *name, const char *reasons_to_escape)
{
    const bool is_escaped = name[plain_length(name, reasons_to_escape)] != '\0';

    if (is_escaped) {
        put_text("\\");
    }
    return is_escaped;
}

static void put_name(const char *name, bool is_escaped)
{
    static const char special[] = "\n\r\\";

    for (;;) {
        const size_t len = is_escaped ? plain_length(name, special) : strlen(name);
        put(name, len);
        name += len;
        if (*name == '\0') {
            return;
        }
        const char *found = strchr(special, *name);
        char escape[] = "\\x00";
        if (found != NULL) {
            escape[1] = "nr\\"[found - special];
            escape[2] = '\0';
        } else {
            cli_hex_encode(escape + 2, (const uint8_t *)name, 1, CLI_HEX_LOWER);
        }
        put_text(escape);
        name++;
    }
}

/* In pieces, since an XOF's digest can be of any length. */
static void put_digest(hash_state *state)
{
    uint8_t piece[HASH_DIGEST_PIECE];
    char digits[2 * sizeof piece];

    hash_state_end(state);
    for (uint64_t left = state->method->digest_size; left > 0 && !output.has_failed;) {
        const size_t len = left < sizeof piece ? (size_t)left : sizeof piece;
        hash_state_read(state, piece, len);
        cli_hex_encode(digits, piece, len, CLI_HEX_LOWER);
        put(digits, 2 * len);
        left -= len;
    }
}

void hash_output_digest(const hash_line_style *style, hash_state *state, const char *name)
{
    const bool is_escaped = begin_line(name, style->ends_with_zero ? "" : "\n\r\\");

    if (style->is_tagged) {
        put_text(state->method->tag);
        put_text(" (");
        put_name(name, is_escaped);
        put_text(") = ");
        put_digest(state);
    } else {
        put_digest(state);
        put_text(style->is_binary ? " *" : "  ");
        put_name(name, is_escaped);
    }
    end_line(style->ends_with_zero ? '\0' : '\n');
}

void hash_output_verdict(const char *name, const char *verdict)
{
    put_name(name, begin_line(name, "\n"));
    put_text(": ");
    put_text(verdict);
    end_line('\n');
}
