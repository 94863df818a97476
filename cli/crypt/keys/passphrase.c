#include "cli/crypt/keys/passphrase.h"

#include "cli/console/report.h"
#include "cli/crypt/files/interrupt.h"
#include "cli/crypt/files/terminal.h"
#include "cli/crypt/keys/key_text.h"
#include "cli/os/io.h"
#include "cli/text/lines.h"

#include <aglar.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

/* A terminal silently drops what is typed past its own limit, which is 1,024 on macOS. */
enum { MAX_FILE_PASSPHRASE = 1 << 20, MAX_TYPED_PASSPHRASE = 1000 };

static const char terminal_name[] = CONTROLLING_TERMINAL;

void passphrase_forget(passphrase *known)
{
    aglar_wipe(known->bytes, known->len);
    free(known->bytes);
    *known = (passphrase){.bytes = NULL};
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

static size_t blanks_at_start(const char *text, size_t len)
{
    size_t count = 0;

    while (count < len && (text[count] == ' ' || text[count] == '\t')) {
        count++;
    }
    return count;
}

/* Whether the text begins as a key, an identity or a recipient does, and which. */
static bool has_key_prefix(key_kind *kind, const char *text, size_t len)
{
    const size_t start = blanks_at_start(text, len);
    key_value key;
    const key_verdict verdict = key_text_parse(&key, text + start, len - start);

    *kind = key.kind;
    aglar_wipe(&key, sizeof key);
    return verdict != KEY_TEXT_FOREIGN && verdict != KEY_TEXT_BARE;
}

static int refuse_recipient(const passphrase *words)
{
    key_kind kind = KEY_SYMMETRIC;

    return has_key_prefix(&kind, words->bytes, words->len) && kind == KEY_RECIPIENT
               ? cli_error("the passphrase is a recipient, which is public; give it with -r (to "
                           "rekey, with --new-recipient)")
               : CLI_OK;
}

/* The comment at the top of a file of keys is no secret. A stream is never read so far. */
static int refuse_heading(cli_lines *lines, int fd, const char *name)
{
    struct stat facts;
    key_kind kind = KEY_SYMMETRIC;

    if (fstat(fd, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_size > MAX_FILE_PASSPHRASE) {
        return CLI_OK;
    }
    do {
        const size_t start = blanks_at_start(lines->text, lines->len);

        if (start < lines->len && lines->text[start] != '#') {
            return lines->number > 1 && has_key_prefix(&kind, lines->text, lines->len)
                       ? cli_file_error(name, "holds keys or recipients, and its first line is a "
                                              "comment, not a passphrase")
                       : CLI_OK;
        }
    } while (cli_lines_next(lines) == CLI_LINE_OK);
    return CLI_OK;
}

static int choose_terminal(passphrase *out, int fd, const char *name)
{
    const int error =
        terminal_is_controlling(fd) ? 0 : ttyname_r(fd, out->terminal, sizeof out->terminal);

    return error == 0 ? CLI_OK : cli_system_error(name, error);
}

int passphrase_read(passphrase *out, int fd, const char *name, bool is_new)
{
    cli_lines lines;

    if (isatty(fd)) {
        return choose_terminal(out, fd, name);
    }
    cli_lines_from_fd(&lines, fd, MAX_FILE_PASSPHRASE);
    int status = take_line(out, &lines, cli_lines_next(&lines), name);
    if (status == CLI_OK && is_new) {
        status = refuse_recipient(out) == CLI_OK ? refuse_heading(&lines, fd, name) : CLI_FAILURE;
    }
    cli_lines_close(&lines);
    return status;
}

static int ask_once(passphrase *out, int terminal, const char *prompt, const char *instead)
{
    cli_lines lines;
    int status = CLI_OK;

    if (!terminal_prompt(prompt)) {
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
    passphrase again = {.bytes = NULL};
    int status = ask_once(&again, terminal, "Confirm passphrase: ", instead);

    if (status == CLI_OK && !same_passphrase(first, &again)) {
        status = cli_error("the passphrases do not match");
    }
    passphrase_forget(&again);
    return status;
}

int passphrase_ask(passphrase *out, bool is_new, const char *instead)
{
    const int terminal = open(out->terminal[0] != '\0' ? out->terminal : terminal_name,
                              O_RDWR | O_NOCTTY | O_CLOEXEC);

    if (terminal < 0) {
        return cli_error("there is no terminal to ask for a passphrase on; use %s", instead);
    }
    int status =
        terminal_silence(terminal)
            ? ask_once(out, terminal, is_new ? "New passphrase: " : "Passphrase: ", instead)
            : cli_system_error(terminal_name, errno);
    if (status == CLI_OK && is_new) {
        status = refuse_recipient(out) == CLI_OK ? confirm(out, terminal, instead) : CLI_FAILURE;
    }
    terminal_restore();
    close(terminal);
    return status;
}
