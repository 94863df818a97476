/* The files that a command line names, judged before any is opened: an open takes the lowest free
 * descriptor, and /dev/fd/3 would then mean that file. */
#ifndef AGLAR_CLI_CRYPT_CREDENTIALS_NAMES_H
#define AGLAR_CLI_CRYPT_CREDENTIALS_NAMES_H

#include "cli/args/command.h"

/* Returns an exit status. */
int check_names(const cli_arguments *arguments);

#endif
