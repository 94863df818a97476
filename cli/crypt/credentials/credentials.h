/* The keys, recipients and passphrase that a command line names. These return an exit status.
 * Call check_names before any file is opened. */
#ifndef AGLAR_CLI_CRYPT_CREDENTIALS_CREDENTIALS_H
#define AGLAR_CLI_CRYPT_CREDENTIALS_CREDENTIALS_H

#include "cli/crypt/credentials/key_source.h"
#include "cli/crypt/credentials/names.h"
#include "cli/crypt/header/header.h"
#include "cli/crypt/options.h"

/* Reads the files into `out`, which starts as zeros, and asks only for the passphrases of key
 * files. Call credentials_forget whatever the result. */
int credentials_load(credentials *out, const cli_arguments *arguments, credential_role role);
void credentials_forget(credentials *known);

/* Adds the keys in the file that one option names. */
int load_key_file(key_list *list, const cli_given_option *given, const cli_arguments *arguments,
                  key_use use);

/* The same, for a command's only key. */
int load_one_key(aglar_key *key, const cli_given_option *given, const cli_arguments *arguments,
                 key_use use);

/* The one symmetric key that OPTION_OPEN_KEY names, for a command that reads its operands or else
 * stdin. It calls check_names itself. */
int load_secret_key(uint8_t key[KEY_SIZE], const cli_arguments *arguments);

#endif
