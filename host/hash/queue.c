/* A piece of the pool's work is a round: the next bytes of several files, side by side in lanes.
 * An open file belongs to no thread. After each round it goes back in line, so the work evens out
 * whatever the files' sizes. Another kind of piece adds jobs, and one of those runs at a time. */
#include "host/hash/queue.h"

#include "host/hash/one_input.h"
#include "host/least.h"
#include "host/os/argument.h"
#include "host/os/process.h"
#include "host/os/thread.h"
#include "host/pool.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    WINDOW = 8192,            /* jobs that can wait behind a slow one */
    TEXT_BUDGET = 1 << 20,    /* for their names and expected digests */
    BUFFER_BUDGET = 20 << 20, /* more threads than have a block in this are not started */
    MOST_OPEN_FILES = 512,
    CACHE_LINE = 64,
    /* Work is weighed in bytes to hash. A thread for less would cost more than it gains. */
    WEIGHT_OF_OPENING = 4096,
    WEIGHT_WORTH_A_THREAD = 256 << 10
};

typedef struct queue_entry {
    hash_job job; /* first, so that a job leads back to its entry */
    char *text;   /* the name, then the expected digest */
    size_t text_size;
    struct queue_entry *next_in_line;
    atomic_bool is_done;
} queue_entry;

typedef struct queue_round {
    hash_job *jobs[HASH_MAX_ROUND];
    size_t count;
    uint8_t *block;
    bool adds_jobs; /* in place of hashing any */
} queue_round;

typedef struct hash_queue {
    const hash_client *client;
    size_t threads;
    size_t block_size;
    uint8_t *buffer; /* a block for each thread */
    size_t most_in_round;
    size_t window;

    /* These belong to the thread that adds jobs, while one does. */
    bool is_paused; /* until all has been reported */
    bool has_all;
    queue_entry *alone; /* waits for the jobs before it, and then gets every thread */

    atomic_size_t added;
    atomic_size_t reported;
    atomic_size_t text_size;

    aglar_os_mutex lock;
    bool is_adding;
    queue_entry *first_in_line; /* those that have begun come before the rest */
    queue_entry *last_in_line;
    size_t unfinished; /* in line or in a round */
    uint64_t weight;   /* of those */

    queue_round rounds[AGLAR_POOL_MAX_SLOTS];
    queue_entry entries[WINDOW];
} hash_queue;

/* ---- The line. Within a run of the pool, these need the lock. ---- */

static void join_line(hash_queue *queue, queue_entry *entry)
{
    entry->next_in_line = NULL;
    *(queue->first_in_line == NULL ? &queue->first_in_line : &queue->last_in_line->next_in_line) =
        entry;
    queue->last_in_line = entry;
    queue->unfinished++;
    queue->weight += WEIGHT_OF_OPENING + entry->job.size;
}

static hash_job *leave_line(hash_queue *queue)
{
    queue_entry *entry = queue->first_in_line;

    queue->first_in_line = entry->next_in_line;
    return &entry->job;
}

static void return_job(hash_queue *queue, hash_job *job)
{
    queue_entry *entry = (queue_entry *)job;

    if (job->has_ended) {
        queue->unfinished--;
        queue->weight -= WEIGHT_OF_OPENING + job->size;
        atomic_store_explicit(&entry->is_done, true, memory_order_release);
        return;
    }
    if (queue->first_in_line == NULL) {
        queue->last_in_line = entry;
    }
    entry->next_in_line = queue->first_in_line;
    queue->first_in_line = entry;
}

/* ---- Adding jobs ---- */

static bool has_room(const hash_queue *queue)
{
    return queue->added - queue->reported < queue->window && queue->text_size <= TEXT_BUDGET;
}

static bool can_add(const hash_queue *queue)
{
    return !queue->has_all &&
           (queue->is_paused ? queue->reported == queue->added : has_room(queue));
}

static void look_up(hash_job *job)
{
    aglar_os_status status;

    if (!aglar_os_argument_status(job->name, &status)) {
        hash_job_end(job, errno);
    } else if (status.kind == AGLAR_OS_FOLDER) {
        hash_job_end(job, EISDIR);
    } else if (status.kind == AGLAR_OS_REGULAR) {
        job->is_regular = strcmp(job->name, "-") != 0;
        job->size = status.size;
    }
}

