/* Where a command's result goes: stdout, a device or FIFO, or a file that appears on success.
 * These return an exit status. */
#ifndef AGLAR_CLI_CRYPT_FILES_OUTPUT_H
#define AGLAR_CLI_CRYPT_FILES_OUTPUT_H

#include "cli/args/command.h"
#include "cli/crypt/files/input.h"
#include "cli/crypt/files/screen.h"
#include "cli/crypt/files/staged_file.h"

/* What the output holds. Without SECRET it has the usual mode, or that of the file that it
 * replaces. Without BINARY a terminal takes it as long as it is text, or `-o -` is given. */
enum {
    OUTPUT_PUBLIC = 0,
    OUTPUT_SECRET = 1, /* mode 0600 */
    OUTPUT_BINARY = 2, /* never to a terminal */
};

typedef struct crypt_output {
    int fd;           /* -1 drops all that is written */
    const char *name; /* for messages */
    bool secret;
    bool staged; /* otherwise bytes go out as they are written */
    bool synced;
    bool replaces;
    const struct stat *original; /* if not NULL, the target must still be exactly this */
    uint64_t unflushed;
    armor_writer *armor;
    bool text_only;
    partial_character partial; /* held back while text_only */
    staged_file file;
} crypt_output;

/* Follows -o and -f, and refuses to write over `input` (may be NULL) or a file of credentials.
 * On success, end with output_finish. */
int output_open(crypt_output *output, const cli_arguments *arguments, const crypt_input *input,
                unsigned content);

/* The same, to take the place of the input itself. */
int output_open_over(crypt_output *output, const cli_arguments *arguments,
                     const crypt_input *input);

/* All that is written from now on becomes armor. */
int output_armor(crypt_output *output);

/* One thread at a time. */
int output_write(crypt_output *output, const void *data, size_t len);

/* The same as a line of hex. */
int output_write_hex(crypt_output *output, const void *data, size_t len);

/* After the last write: brings out every error but those of naming the file. */
int output_sync(crypt_output *output);

/* Keeps the output if `status` is CLI_OK, and otherwise drops what can be dropped. */
int output_finish(crypt_output *output, int status);

#endif
