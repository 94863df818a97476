/* The regular files below a folder, in the byte order of their paths. Symbolic links and special
 * files are passed over. Memory follows the names of one folder and its parents. */
#ifndef AGLAR_HOST_HASH_WALK_H
#define AGLAR_HOST_HASH_WALK_H

#include "host/os/status.h"

/* Zeroed at first. It holds no descriptor between calls. */
typedef struct walker {
    const char *top;
    char *path;
    struct walk_name **waiting; /* a stack */
    size_t count;
    size_t capacity;
} walker;

/* Begins a walk, once the one before has ended. False if there is no memory. */
bool walk_begin(walker *walk, const char *top);

/* The next path, valid until the next call; NULL at the end. It is a file with its `status`, unless
 * `error` is an errno value. */
const char *walk_next(walker *walk, aglar_os_status *status, int *error);

void walk_free(walker *walk);

#endif
