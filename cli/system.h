/* The process and the machine. */
#ifndef AGLAR_CLI_SYSTEM_H
#define AGLAR_CLI_SYSTEM_H

#include <stdbool.h>

/* For main, first of all. Afterwards descriptors 0 to 2 are taken (one that was closed fails with
 * EBADF), a write past the file-size limit fails with EFBIG, and SIGPIPE ends the process. */
bool cli_prepare_process(void);

/* For main, last of all: closes stdout, and turns a failure of any write to it into a message and
 * CLI_FAILURE. So commands need not check printf, save to stop early on ferror(stdout). */
int cli_finish_process(int status);

/* How many CPUs this process may run on. */
unsigned cli_cpu_count(void);

/* A monotonic clock. */
double cli_seconds(void);

#endif
