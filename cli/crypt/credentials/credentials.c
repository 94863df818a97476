#include "cli/crypt/credentials/credentials.h"

#include "cli/console/report.h"
#include "cli/crypt/keys/primitives.h"
#include "cli/crypt/options.h"
#include "cli/os/io.h"

#include <aglar.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static bool has_role(const cli_given_option *given, credential_role role)
{
    const int id = given->option->id;

    return role == TO_OPEN ? id >= OPTION_OPEN_KEY && id <= OPTION_OPEN_PASSPHRASE_FILE
                           : id >= OPTION_SEAL_KEY && id <= OPTION_SEAL_PASSPHRASE_FILE;
}

static bool is_passphrase_file(const cli_given_option *given)
{
    return given->option->id == OPTION_OPEN_PASSPHRASE_FILE ||
           given->option->id == OPTION_SEAL_PASSPHRASE_FILE;
}

static bool is_passphrase(const cli_given_option *given)
{
    return given->value == NULL || is_passphrase_file(given);
}

int credentials_check_usage(const cli_arguments *arguments, credential_role role)
{
    size_t passphrases = 0;

    for (size_t i = 0; i < arguments->option_count; i++) {
        passphrases +=
            has_role(&arguments->options[i], role) && is_passphrase(&arguments->options[i]);
    }
    return passphrases <= 1 ? CLI_OK : cli_usage_error("a file can have only one passphrase");
}

static bool looks_like_path(const char *value)
{
    return strpbrk(value, "./") != NULL;
}

/* One slip in a key, or in its prefix, leaves a run of at least half its digits. */
static bool looks_like_key(const char *value)
{
    for (const char *at = value; *at != '\0' && strchr(value, '/') == NULL; at++) {
        if (strspn(at, "0123456789abcdefABCDEF") >= KEY_SIZE) {
            return true;
        }
    }
    return cli_looks_secret(value);
}

static const char *skip_spaces(const char *value)
{
    return value + strspn(value, " \t\r\n\xEF\xBB\xBF");
}

/* A whole recipient is never a file's name, so that no planted file can stand in for it. */
static bool is_recipient_text(const char *value)
{
    static const char prefix[] = "aglar-recipient-";

    return strncasecmp(skip_spaces(value), prefix, sizeof prefix - 1) == 0 &&
           !looks_like_path(value) && (looks_like_key(value) || access(value, F_OK) != 0);
}

/* The value may be the secret itself, in the place of a file's name. */
static int report_unopened(const cli_given_option *given, int error)
{
    const char *option = given->option->name;

    if (is_recipient_text(given->value)) {
        return cli_error("--%s takes the name of a file, and was given a recipient, which only "
                         "encrypts (-r); it takes the identity to decrypt",
                         option);
    }
    if (looks_like_key(given->value)) {
        return cli_error("--%s was given what seems to be a secret key or identity, not %s; "
                         "secrets are read only from files, since others can see a command line",
                         option,
                         given->option->id == OPTION_SEAL_RECIPIENT ? "a recipient"
                                                                    : "the name of a file");
    }
    if (is_passphrase_file(given) && access(given->value, F_OK) != 0) {
        return cli_error("--%s: %s (its value is not shown, in case it is the passphrase)", option,
                         strerror(error));
    }
    return cli_system_error(input_display_name(given->value), error);
}

int credential_must_exist(const cli_given_option *given)
{
    struct stat facts;

    if (given->option->id == OPTION_SEAL_RECIPIENT && is_recipient_text(given->value)) {
        return CLI_OK;
    }
    return input_stat(given->value, &facts) ? CLI_OK : report_unopened(given, errno);
}

int load_key_file(key_list *list, const cli_given_option *given, key_use use)
{
    const char *name = input_display_name(given->value);
    cli_lines lines;
    int fd = -1;

    if (use == USE_AS_RECIPIENT && is_recipient_text(given->value)) {
        cli_lines_from_memory(&lines, given->value, strlen(given->value), MAX_KEY_LINE);
    } else {
        fd = cli_open_input(given->value);
        if (fd < 0) {
            return report_unopened(given, errno);
        }
        cli_lines_from_fd(&lines, fd, MAX_KEY_LINE);
    }

    const int status = key_file_read(list, &lines, name, use);
    cli_lines_close(&lines);
    cli_close_input(fd);
    return status;
}

static int load_passphrase_file(passphrase *out, const cli_given_option *given)
{
    const int fd = cli_open_input(given->value);

    if (fd < 0) {
        return report_unopened(given, errno);
    }
    const int status = passphrase_read(out, fd, input_display_name(given->value),
                                       given->option->id == OPTION_SEAL_PASSPHRASE_FILE);
    cli_close_input(fd);
    return status;
}

/* Reading a credential from there would eat the start of the data, or make a passphrase of it. */
static bool shares_stream(const cli_given_option *given, const crypt_input *input)
{
    struct stat facts;

    return given->value != NULL && input_stat(given->value, &facts) &&
           same_file(&facts, &input->facts) &&
           (is_passphrase_file(given) || input->fd == STDIN_FILENO || !is_stored(&facts));
}

static int load_option(credentials *out, const cli_given_option *given, const crypt_input *input)
{
    const int id = given->option->id;

    if (shares_stream(given, input)) {
        return cli_file_error(input->name, "cannot hold both the data and --%s",
                              given->option->name);
    }
    if (id == OPTION_OPEN_KEY || id == OPTION_SEAL_KEY) {
        return load_key_file(&out->list, given, id == OPTION_OPEN_KEY ? USE_OPEN : USE_SEAL);
    }
    if (require_openssl() != CLI_OK) {
        return CLI_FAILURE;
    }
    if (id == OPTION_SEAL_RECIPIENT) {
        return load_key_file(&out->list, given, USE_AS_RECIPIENT);
    }
    out->has_passphrase = true;
    return given->value != NULL ? load_passphrase_file(&out->passphrase, given) : CLI_OK;
}

int credentials_load(credentials *out, const cli_arguments *arguments, credential_role role,
                     const crypt_input *input)
{
    int status = CLI_OK;

    memset(out, 0, sizeof *out);
    for (size_t i = 0; status == CLI_OK && i < arguments->option_count; i++) {
        if (has_role(&arguments->options[i], role)) {
            status = load_option(out, &arguments->options[i], input);
        }
    }
    return status;
}

void credentials_forget(credentials *known)
{
    passphrase_forget(&known->passphrase);
    aglar_wipe(known, sizeof *known);
}
