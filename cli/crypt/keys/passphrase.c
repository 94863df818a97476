#include "cli/crypt/keys/passphrase.h"

#include "cli/console/report.h"
#include "cli/crypt/files/input.h"
#include "cli/crypt/files/interrupt.h"
#include "cli/crypt/files/terminal.h"
#include "cli/crypt/pasted.h"
#include "cli/text/lines.h"
#include "host/os/io.h"

#include <aglar.h>
#include <aglar/key.h>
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
    known->bytes = NULL;
    known->len = 0;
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
    out->bytes = malloc(lines->len + 1);
    if (out->bytes == NULL) {
        return cli_out_of_memory();
    }
    memcpy(out->bytes, lines->text, lines->len + 1);
    out->len = lines->len;
    return CLI_OK;
}

/* The kind of key that the text begins as, or else -1. */
static int key_prefix_kind(const char *text, size_t len)
{
    aglar_key key;

    len = trim_spaces(&text, len);
    const int kind =
        aglar_key_parse(&key, text, len) == AGLAR_ERR_KEY_PREFIX || key.kind == AGLAR_KEY_BARE
            ? -1
            : key.kind;
    aglar_wipe(&key, sizeof key);
    return kind;
}

/* Refuses what is public, and warns of what may never be typed again. */
static int judge_new(const passphrase *words)
{
    static const char pem[] = "-----BEGIN ";

    if (key_prefix_kind(words->bytes, words->len) == AGLAR_KEY_RECIPIENT) {
        return cli_error("the passphrase is a recipient, which is public; give it with -r (to "
                         "rekey, with --new-recipient)");
    }
    if (has_magic(words->bytes, words->len) ||
        (words->len > strlen(pem) && memcmp(words->bytes, pem, strlen(pem)) == 0)) {
        return cli_error("the passphrase is the first line of an encrypted file or a PEM key, "
                         "which anyone can guess");
    }
    for (size_t at = 0, step = 0; at < words->len; at += step) {
        const bool control = (uint8_t)words->bytes[at] < ' ' && words->bytes[at] != '\t';

        step = cli_utf8_length(words->bytes + at);
        if (control || step == 0) {
            cli_note("warning: the new passphrase %s, so it may be impossible to type elsewhere",
                     control ? "includes a control character, such as a lone CR"
                             : "is not valid UTF-8");
            break;
        }
    }
    return CLI_OK;
}

/* The comment at the top of a file of keys is no secret, and no other line is to be dropped
 * without a word. A stream is never read so far. */
static int judge_later_lines(cli_lines *lines, int fd, const char *name)
{
    struct stat facts;
    bool has_more = false;
    bool in_heading = true;

    if (fstat(fd, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_size > MAX_FILE_PASSPHRASE) {
        return CLI_OK;
    }
    do {
        const char *text = lines->text;
        const size_t len = trim_spaces(&text, lines->len);

        has_more |= len > 0 && lines->number > 1;
        if (in_heading && has_more && key_prefix_kind(text, len) >= 0) {
            return cli_file_error(name, "holds keys or recipients, and its first line is a "
                                        "comment, not a passphrase");
        }
        in_heading &= len == 0 || *text == '#';
    } while (cli_lines_next(lines) == CLI_LINE_OK);
    if (has_more) {
        cli_note("warning: only the first line of %s is the passphrase", cli_quote(name).text);
    }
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
    lines.exact = true;
    int status = take_line(out, &lines, cli_lines_next(&lines), name);
    if (status == CLI_OK && is_new) {
        status = judge_new(out) == CLI_OK ? judge_later_lines(&lines, fd, name) : CLI_FAILURE;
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
    lines.exact = true;
    const cli_line_status line = cli_lines_next(&lines);
    (void)aglar_os_write_all(terminal, "\n", 1);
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

static int confirm(const passphrase *first, int terminal, const char *instead)
{
    passphrase again = {.bytes = NULL};
    int status = ask_once(&again, terminal, "Confirm passphrase: ", instead);

    if (status == CLI_OK &&
        (first->len != again.len || !aglar_equal(first->bytes, again.bytes, again.len))) {
        status = cli_error("the passphrases do not match");
    }
    passphrase_forget(&again);
    return status;
}

int passphrase_ask(passphrase *out, const char *prompt, const char *instead)
{
    const bool is_new = prompt == NULL;
    const int terminal = open(out->terminal[0] != '\0' ? out->terminal : terminal_name,
                              O_RDWR | O_NOCTTY | O_CLOEXEC);

    passphrase_forget(out);
    out->asked = true;
    if (terminal < 0) {
        return cli_error("there is no terminal to ask for a passphrase on; use %s", instead);
    }
    int status = terminal_silence(terminal)
                     ? ask_once(out, terminal, is_new ? "New passphrase: " : prompt, instead)
                     : cli_system_error(terminal_name, errno);
    if (status == CLI_OK && is_new) {
        status = judge_new(out) == CLI_OK ? confirm(out, terminal, instead) : CLI_FAILURE;
    }
    if (status != CLI_OK) {
        passphrase_forget(out);
    }
    terminal_restore();
    close(terminal);
    return status;
}
