/* Getting a passphrase. These return an exit status. */
#ifndef AGLAR_CLI_CRYPT_KEYS_PASSPHRASE_H
#define AGLAR_CLI_CRYPT_KEYS_PASSPHRASE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct passphrase {
    char *bytes; /* NULL until it is known */
    size_t len;
    bool asked;        /* so that it is asked for once, however many files need it */
    char terminal[64]; /* where to ask; empty for the controlling terminal */
} passphrase;

/* The first line of an open file. If that is a terminal, it is left for passphrase_ask. */
int passphrase_read(passphrase *out, int fd, const char *name, bool is_new);

/* On the terminal, whatever stdin is. With no `prompt` it is a new one, and is asked for twice.
 * `instead` is the option to suggest. */
int passphrase_ask(passphrase *out, const char *prompt, const char *instead);

void passphrase_forget(passphrase *known);

#endif
