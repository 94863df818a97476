/* The files that a command line names, judged before any is opened: an open takes the lowest free
 * descriptor, and /dev/fd/3 would then mean that file. Those that return an int give an exit
 * status. */
#ifndef AGLAR_CLI_CRYPT_CREDENTIALS_NAMES_H
#define AGLAR_CLI_CRYPT_CREDENTIALS_NAMES_H

#include "cli/args/command.h"

typedef enum credential_role { TO_OPEN, TO_SEAL } credential_role;

bool has_role(const cli_given_option *given, credential_role role);

/* For a command that reads its operands, or else stdin. */
int check_names(const cli_arguments *arguments);

/* For one that reads only what its options name. */
int check_option_names(const cli_arguments *arguments);

/* Refuses a second use of this option, whose first would be passed over. */
int require_once(const cli_arguments *arguments, const cli_given_option *given);

/* Whether the value of -r is a recipient itself, and so never the name of a file. */
bool is_recipient_text(const char *value);

/* Says why an option's file did not open, without showing a secret given in its place. */
int report_unopened(const cli_given_option *given, int error);

#endif
