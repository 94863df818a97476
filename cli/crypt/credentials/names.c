#include "cli/crypt/credentials/names.h"

#include "cli/console/report.h"
#include "cli/crypt/files/input.h"
#include "cli/crypt/keys/foreign.h"
#include "cli/crypt/keys/key_file.h"
#include "cli/crypt/options.h"
#include "cli/crypt/pasted.h"
#include "host/os/argument.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

bool has_role(const cli_given_option *given, credential_role role)
{
    const int id = given->option->id;

    return role == TO_OPEN ? id >= OPTION_OPEN_KEY && id <= OPTION_OPEN_PASSPHRASE_FILE
                           : id >= OPTION_SEAL_KEY && id <= OPTION_SEAL_PASSPHRASE_FILE;
}

static bool is_prompt(const cli_given_option *given)
{
    return given->option->id == OPTION_OPEN_PROMPT || given->option->id == OPTION_SEAL_PROMPT;
}

static bool is_passphrase_file(const cli_given_option *given)
{
    return given->option->id == OPTION_OPEN_PASSPHRASE_FILE ||
           given->option->id == OPTION_SEAL_PASSPHRASE_FILE ||
           given->option->id == OPTION_KEY_PASSPHRASE_FILE;
}

static bool has_two_passphrases(const cli_arguments *arguments, credential_role role)
{
    size_t count = 0;

    for (size_t i = 0; i < arguments->option_count; i++) {
        const cli_given_option *given = &arguments->options[i];
        count += has_role(given, role) && (is_prompt(given) || is_passphrase_file(given));
    }
    return count > 1;
}

int require_once(const cli_arguments *arguments, const cli_given_option *given)
{
    for (const cli_given_option *other = arguments->options; other < given; other++) {
        if (other->option == given->option) {
            return cli_usage_error("give --%s only once", given->option->name);
        }
    }
    return CLI_OK;
}

/* One slip in a key, or in its prefix, leaves a run of at least half its digits. */
static bool looks_like_key(const char *value)
{
    for (const char *at = value; *at != '\0' && *at != '/'; at++) {
        if (strspn(at, "0123456789abcdefABCDEF") >= KEY_SIZE) {
            return strcspn(at, "/") >= strcspn(at, " \t#") || cli_looks_secret(value);
        }
    }
    return cli_looks_secret(value);
}

/* No planted file can stand in for a whole recipient. */
bool is_recipient_text(const char *value)
{
    static const char prefix[] = "aglar-recipient-";
    const char *text = value;

    trim_spaces(&text, strlen(text));
    return strncasecmp(text, prefix, sizeof prefix - 1) == 0 &&
           strcspn(text, "./") >= strcspn(text, " \t#") &&
           (looks_like_key(value) || access(value, F_OK) != 0);
}

int report_unopened(const cli_given_option *given, int error)
{
    const char *option = given->option->name;
    const char *foreign = foreign_key_kind(given->value);

    if (is_recipient_text(given->value)) {
        return cli_error("--%s takes the name of a file, and was given a recipient, which only "
                         "encrypts (-r); it takes the identity to decrypt",
                         option);
    }
    if (foreign != NULL) {
        return cli_error("--%s was given %s, " HOW_TO_MAKE_A_KEY, option, foreign);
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

static int require_open(const char *name)
{
    const int fd = aglar_os_descriptor_named(name, -1);

    return fd < 0 || fcntl(fd, F_GETFD) >= 0
               ? CLI_OK
               : cli_file_error(name, "descriptor %d is not open", fd);
}

static bool is_descriptor(const char *name)
{
    return aglar_os_descriptor_named(name, STDIN_FILENO) >= 0;
}

/* The second would get the first one's line again, or nothing. A terminal can be asked twice. */
static int refuse_shared_stream(const cli_given_option *given, const struct stat *ours,
                                const cli_given_option *end)
{
    struct stat theirs;

    if (S_ISCHR(ours->st_mode) || (!S_ISFIFO(ours->st_mode) && !is_descriptor(given->value))) {
        return CLI_OK;
    }
    for (const cli_given_option *other = given + 1; other < end; other++) {
        if (option_names_input(other) && input_stat(other->value, &theirs) &&
            same_file(ours, &theirs) && (!is_stored(ours) || is_descriptor(other->value))) {
            return cli_usage_error("--%s and --%s name the same stream; give each its own",
                                   given->option->name, other->option->name);
        }
    }
    return CLI_OK;
}

static int check_credential(const cli_given_option *given, const cli_given_option *end)
{
    struct stat facts;

    if (given->option->id == OPTION_SEAL_RECIPIENT && is_recipient_text(given->value)) {
        return CLI_OK;
    }
    if (require_open(given->value) != CLI_OK) {
        return CLI_FAILURE;
    }
    return input_stat(given->value, &facts) ? refuse_shared_stream(given, &facts, end)
                                            : report_unopened(given, errno);
}

int check_option_names(const cli_arguments *arguments)
{
    const cli_given_option *end = arguments->options + arguments->option_count;

    if (has_two_passphrases(arguments, TO_OPEN) || has_two_passphrases(arguments, TO_SEAL)) {
        return cli_usage_error("a file can have only one passphrase");
    }
    int status = require_open(cli_value(arguments, OPTION_OUTPUT, "-"));
    for (const cli_given_option *at = arguments->options; status == CLI_OK && at < end; at++) {
        status = option_names_input(at) ? check_credential(at, end) : CLI_OK;
    }
    return status;
}

static int check_input(const cli_arguments *arguments, const char *name)
{
    struct stat data;
    const int error = input_stat(name, &data) ? 0 : errno;

    for (size_t i = 0; i < arguments->option_count; i++) {
        const cli_given_option *given = &arguments->options[i];
        struct stat facts;

        /* In `-p WORD`, WORD is the input, but may have been meant as the passphrase. */
        if (error != 0 && is_prompt(given) && given->next_word == name) {
            return cli_error("%s--%s takes no value, so the next word is the input: %s (it is not "
                             "shown, in case it is the passphrase)",
                             given->option->letter != 0 ? "-p or " : "", given->option->name,
                             strerror(error));
        }
        /* A credential read from there would eat the start of the data, or be made of it. */
        if (error == 0 && option_names_input(given) && input_stat(given->value, &facts) &&
            same_file(&facts, &data) &&
            (is_passphrase_file(given) || strcmp(name, "-") == 0 || !is_stored(&facts))) {
            return cli_file_error(input_display_name(name),
                                  "the same file cannot hold both the data and --%s",
                                  given->option->name);
        }
    }
    return CLI_OK;
}

int check_names(const cli_arguments *arguments)
{
    int status = check_option_names(arguments);

    for (size_t i = 0; status == CLI_OK && i < arguments->operand_count; i++) {
        const char *name = arguments->operands[i];
        status = require_open(name) == CLI_OK ? check_input(arguments, name) : CLI_FAILURE;
    }
    return status == CLI_OK && arguments->operand_count == 0 ? check_input(arguments, "-") : status;
}
