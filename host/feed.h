/* Reads a pipeline's input, a run of whole chunks at a time. One thread at a time. */
#ifndef AGLAR_HOST_FEED_H
#define AGLAR_HOST_FEED_H

#include "host/os/wait.h"
#include "host/pipeline.h"

typedef struct aglar_feed {
    aglar_runs runs;
    uint64_t size; /* bytes to be read, or 0 if that is unknown */
    aglar_origin *origin;
    aglar_file_reader *armor;    /* if not NULL, the bytes come through this */
    bool may_wait;               /* a pipe or the like */
    bool has_ended;              /* no run follows */
    bool is_exhausted;           /* and the input itself has ended */
    const aglar_os_alarm *alarm; /* ends a wait, and the feed; may be NULL */
    aglar_file_error failure;    /* of the read that ended it */

    /* The start of the next chunk, still in the previous run's buffer. */
    const uint8_t *carry;
    size_t carry_len;
} aglar_feed;

/* Also seeks to the first chunk that is needed. */
int aglar_feed_start(aglar_feed *feed, const aglar_pipeline_job *job, aglar_file_error *error);

/* Until the next call, leave the buffer as it is after the run's last chunk. */
aglar_run aglar_feed_next(aglar_feed *feed, uint8_t *buffer, size_t chunks);

/* Reads past what follows a range in a stream, so that the program that writes it does not fail. */
int aglar_feed_drain(aglar_feed *feed, uint8_t *buffer, size_t size, aglar_file_error *error);

#endif
