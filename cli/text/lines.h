/* Reading text as people save it, a line at a time, in bounded memory.
 *
 * A line ends at LF, CRLF, a lone CR, or with the input. Files get joined, so any line may begin
 * with a byte-order mark: it is dropped, and gives the encoding from there on. UTF-16 becomes
 * UTF-8. All other bytes pass untouched, NULs too. The reader waits for no more input than the
 * line needs, and wipes every buffer that it has used. */
#ifndef AGLAR_CLI_TEXT_LINES_H
#define AGLAR_CLI_TEXT_LINES_H

#include "host/os/io.h"

typedef enum cli_line_status {
    CLI_LINE_OK,
    CLI_LINE_END,
    CLI_LINE_TOO_LONG,  /* told at once; a further call skips the rest of that line */
    CLI_LINE_BAD_UTF16, /* see `problem`; a further call gives the next line */
    CLI_LINE_FAILED,    /* a read or an allocation: see `error` */
} cli_line_status;

typedef struct cli_lines {
    /* The latest line, which the caller may change in place. */
    char *text; /* without its ending, and followed by a NUL */
    size_t len;
    uint64_t number;     /* from 1 */
    bool has_ending;     /* false if the input ended within it */
    int error;           /* an errno value */
    const char *problem; /* follows "line N " */

    /* Unless negative, this gets every byte that is read from `fd`. */
    aglar_os_file copy_to;
    aglar_os_file fd;

    /* Private. */
    size_t limit;
    size_t capacity;
    const uint8_t *pending;
    size_t pending_len;
    const struct cli_encoding *encoding;
    bool after_cr;
    bool input_ended;
    bool skipping;
    uint8_t block[16384];
} cli_lines;

/* `limit` is the most bytes in a line, as UTF-8 and without its ending. Do not move the reader. */
void cli_lines_from_fd(cli_lines *lines, aglar_os_file fd, size_t limit);
void cli_lines_from_memory(cli_lines *lines, const void *data, size_t len, size_t limit);

/* Before the first line: gives back what the caller has read from the descriptor, up to 4 KiB. */
void cli_lines_unread(cli_lines *lines, const void *bytes, size_t len);

cli_line_status cli_lines_next(cli_lines *lines);

/* Wipes and frees; the descriptor stays open. */
void cli_lines_close(cli_lines *lines);

#endif
