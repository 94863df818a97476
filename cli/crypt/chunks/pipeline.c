/* Each worker reads a batch, works on it and writes it, so the bytes stay in one core's cache and
 * are copied only by the kernel. Reads and writes go in turn; while one worker waits for I/O, the
 * others compute. */
#include "cli/crypt/chunks/pipeline.h"

#include "cli/console/progress.h"
#include "cli/console/report.h"
#include "cli/crypt/chunks/feed.h"
#include "cli/crypt/chunks/plan.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

/* A default stack of megabytes may be backed by huge pages, and count as memory in use. */
enum { WORKER_STACK_SIZE = 256 << 10 };

typedef struct pipeline {
    const pipeline_job *job;
    pipeline_plan plan;
    size_t chunk_size;

    pthread_mutex_t read_lock;
    chunk_feed feed;
    uint64_t batches_read;

    pthread_mutex_t turn_lock;
    pthread_cond_t turn_passed;
    uint64_t batches_written;

    atomic_bool failed;
    int stop_pipe[2]; /* wakes a worker that waits for input when another has failed */
} pipeline;

typedef struct worker {
    pipeline *shared;
    pthread_t thread;
    uint8_t *in;
    uint8_t *out;       /* `in` itself for batches of one chunk */
    size_t most_chunks; /* in any batch so far: how much there is to wipe */
} worker;

typedef struct batch_result {
    const uint8_t *data;
    size_t len;
    int error; /* the library's status for the chunk that follows `data` */
    uint64_t bad_chunk;
    bool bad_chunk_is_last;
} batch_result;

static void clip_to_range(batch_result *result, uint64_t offset, byte_range range)
{
    const uint64_t from = smaller(range.start - smaller(range.start, offset), result->len);
    const uint64_t to = smaller(range.end - smaller(range.end, offset), result->len);

    result->data += from;
    result->len = (size_t)(to - from);
}

static batch_result decrypt_batch(const worker *self, const chunk_batch *batch)
{
    const pipeline *p = self->shared;
    const size_t stride = p->feed.stride;
    const size_t whole = batch->len / stride;
    /* Chunks before the range come only from a pipe, and are not verified. */
    const uint64_t first = p->job->range.start / p->chunk_size;
    const size_t skipped = (size_t)smaller(first - smaller(first, batch->index), whole);
    const uint64_t index = batch->index + skipped;
    batch_result result = {.data = self->out};

    result.error =
        aglar_stream_decrypt(p->job->decrypt, self->out, &result.len, self->in + (skipped * stride),
                             batch->len - (skipped * stride), index, batch->last);
    result.bad_chunk = index + (result.len / p->chunk_size);
    result.bad_chunk_is_last = result.bad_chunk == batch->index + whole;
    clip_to_range(&result, index * p->chunk_size, p->job->range);
    return result;
}

static batch_result process_batch(const worker *self, const chunk_batch *batch)
{
    const pipeline_job *job = self->shared->job;
    batch_result result = {.data = self->in, .len = batch->len};

    if (job->decrypt != NULL) {
        result = decrypt_batch(self, batch);
    }
    if (job->encrypt != NULL && result.error != AGLAR_OK) {
        result.len = 0; /* it is plaintext */
    } else if (job->encrypt != NULL) {
        uint8_t *out = job->decrypt != NULL ? self->in : self->out;
        result.error = aglar_stream_encrypt(job->encrypt, out, &result.len, result.data, result.len,
                                            batch->index, batch->last);
        result.data = out;
    }
    return result;
}

static int report_bad_chunk(const pipeline *p, const batch_result *result)
{
    const char *what = "is damaged";

    if (result->error == AGLAR_ERR_TRUNCATED) {
        what = "is missing: the file is truncated";
    } else if (result->bad_chunk_is_last) {
        what = "is the last, and fails: the file is truncated, damaged, or has bytes added";
    }
    return cli_file_error(p->job->input->name,
                          "chunk %" PRIu64 " (from plaintext byte %" PRIu64 ") %s",
                          result->bad_chunk, result->bad_chunk * p->chunk_size, what);
}

static int deliver(const pipeline *p, const chunk_batch *batch, const batch_result *result)
{
    if (output_write(p->job->output, result->data, result->len) != CLI_OK) {
        return CLI_FAILURE;
    }
    if (result->error != AGLAR_OK) {
        return report_bad_chunk(p, result);
    }
    cli_progress_add(batch->len);
    return batch->error == 0 ? CLI_OK : input_error(p->job->input, batch->error);
}

static void close_end(int *fd)
{
    if (*fd >= 0) {
        close(*fd);
        *fd = -1;
    }
}

/* Failures are reported in turn too, so only the first in the file is. */
static void deliver_in_turn(pipeline *p, uint64_t turn, const chunk_batch *batch,
                            const batch_result *result)
{
    pthread_mutex_lock(&p->turn_lock);
    while (p->batches_written != turn) {
        pthread_cond_wait(&p->turn_passed, &p->turn_lock);
    }
    pthread_mutex_unlock(&p->turn_lock);

    if (!p->failed && deliver(p, batch, result) != CLI_OK) {
        p->failed = true;
        close_end(&p->stop_pipe[1]);
    }

    pthread_mutex_lock(&p->turn_lock);
    p->batches_written++;
    pthread_mutex_unlock(&p->turn_lock);
    pthread_cond_broadcast(&p->turn_passed);
}

