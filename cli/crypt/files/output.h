/* Where a command's result goes: stdout, a device or FIFO, or a file that appears on success.
 * These return an exit status. */
#ifndef AGLAR_CLI_CRYPT_FILES_OUTPUT_H
#define AGLAR_CLI_CRYPT_FILES_OUTPUT_H

#include "cli/args/command.h"
#include "cli/crypt/files/input.h"
#include "cli/crypt/files/staged_file.h"

#include <stdint.h>

typedef enum output_content {
    OUTPUT_SECRET,     /* mode 0600 */
    OUTPUT_PUBLIC,     /* the usual mode, or that of the file that it replaces */
    OUTPUT_CIPHERTEXT, /* the same, and never to a terminal */
} output_content;

typedef struct crypt_output {
    int fd;
    const char *name; /* for messages */
    bool staged;      /* otherwise bytes go out as they are written */
    bool replaces;
    const struct stat *original; /* if not NULL, the target must still be exactly this */
    uint64_t unflushed;
    staged_file file;
} crypt_output;

/* Follows -o and -f, and refuses to write over `input` (may be NULL) or a file of credentials.
 * On success, end with output_finish. */
int output_open(crypt_output *output, const cli_arguments *arguments, const crypt_input *input,
                output_content content);

/* The same, to take the place of the input itself. */
int output_open_over(crypt_output *output, const cli_arguments *arguments,
                     const crypt_input *input);

/* One thread at a time. */
int output_write(crypt_output *output, const void *data, size_t len);

/* Keeps the output if `status` is CLI_OK, and otherwise drops what can be dropped. */
int output_finish(crypt_output *output, int status);

#endif
