/* What part of the input a pipeline reads, and how it spends its memory. */
#ifndef AGLAR_CLI_CRYPT_CHUNKS_PLAN_H
#define AGLAR_CLI_CRYPT_CHUNKS_PLAN_H

#include "cli/crypt/chunks/feed.h"
#include "cli/crypt/chunks/pipeline.h"

typedef struct pipeline_plan {
    size_t workers;
    size_t batch_chunks;
    size_t buffer_size;  /* a worker has two, or one if a batch is one chunk */
    uint64_t input_size; /* bytes to be read, or 0 if unknown */
} pipeline_plan;

/* Also sets up the feed, and seeks to the first chunk needed. False with errno if that fails. */
bool plan_pipeline(pipeline_plan *plan, chunk_feed *feed, const pipeline_job *job);

static inline uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

#endif
