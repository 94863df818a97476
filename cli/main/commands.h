/* The program as a whole, for main and for the writer of the manual. */
#ifndef AGLAR_CLI_MAIN_COMMANDS_H
#define AGLAR_CLI_MAIN_COMMANDS_H

#include "cli/args/command.h"

/* What --help and the man page say of it. It has no options and never runs. */
extern const cli_command cli_overview;

/* Every command, counting from 0; NULL past the last. */
const cli_command *cli_command_at(size_t index);

#endif