/* Without memory for a copy, a pause keeps the client's own text as it is. */
static void copy_text(hash_queue *queue, queue_entry *entry)
{
    hash_job *job = &entry->job;
    const size_t name_size = strlen(job->name) + 1;
    const size_t digest_size = job->expected != NULL ? (size_t)job->state.method->digest_size : 0;

    entry->text_size = name_size + digest_size;
    queue->text_size += entry->text_size;
    entry->text = malloc(entry->text_size);
    if (entry->text == NULL) {
        queue->is_paused = true;
        return;
    }
    job->name = memcpy(entry->text, job->name, name_size);
    if (job->expected != NULL) {
        job->expected = memcpy(entry->text + name_size, job->expected, digest_size);
    }
}

/* In rounds a file has one thread at a time, which would hold back a large tree. */
static bool is_large_tree(const hash_queue *queue, const hash_job *job)
{
    return job->state.method->is_tree &&
           job->size > 4 * (uint64_t)queue->threads * queue->block_size;
}

static void add_job(hash_queue *queue)
{
    queue_entry *entry = &queue->entries[queue->added % WINDOW];
    hash_job *job = &entry->job;

    *job = (hash_job){.fd = AGLAR_OS_NO_FILE};
    const hash_supply supply =
        queue->client->supply(queue->client->user, job, queue->reported == queue->added);

    queue->has_all = supply == HASH_NO_MORE;
    queue->is_paused = supply == HASH_WOULD_WAIT;
    if (supply != HASH_JOB) {
        return;
    }
    if (!job->has_ended && !job->is_regular) {
        look_up(job);
    }
    copy_text(queue, entry);
    atomic_store_explicit(&entry->is_done, job->has_ended, memory_order_relaxed);
    queue->added++;
    if (job->has_ended) {
        return;
    }
    hash_state_start(&job->state);
    queue->client->watch(HASH_FOUND, job->size);
    if (!job->is_regular || is_large_tree(queue, job)) {
        queue->alone = entry;
        queue->is_paused = true;
        return;
    }
    aglar_os_mutex_lock(&queue->lock);
    join_line(queue, entry);
    aglar_os_mutex_unlock(&queue->lock);
}

/* A few at a time, since reports wait for this piece in their turn. */
static void add_jobs(hash_queue *queue)
{
    for (size_t i = 0; i < 2 * (size_t)HASH_MAX_ROUND && can_add(queue); i++) {
        add_job(queue);
    }
    if (!queue->has_all && !has_room(queue)) {
        queue->client->watch(HASH_END_OUT_OF_SIGHT, 0);
    }
}

/* ---- The pool's steps ---- */

static bool can_take_round(void *user)
{
    hash_queue *queue = user;

    aglar_os_mutex_lock(&queue->lock);
    const bool can_take = queue->first_in_line != NULL || (!queue->is_adding && can_add(queue));
    aglar_os_mutex_unlock(&queue->lock);
    return can_take;
}

/* As many jobs of one method as fill a block, but no more than a fair share: a few files go faster
 * in a thread each than in the lanes of one. */
static void fill_round(hash_queue *queue, queue_round *round, size_t sharers)
{
    const size_t share = (queue->unfinished + sharers - 1) / sharers;
    const size_t most = aglar_least(share, queue->most_in_round);

    for (size_t used = 0; queue->first_in_line != NULL && round->count < most;) {
        const hash_job *next = &queue->first_in_line->job;
        if (used + HASH_LEAF_SIZE > hash_block_size(next->state.method) ||
            (round->count > 0 && next->state.method != round->jobs[0]->state.method)) {
            break;
        }
        used += hash_job_room(next);
        round->jobs[round->count++] = leave_line(queue);
    }
}

/* The run ends when too little is left to share. */
static bool take_round(void *user, size_t slot, size_t thread)
{
    hash_queue *queue = user;
    queue_round *round = &queue->rounds[slot];

    round->block = queue->buffer + (thread * queue->block_size);
    round->count = 0;

    aglar_os_mutex_lock(&queue->lock);
    round->adds_jobs = !queue->is_adding && can_add(queue);
    queue->is_adding = queue->is_adding || round->adds_jobs;

    const bool is_shared =
        queue->is_adding || (queue->unfinished > 1 && queue->weight >= WEIGHT_WORTH_A_THREAD);
    if (!round->adds_jobs) {
        fill_round(queue, round, is_shared ? queue->threads : 1);
    }
    aglar_os_mutex_unlock(&queue->lock);
    return is_shared;
}

