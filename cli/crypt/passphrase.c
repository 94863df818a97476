#include "cli/crypt/passphrase.h"

#include "cli/crypt/interrupt.h"
#include "cli/io.h"
#include "cli/lines.h"
#include "cli/report.h"

#include <aglar.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

/* A terminal silently drops what is typed past its own limit, which is 1,024 on macOS. */
enum { MAX_FILE_PASSPHRASE = 1 << 20, MAX_TYPED_PASSPHRASE = 1000 };

static const char terminal_name[] = "/dev/tty";

void passphrase_forget(passphrase *known)
{
    aglar_wipe(known->bytes, known->len);
    free(known->bytes);
    *known = (passphrase){NULL, 0};
}

static int take_line(passphrase *out, cli_lines *lines, cli_line_status status, const char *name)
{
    if (status != CLI_LINE_OK && status != CLI_LINE_END) {
        return cli_lines_report(lines, status, name);
    }
    if (lines->len == 0) {
        return name == terminal_name
                   ? cli_error("the passphrase is empty")
                   : cli_file_error(name, "the passphrase, which is the first line, is empty");
    }
    out->bytes = malloc(lines->len);
    if (out->bytes == NULL) {
        return cli_out_of_memory();
    }
    memcpy(out->bytes, lines->text, lines->len);
    out->len = lines->len;
    return CLI_OK;
}

int passphrase_read(passphrase *out, int fd, const char *name)
{
    cli_lines lines;

    cli_lines_from_fd(&lines, fd, MAX_FILE_PASSPHRASE);
    const int status = take_line(out, &lines, cli_lines_next(&lines), name);
    cli_lines_close(&lines);
    return status;
}

static int ask_once(passphrase *out, int terminal, const char *prompt, const char *instead)
{
    cli_lines lines;
    int status = CLI_OK;

    if (!cli_write_all(terminal, prompt, strlen(prompt))) {
        return cli_system_error(terminal_name, errno);
    }
    cli_lines_from_fd(&lines, terminal, MAX_TYPED_PASSPHRASE);
    const cli_line_status line = cli_lines_next(&lines);
    (void)cli_write_all(terminal, "\n", 1);
    if (line == CLI_LINE_TOO_LONG) {
        tcflush(terminal, TCIFLUSH);
        status = cli_error("a typed passphrase is limited to %d bytes; use %s",
                           MAX_TYPED_PASSPHRASE, instead);
    } else {
        status = take_line(out, &lines, line, terminal_name);
    }
    cli_lines_close(&lines);
    return status;
}

static bool same_passphrase(const passphrase *a, const passphrase *b)
{
    char difference = 0;

    for (size_t i = 0; a->len == b->len && i < a->len; i++) {
        difference = (char)(difference | (a->bytes[i] ^ b->bytes[i]));
    }
    return a->len == b->len && difference == 0;
}

static int confirm(const passphrase *first, int terminal, const char *instead)
{
    passphrase again = {NULL, 0};
    int status = ask_once(&again, terminal, "Confirm passphrase: ", instead);

    if (status == CLI_OK && !same_passphrase(first, &again)) {
        status = cli_error("the passphrases do not match");
    }
    passphrase_forget(&again);
    return status;
}

int passphrase_ask(passphrase *out, bool is_new, const char *instead)
{
    const int terminal = open(terminal_name, O_RDWR | O_CLOEXEC);

    if (terminal < 0) {
        return cli_error("there is no terminal to ask for a passphrase on; use %s", instead);
    }
    int status =
        terminal_silence(terminal)
            ? ask_once(out, terminal, is_new ? "New passphrase: " : "Passphrase: ", instead)
            : cli_system_error(terminal_name, errno);
    if (status == CLI_OK && is_new) {
        status = confirm(out, terminal, instead);
    }
    terminal_restore();
    close(terminal);
    return status;
}
