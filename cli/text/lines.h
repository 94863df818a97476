/* Reading text as people save it, a line at a time, in bounded memory.
 *
 * A byte-order mark is dropped, and UTF-16 that has one becomes UTF-8. A line ends at LF, at CRLF
 * or with the input. All other bytes pass untouched, NULs too. The reader waits for no more input
 * than the line needs, and wipes every buffer that it has used. */
#ifndef AGLAR_CLI_TEXT_LINES_H
#define AGLAR_CLI_TEXT_LINES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum cli_line_status {
    CLI_LINE_OK,
    CLI_LINE_END,
    CLI_LINE_TOO_LONG,  /* told at once; a further call skips the rest of that line */
    CLI_LINE_BAD_UTF16, /* a lone surrogate or half a unit; a further call skips likewise */
    CLI_LINE_FAILED,    /* a read or an allocation: see `error` */
} cli_line_status;

typedef struct cli_lines {
    /* The latest line, which the caller may change in place. */
    char *text; /* without its ending, and followed by a NUL */
    size_t len;
    uint64_t number; /* from 1 */
    bool had_cr;     /* a CR was dropped from its end */
    int error;       /* an errno value */

    /* Private. */
    int fd;
    size_t limit;
    size_t capacity;
    const uint8_t *pending;
    size_t pending_len;
    enum { CLI_LINES_UNREAD, CLI_LINES_BYTES, CLI_LINES_UTF16LE, CLI_LINES_UTF16BE } encoding;
    bool input_ended;
    bool skipping;
    uint8_t block[16384];
} cli_lines;

/* `limit` is the most bytes in a line, as UTF-8 and without its ending. Do not move the reader. */
void cli_lines_from_fd(cli_lines *lines, int fd, size_t limit);
void cli_lines_from_memory(cli_lines *lines, const void *data, size_t len, size_t limit);

cli_line_status cli_lines_next(cli_lines *lines);

/* Wipes and frees; the descriptor stays open. */
void cli_lines_close(cli_lines *lines);

#endif