static void run_round(void *user, size_t slot)
{
    hash_queue *queue = user;
    const queue_round *round = &queue->rounds[slot];

    if (round->adds_jobs) {
        add_jobs(queue);
    } else if (round->count > 0) {
        queue->client->watch(HASH_READ, hash_round(round->jobs, round->count, round->block));
    }
    aglar_os_mutex_lock(&queue->lock);
    queue->is_adding = queue->is_adding && !round->adds_jobs;
    for (size_t i = round->count; i-- > 0;) {
        return_job(queue, round->jobs[i]);
    }
    aglar_os_mutex_unlock(&queue->lock);
}

static bool report_finished(void *user, size_t slot)
{
    hash_queue *queue = user;

    (void)slot;
    for (; queue->reported != queue->added; queue->reported++) {
        queue_entry *entry = &queue->entries[queue->reported % WINDOW];
        if (!atomic_load_explicit(&entry->is_done, memory_order_acquire)) {
            break;
        }
        queue->client->report(queue->client->user, &entry->job);
        aglar_wipe(&entry->job.state.ctx, sizeof entry->job.state.ctx);
        free(entry->text);
        queue->text_size -= entry->text_size;
    }
    queue->client->watch(HASH_REPORTED, 0);
    return true;
}

/* ---- Between runs of the pool ---- */

static void finish_only_job(hash_queue *queue)
{
    hash_watcher *watch = queue->client->watch;
    hash_job *job = leave_line(queue);
    const bool is_stdin = strcmp(job->name, "-") == 0;

    if (is_stdin || hash_job_open(job)) {
        const aglar_os_file fd = is_stdin ? AGLAR_OS_STDIN : job->fd;
        const bool is_typed = aglar_os_is_terminal(fd);

        if (is_typed) {
            watch(HASH_TYPING_BEGINS, 0);
        }
        hash_job_end(job, hash_one_input(&job->state, fd, queue->buffer, queue->threads, watch));
        if (is_typed) {
            watch(HASH_TYPING_ENDS, 0);
        }
    }
    return_job(queue, job);
}

static void run_jobs(hash_queue *queue)
{
    static const aglar_pool_steps steps = {take_round, run_round, report_finished, can_take_round};

    while (!queue->has_all || queue->reported != queue->added) {
        add_jobs(queue); /* here, so that a few small files start no thread */
        report_finished(queue, 0);
        if (queue->unfinished == 0 && queue->alone != NULL) {
            join_line(queue, queue->alone);
            queue->alone = NULL;
        }
        if (queue->unfinished == 1 && !can_add(queue)) {
            finish_only_job(queue);
        } else if (queue->unfinished > 0) {
            aglar_pool_run(&steps, queue, queue->threads, AGLAR_POOL_MAX_SLOTS);
        }
    }
}

static size_t largest_block(const hash_methods *methods)
{
    size_t largest = HASH_LEAF_SIZE;

    for (size_t i = 0; i < methods->count; i++) {
        const size_t size = hash_block_size(&methods->all[i]);
        largest = size > largest ? size : largest;
    }
    return largest + HASH_BLOCK_SLACK;
}

bool hash_run_queue(const hash_client *client, const hash_methods *methods, size_t threads)
{
    const size_t block_size = largest_block(methods);
    const size_t fed =
        aglar_least(threads, aglar_least(HASH_MAX_THREADS, BUFFER_BUDGET / block_size));

    /* One descriptor is the client's, for a list or a folder. If it is the only one, they take
     * turns with it. */
    const size_t descriptors =
        aglar_os_free_descriptors(1 + aglar_least(fed * HASH_MAX_ROUND, MOST_OPEN_FILES));
    const size_t open_limit = descriptors > 1 ? descriptors - 1 : 1;

    hash_queue *queue = calloc(1, sizeof *queue);
    uint8_t *buffer = malloc((fed * block_size) + CACHE_LINE);
    const bool has_memory = queue != NULL && buffer != NULL;

    if (has_memory) {
        queue->client = client;
        queue->threads = aglar_least(fed, open_limit);
        queue->block_size = block_size;
        queue->buffer = buffer + (CACHE_LINE - ((uintptr_t)buffer % CACHE_LINE));
        queue->most_in_round = aglar_least(
            queue->threads > 1 ? open_limit / queue->threads : open_limit, HASH_MAX_ROUND);
        queue->window = descriptors > 1 ? WINDOW : 1;
        run_jobs(queue);
        aglar_os_mutex_destroy(&queue->lock);
    }
    free(buffer);
    free(queue);
    return has_memory;
}
