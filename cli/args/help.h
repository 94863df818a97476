/* --help, from the command tables. */
#ifndef AGLAR_CLI_ARGS_HELP_H
#define AGLAR_CLI_ARGS_HELP_H

#include "cli/args/command.h"

/* Lists the commands whose names begin with `group`: "" for all, or "kat". */
void cli_print_overview(const cli_command *overview, const cli_command *(*command_at)(size_t),
                        const char *group);

void cli_print_command_help(const cli_command *command);

void cli_print_version(void);

#endif
