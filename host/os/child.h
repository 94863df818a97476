/* Running a program, and reading what it prints. For the command only. */
#ifndef AGLAR_HOST_OS_CHILD_H
#define AGLAR_HOST_OS_CHILD_H

#include "host/os/io.h"

typedef struct aglar_os_child {
    aglar_os_file output;
    int64_t id;
} aglar_os_child;

/* `words` ends with NULL, and the first is looked up in PATH. It shares our stdin and stderr. */
bool aglar_os_child_start(aglar_os_child *child, const char *const *words);

typedef struct aglar_os_ending {
    bool by_signal;
    int number; /* of the signal, or else the exit status */
} aglar_os_ending;

/* Call one of these: the first once the output has ended, or the second to give up on it. */
bool aglar_os_child_wait(aglar_os_child *child, aglar_os_ending *ending);
void aglar_os_child_stop(aglar_os_child *child);

#endif
