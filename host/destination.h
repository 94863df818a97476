/* A place that is open for writing: a file that appears on success, or else a device, a descriptor
 * or a callback that gets the bytes as they come. The last three calls leave the cause of a failure
 * in `failure`. */
#ifndef AGLAR_HOST_DESTINATION_H
#define AGLAR_HOST_DESTINATION_H

#include "host/error.h"
#include "host/os/staged.h"

typedef struct aglar_destination_rules {
    bool is_private; /* a file at a path is for its owner alone */
    bool may_replace;
    const aglar_os_status *original; /* if not NULL, the path must lead to this to the end */
} aglar_destination_rules;

typedef struct aglar_destination {
    aglar_os_file file; /* AGLAR_OS_NO_FILE for callbacks */
    aglar_file_error failure;

    /* Private. */
    aglar_destination_rules rules;
    aglar_file_callbacks callbacks;
    aglar_os_staged *staged;
    bool replaces;
} aglar_destination;

/* Close it whatever the result. That drops a file which was not committed. */
int aglar_destination_open(aglar_destination *to, aglar_file_place place,
                           aglar_destination_rules rules, aglar_file_error *error);
void aglar_destination_close(aglar_destination *to);

/* As an aglar_sink's. */
bool aglar_destination_write(void *destination, const uint8_t *data, size_t len);

/* After the last write: brings out every error but those of naming the file. A commit does too. */
bool aglar_destination_sync(aglar_destination *to);
bool aglar_destination_commit(aglar_destination *to);

#endif
