/* Files as a command line names them: "-" is stdin, and a name such as /dev/fd/3 is a descriptor
 * that the parent handed down. It is no part of aglar-file. */
#ifndef AGLAR_HOST_OS_ARGUMENT_H
#define AGLAR_HOST_OS_ARGUMENT_H

#include "host/os/status.h"

bool aglar_os_argument_status(const char *name, aglar_os_status *status);

/* To read. A folder fails with EISDIR. */
aglar_os_file aglar_os_open_argument(const char *name);

/* The same for what is known to be neither a folder nor "-": one system call less. */
aglar_os_file aglar_os_open_named(const char *name);

/* Leaves stdin open. */
void aglar_os_close_argument(aglar_os_file file);

#endif
