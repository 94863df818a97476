/* Steps that more than one command takes. Those that return an int give an exit status. */
#ifndef AGLAR_CLI_CRYPT_COMMANDS_SHARED_H
#define AGLAR_CLI_CRYPT_COMMANDS_SHARED_H

#include "cli/crypt/chunks/pipeline.h"
#include "cli/crypt/header/header.h"

/* From the start of the header to the end of the range. Wipes `given` if no file follows. */
int decrypt_file(crypt_input *input, crypt_output *output, credentials *given, byte_range range,
                 const cli_arguments *arguments);

/* Prints the line for one file of many, and returns whether it failed. */
bool print_verdict(const char *name, int status);

/* After the last of them. */
int sum_up(size_t failures, size_t count);

#endif
