/* The process and the machine. */
#ifndef AGLAR_CLI_OS_PROCESS_H
#define AGLAR_CLI_OS_PROCESS_H

#include <stdbool.h>

/* For main, first of all. Afterwards descriptors 0 to 2 are taken (one that was closed fails with
 * EBADF), a write past the file-size limit fails with EFBIG, and SIGPIPE ends the process. */
bool cli_prepare_process(void);

/* How many CPUs this process may run on. */
unsigned cli_cpu_count(void);

/* A monotonic clock. */
double cli_seconds(void);

#endif
