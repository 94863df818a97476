/* The file or stream that is encrypted or decrypted. */
#ifndef AGLAR_CLI_CRYPT_FILES_INPUT_H
#define AGLAR_CLI_CRYPT_FILES_INPUT_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/types.h>

typedef struct crypt_input {
    int fd;
    const char *name; /* for messages */
    struct stat facts;
    struct armor_reader *armor; /* if not NULL, the descriptor holds text: do not seek or poll it */
} crypt_input;

/* `name` is "-" for stdin. Returns an exit status; on success, call input_close. */
int input_open(crypt_input *input, const char *name);
void input_close(const crypt_input *input);

/* As cli_read_some. */
ssize_t input_read(crypt_input *input, uint8_t *out, size_t len);

/* Prints why a read failed with this errno value, and returns CLI_FAILURE. */
int input_error(const crypt_input *input, int error);

/* "-" is stdin in these too. */
const char *input_display_name(const char *name);
bool input_stat(const char *name, struct stat *facts);

/* A file or a disk: it can seek, and a read never waits for a writer. */
static inline bool is_stored(const struct stat *facts)
{
    return S_ISREG(facts->st_mode) || S_ISBLK(facts->st_mode);
}

/* Asks for a pipe buffer that holds a batch of chunks, where the system allows. */
void widen_pipe(int fd);

#endif
