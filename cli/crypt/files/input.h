/* The file or stream that is encrypted or decrypted. */
#ifndef AGLAR_CLI_CRYPT_FILES_INPUT_H
#define AGLAR_CLI_CRYPT_FILES_INPUT_H

#include "cli/args/command.h"
#include "cli/crypt/files/armor.h"

#include <sys/stat.h>

/* What any header has, so a reader that takes so much leaves no chunk half read. */
enum { PREAMBLE_SIZE = 44 };

/* It points into itself, so do not move it. */
typedef struct crypt_input {
    int fd;           /* -1 for bytes in memory */
    const char *name; /* for messages */
    struct stat facts;
    armor_reader *armor;    /* if not NULL, the descriptor holds text: do not seek or poll it */
    const uint8_t *pending; /* comes before what the descriptor holds */
    size_t pending_len;
    uint8_t start[PREAMBLE_SIZE];
} crypt_input;

/* `name` is "-" for stdin. Returns an exit status; on success, call input_close. */
int input_open(crypt_input *input, const char *name);
void input_close(const crypt_input *input);

/* The operand of a command that takes one at most. */
static inline const char *input_operand(const cli_arguments *arguments)
{
    return arguments->operand_count > 0 ? arguments->operands[0] : "-";
}

/* For what should be an encrypted file, before any read: armor is decoded from here on.
 * Returns an exit status. */
int input_detect_armor(crypt_input *input);

/* As aglar_os_read_some and aglar_os_read_full. */
ssize_t input_read(crypt_input *input, uint8_t *out, size_t len);
ssize_t input_read_full(crypt_input *input, uint8_t *out, size_t len);

/* Prints why a read failed with this errno value, and returns CLI_FAILURE. */
int input_error(const crypt_input *input, int error);

/* Whether these bytes start with the magic number of an encrypted file. */
bool has_magic(const void *data, size_t len);

/* "-" is stdin in these too. */
const char *input_display_name(const char *name);
bool input_stat(const char *name, struct stat *facts);

/* A file or a disk: it can seek, and a read never waits for a writer. */
static inline bool is_stored(const struct stat *facts)
{
    return S_ISREG(facts->st_mode) || S_ISBLK(facts->st_mode);
}

static inline bool same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

#endif
