/* The files that a command line names, judged before any is opened: an open takes the lowest free
 * descriptor, and /dev/fd/3 would then mean that file. Each int is an exit status. */
#ifndef AGLAR_CLI_CRYPT_FILE_NAMES_H
#define AGLAR_CLI_CRYPT_FILE_NAMES_H

#include "cli/crypt/options.h"
#include "host/os/status.h"

/* For a command that reads its operands, or else stdin. */
int check_names(const cli_arguments *arguments);

/* For one that reads only what its options name. */
int check_option_names(const cli_arguments *arguments);

/* Refuses an output that is this input, or a file that an option names. `redirected` says that the
 * shell has opened it. */
int check_output_against(const aglar_os_status *output, const aglar_os_status *input,
                         const char *input_name, bool redirected);
int check_output_against_options(const aglar_os_status *output, const cli_arguments *arguments,
                                 bool redirected);

/* Whether the value of -r is a recipient itself, and so never the name of a file. */
bool is_recipient_text(const char *value);

/* Opens the file that an option names, or says why not, without showing a secret that was given in
 * its place. Close it with aglar_os_close_argument. */
int open_option_file(aglar_os_file *file, const cli_given_option *given);

#endif