static bool take_batch(worker *self, chunk_batch *batch, uint64_t *turn)
{
    pipeline *p = self->shared;

    pthread_mutex_lock(&p->read_lock);
    const bool more = !p->feed.ended && !p->failed;
    if (more) {
        *batch = feed_next(&p->feed, self->in, p->plan.batch_chunks * p->feed.stride);
        *turn = p->batches_read++;
        if (batch->len / p->feed.stride >= self->most_chunks) {
            self->most_chunks = (batch->len / p->feed.stride) + 1;
        }
    }
    pthread_mutex_unlock(&p->read_lock);
    return more;
}

static void *work(void *argument)
{
    worker *self = argument;
    chunk_batch batch;
    uint64_t turn = 0;

    while (take_batch(self, &batch, &turn)) {
        const batch_result result = process_batch(self, &batch);
        deliver_in_turn(self->shared, turn, &batch, &result);
    }
    return NULL;
}

static bool equip(worker *self, pipeline *p)
{
    enum { PAGE = 4096 };
    /* Half a page apart, a load from one buffer does not wait on a store to the other. */
    const size_t size = p->plan.buffer_size;
    const size_t out_at = p->plan.batch_chunks == 1 ? 0 : size - (size % PAGE) + PAGE + (PAGE / 2);
    void *memory = NULL;

    if (posix_memalign(&memory, PAGE, out_at + size) != 0) {
        return false;
    }
    *self = (worker){.shared = p, .in = memory, .out = (uint8_t *)memory + out_at};
    return true;
}

static void dismiss(worker *self)
{
    const pipeline_plan *plan = &self->shared->plan;
    const size_t used = plan->buffer_size / plan->batch_chunks *
                        (size_t)smaller(self->most_chunks, plan->batch_chunks);

    aglar_wipe(self->in, used);
    if (self->out != self->in) {
        aglar_wipe(self->out, used);
    }
    free(self->in);
}

static bool start_thread(worker *self, pipeline *p)
{
    pthread_attr_t attributes;
    bool started = false;

    if (!equip(self, p)) {
        return false;
    }
    if (pthread_attr_init(&attributes) == 0) {
        (void)pthread_attr_setstacksize(&attributes, WORKER_STACK_SIZE);
        started = pthread_create(&self->thread, &attributes, work, self) == 0;
        pthread_attr_destroy(&attributes);
    }
    if (!started) {
        dismiss(self);
    }
    return started;
}

/* This thread is the first worker. The others only add speed, so it does without any that
 * the system refuses. */
static int run_workers(pipeline *p)
{
    worker workers[MAX_WORKERS];
    size_t count = 1;

    if (!equip(&workers[0], p)) {
        return cli_out_of_memory();
    }
    if (p->plan.workers > 1 && (!p->feed.may_wait || pipe(p->stop_pipe) == 0)) {
        p->feed.stop_fd = p->stop_pipe[0];
        while (count < p->plan.workers && start_thread(&workers[count], p)) {
            count++;
        }
    }
    work(&workers[0]);
    for (size_t i = 1; i < count; i++) {
        pthread_join(workers[i].thread, NULL);
    }
    for (size_t i = 0; i < count; i++) {
        dismiss(&workers[i]);
    }
    close_end(&p->stop_pipe[0]);
    close_end(&p->stop_pipe[1]);
    return p->failed ? CLI_FAILURE : CLI_OK;
}

/* Reads past what follows a range, so that the pipe's writer does not fail. */
static int drain(crypt_input *input)
{
    uint8_t unwanted[65536];
    ssize_t got = 0;

    do {
        got = input_read(input, unwanted, sizeof unwanted);
    } while (got > 0);
    return got == 0 ? CLI_OK : input_error(input, errno);
}

int pipeline_run(const pipeline_job *job)
{
    pipeline p = {
        .job = job,
        .chunk_size = (job->decrypt != NULL ? job->decrypt : job->encrypt)->chunk_size,
        .read_lock = PTHREAD_MUTEX_INITIALIZER,
        .turn_lock = PTHREAD_MUTEX_INITIALIZER,
        .turn_passed = PTHREAD_COND_INITIALIZER,
        .stop_pipe = {-1, -1},
    };

    if (!plan_pipeline(&p.plan, &p.feed, job)) {
        return cli_system_error(job->input->name, errno);
    }
    widen_pipe(job->input->fd);
    widen_pipe(job->output->fd);
    if (!isatty(job->input->fd) && !isatty(job->output->fd)) {
        cli_progress_start(p.plan.input_size);
    }

    const int status = run_workers(&p);
    cli_progress_finish();
    return status == CLI_OK && !is_stored(&job->input->facts) && p.feed.allowance == 0
               ? drain(job->input)
               : status;
}
