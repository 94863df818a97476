/* The keys, recipients and passphrase that a command line names. Each int is an exit status.
 * Call check_names before any file is opened. */
#ifndef AGLAR_CLI_CRYPT_CREDENTIALS_H
#define AGLAR_CLI_CRYPT_CREDENTIALS_H

#include "cli/crypt/input_output.h"
#include "cli/crypt/passphrase.h"

enum { KEY_SIZE = AGLAR_STREAM_KEY_SIZE };

/* Start from zeros, and end with credentials_forget. */
typedef struct credentials {
    aglar_file_keys keys;
    bool has_passphrase; /* from a file, or else to be asked for */
    aglar_os_terminal prompt;
    /* To open files: it is asked for once, however many need it. */
    bool has_asked;
    aglar_secret typed;
} credentials;

/* Reads the files, and asks only for the passphrases of key files. */
int credentials_load(credentials *out, const cli_arguments *arguments, credential_role role);
void credentials_forget(credentials *known);

/* Asks for the new passphrase, if one is wanted and not yet known. */
int credentials_ask_new(credentials *readers, const char *instead);

/* After input_read_header. It asks for the passphrase if need be. */
int credentials_unlock(credentials *given, const crypt_input *input,
                       const cli_arguments *arguments);

/* The same, but it fails only if the asking does, and leaves the outcome in *error. */
int credentials_try(credentials *given, const crypt_input *input, const cli_arguments *arguments,
                    aglar_file_error *error);

/* Adds the keys in the file that one option names. */
int load_key_file(aglar_key_list *list, const cli_given_option *given,
                  const cli_arguments *arguments, aglar_key_use use);

/* The same, for a command's only key. */
int load_one_key(aglar_key *key, const cli_given_option *given, const cli_arguments *arguments,
                 aglar_key_use use);

/* The key of a bare cipher, from the file that OPTION_OPEN_KEY names. */
int load_hex_key(uint8_t *key, size_t size, const cli_arguments *arguments);

/* The one symmetric key that OPTION_OPEN_KEY names, for a command that reads its operands or else
 * stdin. It calls check_names itself. */
int load_secret_key(uint8_t key[KEY_SIZE], const cli_arguments *arguments);

#endif
