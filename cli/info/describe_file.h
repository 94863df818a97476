/* aglar info FILE */
#ifndef AGLAR_CLI_INFO_DESCRIBE_FILE_H
#define AGLAR_CLI_INFO_DESCRIBE_FILE_H

#include <stdbool.h>

/* Prints the header of the named file ("-" is stdin), and returns the exit status. */
int info_describe_file(const char *name, bool json);

#endif
