/* Runs of chunks are read in turn, worked on side by side and written in turn, so their bytes are
 * copied only by the kernel. While one thread waits for I/O, the others compute. */
#include "host/pipeline.h"

#include "host/feed.h"
#include "host/least.h"
#include "host/os/thread.h"
#include "host/pool.h"

#include <stdlib.h>
#include <string.h>

enum {
    PAGE = 4096,
    MIB = 1 << 20,
    /* Of 32 MiB, the rest is for code, OpenSSL and stacks. The odd part is for tags. */
    BUFFER_BUDGET = (24 * MIB) + PAGE
};

typedef struct run_slot {
    void *memory;
    uint8_t *in;
    uint8_t *out;       /* `in` itself, if the work is in place */
    size_t most_chunks; /* in any run so far: how much there is to wipe */
    aglar_run run;
    bool ends_the_feed;
} run_slot;

typedef struct pipeline {
    const aglar_pipeline_job *job;
    const aglar_file_options *options;
    const aglar_stream *stream;
    size_t workers;
    size_t run_chunks;
    bool in_place;
    aglar_feed feed;
    aglar_os_alarm alarm; /* wakes the thread that waits for input when a run has failed */
    uint64_t done;
    int status;
    aglar_file_error *error;
    run_slot slots[AGLAR_POOL_MAX_THREADS];
} pipeline;

static void share_budget(pipeline *p)
{
    const size_t chunk_size = p->stream->chunk_size;
    const size_t lanes = aglar_aead_backend(p->stream->cipher->aead).lane_count;
    const size_t affordable =
        (BUFFER_BUDGET / aglar_stride(p->stream)) + (chunk_size > MIB ? 2 : 0);
    const size_t ideal = aglar_ideal_run_chunks(p->stream);
    const size_t asked = p->options->threads != 0 ? p->options->threads : aglar_os_cpu_count();
    /* Decoding armor leaves little to other threads. */
    const size_t threads = p->feed.armor != NULL ? 1 : aglar_least(asked, AGLAR_POOL_MAX_THREADS);

    /* Work in place takes half the memory, but its plaintext has gaps where the tags go. Reading
     * around them with readv cost 5% more than a second buffer does, on an AMD EPYC. */
    p->in_place = p->job->plaintext_in == NULL && p->job->plaintext_out == NULL;
    /* Lanes gain more from memory than threads do, but it takes two workers to overlap I/O. */
    p->run_chunks =
        aglar_least(ideal, affordable / ((p->in_place ? 1 : 2) * aglar_least(threads, 2)));
    if (p->run_chunks <= (lanes < 8 ? 1 : 2)) {
        p->run_chunks = 1; /* too few for lanes to pay, and one has no gaps */
        p->in_place = true;
    }
    p->workers = aglar_least(threads, affordable / ((p->in_place ? 1 : 2) * p->run_chunks));
    if (p->feed.origin->can_seek && p->feed.size / (p->run_chunks * chunk_size) < p->workers) {
        p->workers = (size_t)(p->feed.size / (p->run_chunks * chunk_size)) + 1;
    }
}

static bool read_run(void *user, size_t place, size_t thread)
{
    pipeline *p = user;
    run_slot *slot = &p->slots[place];

    (void)thread;
    slot->run = aglar_feed_next(&p->feed, slot->in, p->run_chunks);
    slot->ends_the_feed = p->feed.has_ended;
    if (slot->run.in_len / p->feed.runs.in_stride >= slot->most_chunks) {
        slot->most_chunks = (slot->run.in_len / p->feed.runs.in_stride) + 1;
    }
    return !slot->ends_the_feed;
}

static void work_on_run(void *user, size_t place)
{
    pipeline *p = user;
    run_slot *slot = &p->slots[place];

    if (p->job->reader == NULL) {
        aglar_run_seal(&slot->run, &p->feed.runs, slot->out, slot->in);
    } else if (p->job->writer == NULL) {
        aglar_run_open(&slot->run, &p->feed.runs, slot->out, slot->in);
    } else {
        aglar_run_rekey(&slot->run, &p->feed.runs, &p->job->writer->output.writer.stream, slot->in);
    }
}

static int write_sealed(const pipeline *p, aglar_run *run)
{
    aglar_file_writer *writer = p->job->writer;
    aglar_bytes sealed = aglar_run_take(run, &p->feed.runs);

    if (run->last && run->status == AGLAR_OK) {
        sealed.len -= sizeof writer->tail;
        memcpy(writer->tail, sealed.data + sealed.len, sizeof writer->tail);
        writer->stage = AGLAR_WRITER_COMPLETE;
    }
    return aglar_writer_explain(
        writer, aglar_output_write_sealed(&writer->output, sealed.data, sealed.len, false),
        p->error);
}

