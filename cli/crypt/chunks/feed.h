/* Cuts the input into batches of whole chunks. One thread at a time. */
#ifndef AGLAR_CLI_CRYPT_CHUNKS_FEED_H
#define AGLAR_CLI_CRYPT_CHUNKS_FEED_H

#include "cli/crypt/files/input.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct chunk_feed {
    crypt_input *input;
    bool may_wait;      /* a pipe or the like */
    int stop_fd;        /* a wait ends when this becomes readable; may be -1 */
    size_t stride;      /* input bytes in a full chunk */
    uint64_t index;     /* of the next chunk */
    uint64_t allowance; /* the most bytes still to read */
    bool ended;         /* no batch follows */
    /* The start of the next chunk, still in the previous batch's buffer. */
    const uint8_t *carry;
    size_t carry_len;
} chunk_feed;

typedef struct chunk_batch {
    uint64_t index; /* of its first chunk */
    size_t len;
    bool last; /* it reaches the end of the input, and so ends in a short chunk */
    int error; /* of a read that failed after these bytes */
} chunk_batch;

/* `room` is a multiple of the stride. Until the next call, leave the buffer as it is from
 * batch.len on. */
chunk_batch feed_next(chunk_feed *feed, uint8_t *buffer, size_t room);

#endif
