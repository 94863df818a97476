#include "cli/hash/queue.h"

#include "cli/console/print.h"
#include "cli/console/progress.h"
#include "cli/hash/output.h"
#include "cli/hash/rounds.h"
#include "host/least.h"
#include "host/os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    WINDOW = 8192,            /* jobs that can wait behind a slow one */
    TEXT_BUDGET = 1 << 20,    /* for their names and expected digests */
    BUFFER_BUDGET = 20 << 20, /* more threads than have a block in this are not started */
    MOST_OPEN_FILES = 512
};

typedef struct queue_entry {
    rounds_task task;
    char *text; /* the name, then the expected digest */
    size_t text_size;
} queue_entry;

struct hash_queue {
    hash_reporter *report;
    void *user;
    bool has_spare_descriptor; /* for the caller's list or folder, with files open here too */
    bool learns_total;
    size_t oldest;
    size_t count;
    size_t text_size;
    hash_rounds rounds;
    queue_entry entries[WINDOW];
};

static size_t largest_block(const hash_methods *methods)
{
    size_t largest = HASH_LEAF_SIZE;

    for (size_t i = 0; i < methods->count; i++) {
        const size_t size = hash_block_size(&methods->all[i]);
        largest = size > largest ? size : largest;
    }
    return largest + HASH_BLOCK_SLACK;
}

hash_queue *hash_queue_create(const hash_methods *methods, size_t threads, hash_reporter *report,
                              void *user)
{
    const size_t block_size = largest_block(methods);
    spread_means means;

    means.threads = aglar_least(threads, aglar_least(HASH_MAX_THREADS, BUFFER_BUDGET / block_size));
    means.buffer = aligned_alloc(64, means.threads * block_size);

    hash_queue *queue = calloc(1, sizeof *queue);
    if (queue == NULL || means.buffer == NULL) {
        free(queue);
        free(means.buffer);
        return NULL;
    }
    const size_t descriptors =
        aglar_os_free_descriptors(1 + aglar_least(means.threads * HASH_MAX_ROUND, MOST_OPEN_FILES));

    queue->report = report;
    queue->user = user;
    queue->has_spare_descriptor = descriptors > 1;
    queue->learns_total = true;
    cli_progress_start(0);
    hash_rounds_init(&queue->rounds, &means, block_size, descriptors > 1 ? descriptors - 1 : 1);
    return queue;
}

void hash_queue_foretell(hash_queue *queue, uint64_t total)
{
    queue->learns_total = false;
    cli_progress_start(total);
}

static void report_job(const hash_queue *queue, hash_job *job)
{
    queue->report(queue->user, job);
    aglar_wipe(&job->state.ctx, sizeof job->state.ctx);
}

static void report_finished(hash_queue *queue)
{
    while (queue->count > 0) {
        queue_entry *entry = &queue->entries[queue->oldest];
        if (!atomic_load_explicit(&entry->task.is_done, memory_order_acquire)) {
            return;
        }
        report_job(queue, &entry->task.job);
        free(entry->text);
        queue->text_size -= entry->text_size;
        queue->oldest = (queue->oldest + 1) % WINDOW;
        queue->count--;
    }
}

static void work(hash_queue *queue)
{
    cli_flush();
    hash_rounds_step(&queue->rounds, &queue->entries[queue->oldest].task);
    report_finished(queue);
}

void hash_queue_drain(hash_queue *queue)
{
    while (queue->count > 0) {
        work(queue);
    }
    cli_flush();
}

static void make_room(hash_queue *queue)
{
    while (queue->count == WINDOW || queue->text_size > TEXT_BUDGET) {
        if (queue->learns_total) {
            hash_queue_foretell(queue, 0); /* the end is out of sight */
        }
        work(queue);
    }
}

/* Takes a copy of the job and of what it points to. */
static void enqueue(hash_queue *queue, hash_job *job)
{
    const size_t name_size = strlen(job->name) + 1;
    const size_t digest_size = job->expected != NULL ? (size_t)job->state.method->digest_size : 0;

    make_room(queue);
    queue_entry *entry = &queue->entries[(queue->oldest + queue->count) % WINDOW];

    entry->text_size = name_size + digest_size;
    entry->text = malloc(entry->text_size);
    if (entry->text == NULL) {
        hash_queue_drain(queue);
        if (!job->has_ended) {
            hash_job_end(job, ENOMEM);
        }
        report_job(queue, job);
        return;
    }
    entry->task.job = *job;
    entry->task.job.name = memcpy(entry->text, job->name, name_size);
    if (job->expected != NULL) {
        entry->task.job.expected = memcpy(entry->text + name_size, job->expected, digest_size);
    }
    atomic_store_explicit(&entry->task.is_done, job->has_ended, memory_order_relaxed);
    queue->text_size += entry->text_size;
    queue->count++;
    if (!job->has_ended) {
        hash_state_start(&entry->task.job.state);
        hash_rounds_add(&queue->rounds, &entry->task);
    }
    if (queue->has_spare_descriptor) {
        report_finished(queue);
    } else {
        hash_queue_drain(queue);
    }
}

void hash_queue_add_note(hash_queue *queue, hash_job note)
{
    note.has_ended = true;
    enqueue(queue, &note);
}

static void hash_alone(hash_queue *queue, hash_job *job, bool is_stdin)
{
    hash_queue_drain(queue);
    if (is_stdin || hash_job_open(job)) {
        const int fd = is_stdin ? STDIN_FILENO : job->fd;
        const bool is_typed = isatty(fd) != 0;

        if (is_typed) {
            cli_progress_pause();
        }
        hash_state_start(&job->state);
        hash_job_end(job, hash_spread(&job->state, fd, &queue->rounds.means));
        if (is_typed) {
            cli_progress_resume();
        }
    }
    report_job(queue, job);
}

/* In rounds a file has one thread at a time, which would hold back a large tree. */
static bool is_large_tree(const hash_queue *queue, const hash_job *job)
{
    const uint64_t one_block_each = queue->rounds.means.threads * queue->rounds.block_size;

    return job->state.method->is_tree && job->size > 4 * one_block_each;
}

bool hash_look_up(const char *name, struct stat *status)
{
    return (strcmp(name, "-") == 0 ? fstat(STDIN_FILENO, status) : stat(name, status)) == 0;
}

void hash_queue_add(hash_queue *queue, const hash_method *method, const char *name,
                    const uint8_t *expected, const struct stat *status)
{
    const bool is_stdin = strcmp(name, "-") == 0;
    hash_job job = {.name = name, .expected = expected, .state.method = method, .fd = -1};
    struct stat looked_up;

    if (status == NULL) {
        status = &looked_up;
        if (!hash_look_up(name, &looked_up)) {
            job.error = errno;
            hash_queue_add_note(queue, job);
            return;
        }
    }
    job.size = S_ISREG(status->st_mode) ? (uint64_t)status->st_size : 0;
    if (queue->learns_total) {
        cli_progress_add_total(job.size);
    }
    if (S_ISDIR(status->st_mode)) {
        job.error = EISDIR;
        hash_queue_add_note(queue, job);
    } else if (is_stdin || !S_ISREG(status->st_mode) || is_large_tree(queue, &job)) {
        hash_alone(queue, &job, is_stdin);
    } else {
        enqueue(queue, &job);
    }
}

void hash_queue_finish(hash_queue *queue)
{
    hash_queue_drain(queue);
    hash_rounds_close(&queue->rounds);
    free(queue->rounds.means.buffer);
    free(queue);
}
