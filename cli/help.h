/* --help, from the command tables. */
#ifndef AGLAR_CLI_HELP_H
#define AGLAR_CLI_HELP_H

#include "cli/command.h"

#include <stdio.h>

/* What --help and the man page say of the program as a whole. It has no options and never runs. */
extern const cli_command cli_overview;

/* Lists the commands whose names begin with `group`: "" for all, or "kat". */
void cli_print_overview(FILE *out, const char *group);

void cli_print_command_help(FILE *out, const cli_command *command);

void cli_print_version(void);

#endif
