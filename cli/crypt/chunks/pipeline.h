/* Takes the chunks of a file from input to output, through lanes and threads. */
#ifndef AGLAR_CLI_CRYPT_CHUNKS_PIPELINE_H
#define AGLAR_CLI_CRYPT_CHUNKS_PIPELINE_H

#include "cli/crypt/files/output.h"

#include <aglar/stream.h>

/* Plaintext offsets, `end` not included. */
typedef struct byte_range {
    uint64_t start;
    uint64_t end;
} byte_range;

#define WHOLE_FILE ((byte_range){0, UINT64_MAX})

typedef struct pipeline_job {
    crypt_input *input; /* at the first chunk */
    crypt_output *output;
    /* Either or both; if both, with one cipher and chunk size. */
    const aglar_stream *decrypt;
    const aglar_stream *encrypt;
    byte_range range; /* WHOLE_FILE unless it only decrypts */
    unsigned threads;
} pipeline_job;

/* Returns an exit status. Before a damaged chunk, every chunk has been written; after it, none. */
int pipeline_run(const pipeline_job *job);

#endif
