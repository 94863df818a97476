/* A place that is open for reading. A call that returns false has put the cause in `failure`. */
#ifndef AGLAR_HOST_ORIGIN_H
#define AGLAR_HOST_ORIGIN_H

#include "host/error.h"
#include "host/os/status.h"
#include "lib/files/input.h"

typedef struct aglar_origin {
    aglar_os_file file; /* AGLAR_OS_NO_FILE for callbacks */
    aglar_file_callbacks callbacks;
    aglar_os_status status; /* of the file, when it was opened */
    bool can_seek;          /* and a read never waits for a writer */
    aglar_file_error failure;

    /* Set this for plaintext. Nothing else would show that a part of it has been lost. */
    bool must_not_shrink;

    /* Private. */
    bool owns_file;
    uint64_t start;
    uint64_t largest_size;
} aglar_origin;

/* Close it whatever the result. */
int aglar_origin_open(aglar_origin *origin, aglar_file_place place, aglar_file_error *error);
void aglar_origin_close(aglar_origin *origin);

/* As an aglar_source's. */
bool aglar_origin_read(void *origin, uint8_t *out, size_t len, size_t *got);
bool aglar_origin_seek(void *origin, uint64_t offset);
bool aglar_origin_measure(void *origin, uint64_t *size);

/* Fewer than len bytes only at the end. *got counts those before a failure too. */
bool aglar_origin_read_full(aglar_origin *origin, uint8_t *out, size_t len, size_t *got);

#endif
