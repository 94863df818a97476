/* Takes the chunks of a file from input to output, through lanes and threads. */
#ifndef AGLAR_HOST_PIPELINE_H
#define AGLAR_HOST_PIPELINE_H

#include "host/handles.h"
#include "lib/files/runs.h"

typedef struct aglar_pipeline_job {
    /* One of these two is the input. The range is a reader's, and whole if there is a writer. */
    aglar_origin *plaintext_in;
    aglar_file_reader *reader;
    aglar_range range;

    /* At most one of these is the output. A writer is left complete but for its tail. */
    aglar_destination *plaintext_out;
    aglar_file_writer *writer;
} aglar_pipeline_job;

/* Before a damaged chunk, every chunk has been written; after it, none. */
int aglar_pipeline_run(const aglar_pipeline_job *job, aglar_file_error *error);

#endif
