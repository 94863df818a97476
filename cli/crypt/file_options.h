/* The command line's options, as the file library takes them. */
#ifndef AGLAR_CLI_CRYPT_FILE_OPTIONS_H
#define AGLAR_CLI_CRYPT_FILE_OPTIONS_H

#include "cli/crypt/options.h"

#include <aglar/file.h>

/* The context, the back end, the threads and the progress bar. After the work, take the bar away
 * with cli_progress_finish. */
aglar_file_options file_options_from(const cli_arguments *arguments);

/* For a new file: takes --work. Unless `ways` is NULL, something must be named to open the file,
 * and it lists the options that do so. Returns an exit status. */
int take_sealing_options(aglar_file_options *options, const cli_arguments *arguments,
                         const char *ways);

#endif