static int write_plaintext(const pipeline *p, aglar_run *run)
{
    aglar_destination *to = p->job->plaintext_out;

    for (aglar_bytes piece; to != NULL && (piece = aglar_run_take(run, &p->feed.runs)).len > 0;) {
        if (!aglar_destination_write(to, piece.data, piece.len)) {
            return aglar_error_copy(p->error, &to->failure);
        }
    }
    return AGLAR_OK;
}

static void tell_progress(pipeline *p, size_t len)
{
    p->done += len;
    if (p->options->progress != NULL && len > 0) {
        p->options->progress(p->options->progress_user, p->done, p->feed.size);
    }
}

/* Failures are judged in turn too, so only the first in the file counts. */
static bool write_run(void *user, size_t place)
{
    pipeline *p = user;
    run_slot *slot = &p->slots[place];
    aglar_problem problem;

    p->status = (p->job->writer != NULL ? write_sealed : write_plaintext)(p, &slot->run);
    if (p->status == AGLAR_OK) {
        p->status = aglar_run_verdict(&slot->run, &p->feed.runs, &problem);
        aglar_error_from_problem(p->error, p->status, AGLAR_FILE_ABOUT_INPUT, &problem);
    }
    if (p->status == AGLAR_OK && slot->ends_the_feed && p->feed.failure.status != AGLAR_OK) {
        p->status = aglar_error_copy(p->error, &p->feed.failure);
    }
    if (p->status == AGLAR_OK) {
        tell_progress(p, slot->run.in_len);
    } else if (p->feed.alarm != NULL) {
        aglar_os_alarm_raise(&p->alarm);
    }
    return p->status == AGLAR_OK;
}

static bool equip(run_slot *slot, const pipeline *p)
{
    const size_t size = p->run_chunks * aglar_stride(p->stream);
    /* Half a page apart, a load from one buffer does not wait on a store to the other. */
    const size_t out_at = p->in_place ? 0 : size - (size % PAGE) + PAGE + (PAGE / 2);
    uint8_t *memory = malloc(PAGE + out_at + size);

    if (memory == NULL) {
        return false;
    }
    *slot = (run_slot){.memory = memory, .in = memory + PAGE - ((uintptr_t)memory % PAGE)};
    slot->out = slot->in + out_at;
    return true;
}

static void release(run_slot *slot, const pipeline *p)
{
    const size_t used = aglar_stride(p->stream) * aglar_least(slot->most_chunks, p->run_chunks);

    aglar_wipe(slot->in, used);
    if (slot->out != slot->in) {
        aglar_wipe(slot->out, used);
    }
    free(slot->memory);
}

/* Goes on with fewer threads if memory or descriptors are short. */
static int run_on_threads(pipeline *p)
{
    static const aglar_pool_steps steps = {
        .take = read_run, .work = work_on_run, .deliver = write_run};
    size_t count = 0;

    if (p->workers > 1 && p->feed.may_wait) {
        p->feed.alarm = aglar_os_alarm_open(&p->alarm) ? &p->alarm : NULL;
        p->workers = p->feed.alarm != NULL ? p->workers : 1;
    }
    while (count < p->workers && equip(&p->slots[count], p)) {
        count++;
    }
    if (count > 0) {
        aglar_pool_run(&steps, p, count, count);
    }
    if (count > 0 && p->status == AGLAR_OK) {
        p->status = aglar_feed_drain(&p->feed, p->slots[0].in,
                                     p->run_chunks * p->feed.runs.in_stride, p->error);
    }
    for (size_t i = 0; i < count; i++) {
        release(&p->slots[i], p);
    }
    if (p->feed.alarm != NULL) {
        aglar_os_alarm_close(&p->alarm);
    }
    return count > 0 ? p->status : aglar_error_memory(p->error);
}

int aglar_pipeline_run(const aglar_pipeline_job *job, aglar_file_error *error)
{
    pipeline p = {
        .job = job,
        .options = job->reader != NULL ? &job->reader->options : &job->writer->options,
        .stream = job->reader != NULL ? &job->reader->input.reader.stream
                                      : &job->writer->output.writer.stream,
        .error = error,
    };
    const int status = aglar_feed_start(&p.feed, job, error);

    if (status != AGLAR_OK) {
        return status;
    }
    share_budget(&p);
    if (p.options->progress != NULL) {
        p.options->progress(p.options->progress_user, 0, p.feed.size);
    }
    return run_on_threads(&p);
}
