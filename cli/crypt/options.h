/* The options of the commands that take keys. */
#ifndef AGLAR_CLI_CRYPT_OPTIONS_H
#define AGLAR_CLI_CRYPT_OPTIONS_H

#include "cli/args/command.h"

enum {
    /* What opens the input. These start high, so that any command can take them beside its own. */
    OPTION_OPEN_KEY = 1000,
    OPTION_OPEN_PROMPT,
    OPTION_OPEN_PASSPHRASE_FILE,
    /* What is to open the output. */
    OPTION_SEAL_KEY,
    OPTION_SEAL_RECIPIENT,
    OPTION_SEAL_PROMPT,
    OPTION_SEAL_PASSPHRASE_FILE,
    /* Other files that are read. */
    OPTION_KEY_PASSPHRASE_FILE,
    OPTION_FROM,
    OPTION_RECIPIENT_OF,

    OPTION_CIPHER,
    OPTION_WORK,
    OPTION_CONTEXT,
    OPTION_OUTPUT,
    OPTION_FORCE
};

typedef enum credential_role { TO_OPEN, TO_SEAL } credential_role;

static inline bool has_role(const cli_given_option *given, credential_role role)
{
    const int id = given->option->id;

    return role == TO_OPEN ? id >= OPTION_OPEN_KEY && id <= OPTION_OPEN_PASSPHRASE_FILE
                           : id >= OPTION_SEAL_KEY && id <= OPTION_SEAL_PASSPHRASE_FILE;
}

/* Whether the option's value may name a file that is read. */
static inline bool option_names_input(const cli_given_option *given)
{
    return given->value != NULL && given->option->id >= OPTION_OPEN_KEY &&
           given->option->id <= OPTION_RECIPIENT_OF;
}

/* Table entries that several commands share. */
/* clang-format off */
#define KEY_PASSPHRASE_OPTION                                                                      \
    {OPTION_KEY_PASSPHRASE_FILE, 0, "key-passphrase-file", "FILE",                                 \
     "take the passphrase of a protected key file from this file's first line", CLI_FILE, NULL}

#define OPEN_OPTIONS                                                                               \
    {OPTION_OPEN_KEY, 'k', "key", "KEYFILE", "try the keys and identities in this file",           \
     CLI_FILE, NULL},                                                                              \
    KEY_PASSPHRASE_OPTION,                                                                         \
    {OPTION_OPEN_PROMPT, 'p', "passphrase", NULL,                                                  \
     "ask for the passphrase if no key fits (the default without -k)", CLI_TEXT, NULL},            \
    {OPTION_OPEN_PASSPHRASE_FILE, 0, "passphrase-file", "FILE",                                    \
     "take the passphrase from this file's first line", CLI_FILE, NULL},                           \
    {OPTION_CONTEXT, 0, "context", "TEXT", "the text that was given to encrypt --context",         \
     CLI_TEXT, NULL}

#define OUTPUT_OPTIONS                                                                             \
    {OPTION_OUTPUT, 'o', "output", "OUT", "write to OUT, which appears only on success",           \
     CLI_FILE, NULL},                                                                              \
    {OPTION_FORCE, 'f', "force", NULL, "let -o replace a file", CLI_TEXT, NULL}

#define WORK_OPTION                                                                                \
    {OPTION_WORK, 0, "work", "N",                                                                  \
     "make a passphrase cost 2^N KiB of memory to try: 1 to 22, by default 18 (256 MiB)",          \
     CLI_TEXT, NULL}
/* clang-format on */

#endif
