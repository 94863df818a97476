#include "cli/crypt/chunks/plan.h"

#include "host/pool.h"

#include <unistd.h>

enum {
    MIB = 1 << 20,
    /* Of the command's 32 MiB, the rest is for code, OpenSSL and stacks. The odd part is for tags.
     */
    BUFFER_BUDGET = (24 * MIB) + 4096,
    /* Enough to make system calls and locks cheap, and little enough to stay in cache. */
    LEAST_BATCH = 256 << 10
};

static void share_budget(pipeline_plan *plan, const aglar_stream *stream, size_t workers)
{
    const size_t lanes = aglar_aead_backend(stream->cipher->aead).lane_count;
    const size_t stride = stream->chunk_size + aglar_aead_tag_size(stream->cipher->aead);
    const size_t affordable = (BUFFER_BUDGET / stride) + (stream->chunk_size > MIB ? 2 : 0);
    const size_t round_size = lanes * stream->chunk_size;
    const size_t ideal = lanes * ((LEAST_BATCH + round_size - 1) / round_size);

    /* Lanes gain more from memory than threads do, but it takes two workers to overlap I/O. */
    plan->batch_chunks = (size_t)smaller(ideal, affordable / (2 * smaller(workers, 2)));
    if (plan->batch_chunks <= (lanes < 8 ? 1 : 2)) {
        plan->batch_chunks = 1; /* too few for lanes to pay, and one can go in place */
    }
    plan->buffer_size = plan->batch_chunks * stride;
    plan->workers = (size_t)smaller(
        workers, affordable / (plan->batch_chunks == 1 ? 1 : 2 * plan->batch_chunks));
}

/* How far the range makes a reader go, from the first chunk. One that ends between chunks looks
 * a little further, to learn whether the empty last chunk, or nothing at all, follows. */
static uint64_t range_extent(const pipeline_job *job, size_t stride)
{
    const uint32_t chunk_size = job->decrypt->chunk_size;
    const uint64_t whole = job->range.end / chunk_size;

    if (whole >= (UINT64_MAX / stride) - 1) {
        return UINT64_MAX;
    }
    return (whole * stride) + (job->range.end % chunk_size != 0 ? stride : stride - chunk_size + 1);
}

/* A range that starts past the end still has the last chunk to verify. */
static bool seek_to_range(pipeline_plan *plan, chunk_feed *feed, const pipeline_job *job,
                          uint32_t chunk_size)
{
    const off_t first_chunk = lseek(job->input->fd, 0, SEEK_CUR);
    const off_t end = S_ISREG(job->input->facts.st_mode) || first_chunk < 0
                          ? job->input->facts.st_size
                          : lseek(job->input->fd, 0, SEEK_END);

    if (first_chunk < 0 || end < 0) {
        return true; /* then it is read like a pipe */
    }
    const uint64_t size = end > first_chunk ? (uint64_t)(end - first_chunk) : 0;
    feed->index = smaller(job->range.start / chunk_size, size / feed->stride);

    const uint64_t skipped = feed->index * feed->stride;
    feed->allowance -= skipped;
    plan->input_size = smaller(size - skipped, feed->allowance);
    return lseek(job->input->fd, first_chunk + (off_t)skipped, SEEK_SET) >= 0;
}

bool plan_pipeline(pipeline_plan *plan, chunk_feed *feed, const pipeline_job *job)
{
    const aglar_stream *stream = job->decrypt != NULL ? job->decrypt : job->encrypt;

    /* Armor can be neither sought in nor polled, and decoding it leaves little to other threads. */
    const bool armored = job->input->armor != NULL;

    *feed = (chunk_feed){
        .input = job->input,
        .may_wait = !armored && !is_stored(&job->input->facts),
        .stop_fd = -1,
        .stride = stream->chunk_size,
        .allowance = UINT64_MAX,
    };
    if (job->decrypt != NULL) {
        feed->stride += aglar_aead_tag_size(stream->cipher->aead);
        feed->allowance = range_extent(job, feed->stride);
    }
    plan->input_size = 0;
    if (!armored && !feed->may_wait && !seek_to_range(plan, feed, job, stream->chunk_size)) {
        return false;
    }
    share_budget(plan, stream, (size_t)smaller(armored ? 1 : job->threads, AGLAR_POOL_MAX_THREADS));
    if (!feed->may_wait) {
        plan->workers = (size_t)smaller(plan->workers, (plan->input_size / plan->buffer_size) + 1);
    }
    return true;
}
