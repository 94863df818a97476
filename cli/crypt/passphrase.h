/* Getting a passphrase from a file or from a person. Each int is an exit status. */
#ifndef AGLAR_CLI_CRYPT_PASSPHRASE_H
#define AGLAR_CLI_CRYPT_PASSPHRASE_H

#include "cli/args/command.h"
#include "host/keys.h"
#include "host/os/terminal.h"

/* Says so if this build has no passphrases, before anyone has typed one. */
int require_passphrases(void);

/* From the file that an option names. If that is a terminal, it is noted for passphrase_ask. */
int passphrase_load(aglar_secret *out, aglar_os_terminal *terminal, const cli_given_option *given,
                    bool is_new);

/* With no `prompt` it is a new one, and is asked for twice. `instead` is the option to suggest. */
int passphrase_ask(aglar_secret *out, const aglar_os_terminal *terminal, const char *prompt,
                   const char *instead);

#endif
