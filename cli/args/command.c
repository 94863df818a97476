/* The options that commands share, and the values that they were given. */
#include "cli/args/command.h"

#include "cli/console/report.h"
#include "cli/text/number.h"

#include <inttypes.h>
#include <string.h>

const cli_option *cli_option_at(const cli_command *command, size_t index)
{
    static const cli_option shared[] = {
        {CLI_OPTION_THREADS, 'j', "threads", "N",
         "use at most N threads (default: one for each CPU)", CLI_TEXT, NULL},
        {CLI_OPTION_NO_PROGRESS, 0, "no-progress", NULL, "show no progress bar", CLI_TEXT, NULL},
        {CLI_OPTION_BACKEND, 0, "backend", "NAME",
         "use this back end alone; 'aglar info' lists them", CLI_BACKEND, NULL},
        {CLI_OPTION_HELP, 'h', "help", NULL, "show this help", CLI_TEXT, NULL},
    };

    for (const cli_option *own = command->options; own != NULL && own->id != 0; own++) {
        if (index-- == 0) {
            return own;
        }
    }
    index += command->threaded ? 0 : 2;
    return index < sizeof shared / sizeof shared[0] ? &shared[index] : NULL;
}

bool cli_may_repeat(const cli_command *command, const cli_option *option)
{
    for (size_t i = 0; i < sizeof command->repeatable / sizeof command->repeatable[0]; i++) {
        if (command->repeatable[i] == option->id) {
            return true;
        }
    }
    return option->value == NULL;
}

const cli_given_option *cli_given(const cli_arguments *arguments, int id)
{
    for (size_t i = arguments->option_count; i-- > 0;) {
        if (arguments->options[i].option->id == id) {
            return &arguments->options[i];
        }
    }
    return NULL;
}

const char *cli_value(const cli_arguments *arguments, int id, const char *otherwise)
{
    const cli_given_option *given = cli_given(arguments, id);

    return given != NULL ? given->value : otherwise;
}

static bool refuse_value(const cli_option *option, const char *what, uint64_t min, uint64_t max)
{
    cli_usage_error("--%s takes %s from %" PRIu64 " to %" PRIu64, option->name, what, min, max);
    return false;
}

bool cli_option_number(const cli_given_option *given, uint64_t min, uint64_t max, uint64_t *out)
{
    const bool parsed = cli_parse_number(given->value, strlen(given->value), out);

    return (parsed && *out >= min && *out <= max) ||
           refuse_value(given->option, "a whole number", min, max);
}

bool cli_option_size(const cli_given_option *given, uint64_t min, uint64_t max, uint64_t *out)
{
    const bool parsed = cli_parse_size(given->value, strlen(given->value), out);

    return (parsed && *out >= min && *out <= max) ||
           refuse_value(given->option, "a number of bytes (K, M, G or T may follow)", min, max);
}
