/* The keys, recipients and passphrase that a command line names. These return an exit status. */
#ifndef AGLAR_CLI_CRYPT_CREDENTIALS_CREDENTIALS_H
#define AGLAR_CLI_CRYPT_CREDENTIALS_CREDENTIALS_H

#include "cli/args/command.h"
#include "cli/crypt/files/input.h"
#include "cli/crypt/keys/key_file.h"
#include "cli/crypt/keys/passphrase.h"

typedef enum credential_role { TO_OPEN, TO_SEAL } credential_role;

typedef struct credentials {
    key_list list;
    bool has_passphrase; /* from a file, or else to be asked for */
    passphrase passphrase;
} credentials;

/* What can be judged without opening a file. */
int credentials_check_usage(const cli_arguments *arguments, credential_role role);

/* Refuses an option whose file is missing, without opening it. */
int credential_must_exist(const cli_given_option *given);

/* Reads the files, and asks nothing yet. Call credentials_forget whatever the result. */
int credentials_load(credentials *out, const cli_arguments *arguments, credential_role role,
                     const crypt_input *input);

void credentials_forget(credentials *known);

/* Adds the keys in the file that one option names. */
int load_key_file(key_list *list, const cli_given_option *given, key_use use);

#endif
