/*
 * Runs many messages through a back end's lanes. A job works through one message, and
 * takes the next when it ends, so unequal lengths keep the lanes busy.
 */
#ifndef AGLAR_MODES_BATCH_H
#define AGLAR_MODES_BATCH_H

#include "modes/mode.h"

#if AGLAR_MAX_LANES > 1

/* What a job waits for: an aglar_op on whole blocks, or one of these. */
enum { AGLAR_SLIM_STEPS = AGLAR_OP_COUNT, AGLAR_BIG_STEPS, AGLAR_TASK_COUNT };

typedef struct aglar_job {
    aglar_sponge *sponge; /* `own`, unless the first stage points it elsewhere */
    uint8_t *out;         /* these three move on as blocks are done */
    const uint8_t *in;
    size_t len;
    unsigned task;
    size_t repeats; /* how often the task is still to run */
    size_t message;
    unsigned stage; /* counts calls of `advance` for this message, from 0 */
    aglar_sponge own;
} aglar_job;

typedef struct aglar_batch {
    const aglar_mode *mode;
    const aglar_backend *backend; /* for too few busy lanes */
    const aglar_lanes *lanes;
    size_t count;
    /* Does a stage's serial work, and may ask for a task. False ends the message. */
    bool (*advance)(const struct aglar_batch *batch, aglar_job *job);
    const void *user;
} aglar_batch;

/* The back end whose lanes serve a descriptor, or NULL. It need not be the best on one state. */
static inline const aglar_backend *batch_backend(const struct aglar_handle *handle)
{
    if (handle->private_backend != NULL) {
        return handle->private_backend->lanes != NULL ? handle->private_backend : NULL;
    }
    return best_lanes(handle->private_mode->backends);
}

void aglar_batch_run(const aglar_batch *batch);

/* Asks for the inner blocks of some input; job_feed_rest takes what they leave. */
void aglar_job_ask_blocks(const aglar_mode *mode, aglar_job *job, uint8_t *out, const uint8_t *in,
                          size_t len, aglar_op op);

static inline void job_feed_rest(const aglar_mode *mode, aglar_job *job)
{
    mode->feed(job->sponge, job->out, job->in, job->len, (aglar_op)job->task);
}

static inline void job_ask_steps(aglar_job *job, unsigned task)
{
    job->task = task;
    job->repeats = 1;
}

/* Feeds the rest, pads, and asks for the steps that follow. */
static inline void job_close(const aglar_mode *mode, aglar_job *job)
{
    job_feed_rest(mode, job);
    const unsigned steps = mode->pad(job->sponge, (aglar_op)job->task);
    if (steps != 0) {
        job_ask_steps(job, steps == mode->big_steps ? AGLAR_BIG_STEPS : AGLAR_SLIM_STEPS);
    }
}

#endif
#endif
