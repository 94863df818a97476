#include "cli/crypt/credentials/names.h"

#include "cli/console/report.h"
#include "cli/crypt/credentials/credentials.h"
#include "cli/crypt/options.h"
#include "cli/os/io.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static int require_open(const char *name)
{
    const int fd = cli_descriptor_named(name, -1);

    return fd < 0 || fcntl(fd, F_GETFD) >= 0
               ? CLI_OK
               : cli_file_error(name, "descriptor %d is not open", fd);
}

static bool is_descriptor(const cli_given_option *given)
{
    return cli_descriptor_named(given->value, STDIN_FILENO) >= 0;
}

/* The second would get the first one's line again, or nothing. A terminal can be asked twice. */
static int refuse_shared_stream(const cli_given_option *given, const cli_given_option *end)
{
    struct stat ours;
    struct stat theirs;

    if (!input_stat(given->value, &ours) || S_ISCHR(ours.st_mode) ||
        (!S_ISFIFO(ours.st_mode) && !is_descriptor(given))) {
        return CLI_OK;
    }
    for (const cli_given_option *other = given + 1; other < end; other++) {
        if (option_names_input(other) && input_stat(other->value, &theirs) &&
            same_file(&ours, &theirs) && (!is_stored(&ours) || is_descriptor(other))) {
            return cli_usage_error("--%s and --%s name the same stream; give each its own",
                                   given->option->name, other->option->name);
        }
    }
    return CLI_OK;
}

static int check_credential(const cli_given_option *given, const cli_given_option *end)
{
    if (require_open(given->value) != CLI_OK || credential_must_exist(given) != CLI_OK) {
        return CLI_FAILURE;
    }
    return refuse_shared_stream(given, end);
}

/* In `-p WORD`, WORD is the input, but may have been meant as the passphrase. */
static int check_input(const cli_arguments *arguments, const char *name)
{
    struct stat facts;

    if (require_open(name) != CLI_OK) {
        return CLI_FAILURE;
    }
    for (size_t i = 0; i < arguments->option_count; i++) {
        const cli_given_option *given = &arguments->options[i];
        const int id = given->option->id;

        if ((id == OPTION_OPEN_PROMPT || id == OPTION_SEAL_PROMPT) && given->next_word == name &&
            !input_stat(name, &facts)) {
            return cli_error("%s--%s takes no value, so the next word is the input: %s (it is not "
                             "shown, in case it is the passphrase)",
                             given->option->letter != 0 ? "-p or " : "", given->option->name,
                             strerror(errno));
        }
    }
    return CLI_OK;
}

int check_names(const cli_arguments *arguments)
{
    const cli_given_option *end = arguments->options + arguments->option_count;
    int status = require_open(cli_value(arguments, OPTION_OUTPUT, "-"));

    for (const cli_given_option *at = arguments->options; status == CLI_OK && at < end; at++) {
        status = option_names_input(at) ? check_credential(at, end) : CLI_OK;
    }
    return status == CLI_OK && arguments->operand_count > 0
               ? check_input(arguments, arguments->operands[0])
               : status;
}
