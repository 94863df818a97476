/* The bytes of the key file that an option names. These return an exit status. */
#ifndef AGLAR_CLI_CRYPT_CREDENTIALS_KEY_SOURCE_H
#define AGLAR_CLI_CRYPT_CREDENTIALS_KEY_SOURCE_H

#include "cli/args/command.h"
#include "cli/crypt/keys/passphrase.h"

#include <stdint.h>

typedef struct key_source {
    const char *name; /* for messages */
    uint8_t *bytes;
    size_t len;
} key_source;

/* Decrypts a file that a passphrase protects. Call key_source_close whatever the result. */
int key_source_read(key_source *source, const cli_given_option *given,
                    const cli_arguments *arguments);
void key_source_close(key_source *source);

/* A key file's passphrase is kept for the next one, until this. */
void key_passphrase_forget(void);

int load_passphrase_file(passphrase *out, const cli_given_option *given, bool is_new);

#endif
