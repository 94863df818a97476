/* The file or stream that is encrypted or decrypted. */
#ifndef AGLAR_CLI_CRYPT_INPUT_H
#define AGLAR_CLI_CRYPT_INPUT_H

#include <stdbool.h>
#include <sys/stat.h>

typedef struct crypt_input {
    int fd;
    const char *name; /* for messages */
    struct stat facts;
} crypt_input;

/* `name` is "-" for stdin. Returns an exit status; on success, call input_close. */
int input_open(crypt_input *input, const char *name);
void input_close(const crypt_input *input);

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
