/* aglar info FILE */
#ifndef AGLAR_CLI_CRYPT_DESCRIBE_H
#define AGLAR_CLI_CRYPT_DESCRIBE_H

#include <stdbool.h>

/* Prints the header of the named file ("-" is stdin), and returns the exit status. */
int crypt_describe_file(const char *name, bool json);

#endif
