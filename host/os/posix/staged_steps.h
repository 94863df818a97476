/* What staged.c shares with replace.c, which locks the target, and with signals.c. */
#ifndef AGLAR_HOST_OS_POSIX_STAGED_STEPS_H
#define AGLAR_HOST_OS_POSIX_STAGED_STEPS_H

#include "host/os/staged.h"

#include <limits.h>
#include <sys/types.h>

struct aglar_os_staged {
    int fd;
    pid_t owner;
    mode_t mode;
    bool replaces;
    bool is_private;
    bool is_synced;
    size_t unflushed;
    char target[PATH_MAX];
    char folder[PATH_MAX];    /* ends in a slash */
    char temporary[PATH_MAX]; /* empty while the file has no name */
};

/* Both are for a file with a temporary name. The first fails with EEXIST if the target exists. */
bool aglar_os_staged_publish(aglar_os_staged *staged);
bool aglar_os_staged_rename(aglar_os_staged *staged);

aglar_os_commit aglar_os_staged_replace(aglar_os_staged *staged, const aglar_os_status *original);

/* open, carried on through EINTR; and close, leaving errno alone. */
int aglar_os_posix_open(const char *path, int flags, mode_t mode);
void aglar_os_posix_close_quietly(int fd);

/* How a program with signal handlers follows the steps. The library itself has none. */
typedef struct aglar_os_staged_watcher {
    void (*hold)(void);                   /* before steps that a signal must not part */
    void (*named)(const char *temporary); /* after such steps; "" for no name, NULL for no file */
    void (*closed)(void);
} aglar_os_staged_watcher;

void aglar_os_staged_watch(const aglar_os_staged_watcher *watcher);

#endif
