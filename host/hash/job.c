#include "host/hash/job.h"

#include "host/least.h"
#include "host/os/argument.h"
#include "host/os/io.h"

#include <errno.h>
#include <stdlib.h>

enum { LEAST_BLOCK_LEAVES = 8 };

size_t hash_block_size(const hash_method *method)
{
    size_t leaves = method->lanes;

    while (leaves < LEAST_BLOCK_LEAVES) {
        leaves += method->lanes;
    }
    return aglar_least(leaves, HASH_MAX_BLOCK_LEAVES) * HASH_LEAF_SIZE;
}

bool hash_job_open(hash_job *job)
{
    if (job->fd < 0) {
        job->fd = aglar_os_open_named(job->name);
    }
    if (job->fd < 0) {
        hash_job_end(job, errno);
    }
    return job->fd >= 0;
}

void hash_job_end(hash_job *job, int error)
{
    if (job->fd >= 0) {
        (void)aglar_os_close(job->fd);
    }
    job->fd = AGLAR_OS_NO_FILE;
    job->error = error;
    job->has_ended = true;
}

size_t hash_job_room(const hash_job *job)
{
    const uint64_t rest = job->size - job->state.length; /* huge if the file has grown */

    return rest < HASH_LEAF_SIZE ? (size_t)rest : HASH_LEAF_SIZE;
}

/* Gives `len` bytes unless the file ends. A short read that stops just at the size that the file
 * claims is its end, which saves a small file one system call in five. */
static size_t read_piece(hash_job *job, uint8_t *piece, size_t len)
{
    size_t filled = 0;

    while (filled < len && !job->has_ended) {
        const ptrdiff_t got = aglar_os_read_some(job->fd, piece + filled, len - filled);
        if (got < 0) {
            hash_job_end(job, errno);
            break;
        }
        filled += (size_t)got;
        if (got == 0 || (filled < len && job->state.length + filled == job->size)) {
            hash_job_end(job, 0);
        }
    }
    return filled;
}

static int longest_first(const void *a, const void *b)
{
    const size_t a_len = ((const aglar_hash_piece *)a)->in_len;
    const size_t b_len = ((const aglar_hash_piece *)b)->in_len;

    return (a_len < b_len) - (a_len > b_len);
}

static void absorb_pieces(hash_job *const *jobs, aglar_hash_piece *pieces, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        jobs[i]->state.length += pieces[i].in_len;
    }
    /* Short pieces then fill the gaps, and the lanes run dry together. */
    qsort(pieces, count, sizeof *pieces, longest_first);
    hash_expect_ok(aglar_hash_update_batch(&jobs[0]->state.method->bulk, pieces, count));
}

static void absorb_leaves(hash_job *const *jobs, const aglar_hash_piece *pieces, size_t count)
{
    uint8_t digests[HASH_MAX_LEAVES * HASH_LEAF_DIGEST_SIZE];
    const uint8_t *next = digests;

    hash_digest_leaves(jobs[0]->state.method, digests, pieces, count);
    for (size_t i = 0; i < count; i++) {
        next += hash_state_absorb(&jobs[i]->state, next, pieces[i].in_len);
    }
}

size_t hash_round(hash_job *const *jobs, size_t count, uint8_t *block)
{
    const hash_method *method = jobs[0]->state.method;
    const size_t block_size = hash_block_size(method);
    const size_t leaves_each = block_size / HASH_LEAF_SIZE / count;
    const size_t piece_size = (leaves_each > 0 ? leaves_each : 1) * HASH_LEAF_SIZE;
    aglar_hash_piece pieces[HASH_MAX_ROUND] = {{0}};
    size_t used = 0;

    for (size_t i = 0; i < count; i++) {
        /* If files were longer than they claimed, the last ones wait for another round. */
        const bool has_turn = used + piece_size <= block_size && hash_job_open(jobs[i]);
        const size_t len = has_turn ? read_piece(jobs[i], block, piece_size) : 0;

        pieces[i] = (aglar_hash_piece){&jobs[i]->state.ctx, block, len};
        used += len;
        block += len + (len >= HASH_LEAF_SIZE ? HASH_GAP : 0);
    }
    if (method->is_tree) {
        absorb_leaves(jobs, pieces, count);
    } else {
        absorb_pieces(jobs, pieces, count);
    }
    return used;
}
