/* Batches are read in turn, worked on side by side and written in turn, so their bytes are copied
 * only by the kernel. While one thread waits for I/O, the others compute. */
#include "cli/crypt/chunks/pipeline.h"

#include "cli/console/progress.h"
#include "cli/console/report.h"
#include "cli/crypt/chunks/feed.h"
#include "cli/crypt/chunks/plan.h"
#include "host/os/io.h"
#include "host/pool.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct batch_result {
    const uint8_t *data;
    size_t len;
    int error; /* the library's status for the chunk that follows `data` */
    uint64_t bad_chunk;
    bool bad_chunk_is_last;
} batch_result;

typedef struct batch_slot {
    uint8_t *in;
    uint8_t *out;       /* `in` itself for batches of one chunk */
    size_t most_chunks; /* in any batch so far: how much there is to wipe */
    chunk_batch batch;
    batch_result result;
} batch_slot;

typedef struct pipeline {
    const pipeline_job *job;
    pipeline_plan plan;
    size_t chunk_size;
    chunk_feed feed;
    int status;
    int stop_pipe[2]; /* wakes the thread that waits for input when a batch has failed */
    batch_slot slots[AGLAR_POOL_MAX_THREADS];
} pipeline;

static void clip_to_range(batch_result *result, uint64_t offset, byte_range range)
{
    const uint64_t from = smaller(range.start - smaller(range.start, offset), result->len);
    const uint64_t to = smaller(range.end - smaller(range.end, offset), result->len);

    result->data += from;
    result->len = (size_t)(to - from);
}

static batch_result decrypt_batch(const pipeline *p, const batch_slot *slot)
{
    const chunk_batch *batch = &slot->batch;
    const size_t stride = p->feed.stride;
    const size_t whole = batch->len / stride;
    /* Chunks before the range come only from a pipe, and are not verified. */
    const uint64_t first = p->job->range.start / p->chunk_size;
    const size_t skipped = (size_t)smaller(first - smaller(first, batch->index), whole);
    const uint64_t index = batch->index + skipped;
    batch_result result = {.data = slot->out};

    result.error =
        aglar_stream_decrypt(p->job->decrypt, slot->out, &result.len, slot->in + (skipped * stride),
                             batch->len - (skipped * stride), index, batch->last);
    result.bad_chunk = index + (result.len / p->chunk_size);
    result.bad_chunk_is_last = result.bad_chunk == batch->index + whole;
    clip_to_range(&result, index * p->chunk_size, p->job->range);
    return result;
}

static bool read_batch(void *user, size_t place, size_t thread)
{
    pipeline *p = user;
    batch_slot *slot = &p->slots[place];

    (void)thread;
    slot->batch = feed_next(&p->feed, slot->in, p->plan.batch_chunks * p->feed.stride);
    if (slot->batch.len / p->feed.stride >= slot->most_chunks) {
        slot->most_chunks = (slot->batch.len / p->feed.stride) + 1;
    }
    return !p->feed.ended;
}

static void process_batch(void *user, size_t place)
{
    pipeline *p = user;
    const pipeline_job *job = p->job;
    batch_slot *slot = &p->slots[place];
    const chunk_batch *batch = &slot->batch;
    batch_result result = {.data = slot->in, .len = batch->len};

    if (job->decrypt != NULL) {
        result = decrypt_batch(p, slot);
    }
    if (job->encrypt != NULL && result.error != AGLAR_OK) {
        result.len = 0; /* it is plaintext */
    } else if (job->encrypt != NULL) {
        uint8_t *out = job->decrypt != NULL ? slot->in : slot->out;
        result.error = aglar_stream_encrypt(job->encrypt, out, &result.len, result.data, result.len,
                                            batch->index, batch->last);
        result.data = out;
    }
    slot->result = result;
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
static bool write_batch(void *user, size_t place)
{
    pipeline *p = user;

    p->status = deliver(p, &p->slots[place].batch, &p->slots[place].result);
    if (p->status != CLI_OK) {
        close_end(&p->stop_pipe[1]);
    }
    return p->status == CLI_OK;
}

static bool equip(batch_slot *slot, const pipeline_plan *plan)
{
    enum { PAGE = 4096 };
    /* Half a page apart, a load from one buffer does not wait on a store to the other. */
    const size_t size = plan->buffer_size;
    const size_t out_at = plan->batch_chunks == 1 ? 0 : size - (size % PAGE) + PAGE + (PAGE / 2);
    void *memory = NULL;

    if (posix_memalign(&memory, PAGE, out_at + size) != 0) {
        return false;
    }
    *slot = (batch_slot){.in = memory, .out = (uint8_t *)memory + out_at};
    return true;
}

static void release(batch_slot *slot, const pipeline_plan *plan)
{
    const size_t used = plan->buffer_size / plan->batch_chunks *
                        (size_t)smaller(slot->most_chunks, plan->batch_chunks);

    aglar_wipe(slot->in, used);
    if (slot->out != slot->in) {
        aglar_wipe(slot->out, used);
    }
    free(slot->in);
}

/* Goes on with fewer threads if memory or descriptors are short. */
static int run_batches(pipeline *p)
{
    const bool may_share = p->plan.workers > 1 && (!p->feed.may_wait || pipe(p->stop_pipe) == 0);
    size_t count = 0;

    while (count < (may_share ? p->plan.workers : 1) && equip(&p->slots[count], &p->plan)) {
        count++;
    }
    p->feed.stop_fd = p->stop_pipe[0];
    if (count > 0) {
        aglar_pool_run(&(aglar_pool_steps){read_batch, process_batch, write_batch, NULL}, p, count,
                       count);
    }
    for (size_t i = 0; i < count; i++) {
        release(&p->slots[i], &p->plan);
    }
    close_end(&p->stop_pipe[0]);
    close_end(&p->stop_pipe[1]);
    return count > 0 ? p->status : cli_out_of_memory();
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
        .stop_pipe = {-1, -1},
    };

    if (!plan_pipeline(&p.plan, &p.feed, job)) {
        return cli_system_error(job->input->name, errno);
    }
    aglar_os_widen_pipe(job->input->fd);
    aglar_os_widen_pipe(job->output->fd);
    if (!isatty(job->input->fd) && !isatty(job->output->fd)) {
        cli_progress_start(p.plan.input_size);
    }

    const int status = run_batches(&p);
    cli_progress_finish();
    return status == CLI_OK && !is_stored(&job->input->facts) && p.feed.allowance == 0
               ? drain(job->input)
               : status;
}
