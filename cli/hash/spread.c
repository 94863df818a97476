/* Blocks go round a ring. Every thread does whichever is due: absorb the oldest block, which one
 * thread at a time may do, or read a new one and digest its leaves. */
#include "cli/hash/spread.h"

#include "cli/console/progress.h"
#include "cli/os/io.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    TREE_SLOTS = 2 * HASH_MAX_THREADS, /* so that threads can run ahead of one that is held up */
    PIPE_SIZE = 1 << 20
};

typedef struct spread_slot {
    uint8_t *data;
    size_t len;
    int error;
    bool is_ready;
    uint8_t leaf_digests[HASH_MAX_BLOCK_LEAVES * HASH_LEAF_DIGEST_SIZE];
} spread_slot;

typedef struct spreader {
    hash_state *state;
    const hash_method *method;
    int fd;
    off_t start; /* where block 0 is, if threads may read at once; otherwise -1 */
    size_t block_size;
    size_t slot_count;
    uint8_t *buffer;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t threads_begun;
    uint64_t blocks_begun;
    uint64_t blocks_absorbed;
    bool is_reading;
    bool is_absorbing;
    bool end_is_read;
    bool end_is_absorbed;
    int error;
    spread_slot slots[TREE_SLOTS];
} spreader;

static void fill_slot(const spreader *spread, spread_slot *slot, uint64_t block)
{
    const size_t size = spread->block_size;
    const ssize_t got = spread->start < 0
                            ? cli_read_full(spread->fd, slot->data, size)
                            : cli_read_full_at(spread->fd, slot->data, size,
                                               (uint64_t)spread->start + block * size);

    slot->error = got < 0 ? errno : 0;
    slot->len = got < 0 ? 0 : (size_t)got;
}

/* The steps take and return with the lock held, and return false if they are not due. */
static bool read_step(spreader *spread, size_t thread)
{
    if (spread->end_is_read || spread->is_reading ||
        spread->blocks_begun - spread->blocks_absorbed == spread->slot_count) {
        return false;
    }
    const uint64_t block = spread->blocks_begun++;
    const size_t place = (size_t)(block % spread->slot_count);
    spread_slot *slot = &spread->slots[place];

    /* Of a tree's block only the digests wait, so a thread can reuse memory that it has cached. */
    slot->data = spread->buffer + (spread->method->is_tree ? thread : place) * spread->block_size;
    spread->is_reading = spread->start < 0;
    pthread_mutex_unlock(&spread->lock);
    fill_slot(spread, slot, block);
    pthread_mutex_lock(&spread->lock);
    spread->is_reading = false;
    spread->end_is_read = spread->end_is_read || slot->len < spread->block_size;

    if (spread->method->is_tree) {
        pthread_cond_signal(&spread->changed);
        pthread_mutex_unlock(&spread->lock);
        hash_digest_leaves(spread->method, slot->leaf_digests,
                           &(aglar_hash_piece){.in = slot->data, .in_len = slot->len}, 1);
        pthread_mutex_lock(&spread->lock);
    }
    slot->is_ready = true;
    pthread_cond_signal(&spread->changed);
    return true;
}

static bool absorb_step(spreader *spread)
{
    spread_slot *slot = &spread->slots[spread->blocks_absorbed % spread->slot_count];

    if (spread->is_absorbing || !slot->is_ready) {
        return false;
    }
    spread->is_absorbing = true;
    pthread_mutex_unlock(&spread->lock);
    hash_state_absorb(spread->state, spread->method->is_tree ? slot->leaf_digests : slot->data,
                      slot->len);
    cli_progress_add(slot->len);
    pthread_mutex_lock(&spread->lock);
    spread->is_absorbing = false;
    slot->is_ready = false;
    spread->blocks_absorbed++;
    /* The first short block is the end, whatever a growing file has put in later ones. */
    spread->end_is_absorbed = slot->len < spread->block_size;
    spread->error = slot->error;
    pthread_cond_broadcast(&spread->changed);
    return true;
}

static void *take_steps(void *argument)
{
    spreader *spread = argument;

    pthread_mutex_lock(&spread->lock);
    const size_t thread = spread->threads_begun++;
    while (!spread->end_is_absorbed) {
        if (!absorb_step(spread) && !read_step(spread, thread)) {
            pthread_cond_wait(&spread->changed, &spread->lock);
        }
    }
    pthread_mutex_unlock(&spread->lock);
    return NULL;
}

/* Goes on with however many threads can be made. */
static void run_threads(spreader *spread, size_t threads)
{
    pthread_t helpers[HASH_MAX_THREADS];
    size_t helper_count = 0;

    pthread_mutex_lock(&spread->lock);
    (void)read_step(spread, 0); /* a short input needs no threads */
    while (!spread->end_is_read && helper_count + 1 < threads &&
           pthread_create(&helpers[helper_count], NULL, take_steps, spread) == 0) {
        helper_count++;
    }
    pthread_mutex_unlock(&spread->lock);
    take_steps(spread);
    while (helper_count > 0) {
        pthread_join(helpers[--helper_count], NULL);
    }
}

/* Returns the file's position if threads may read at offsets of their own, or else -1. The
 * kernel's made-up files claim to be tiny, and have to be read in order. */
static off_t prepare_input(int fd, const hash_method *method)
{
    struct stat status;

    if (fstat(fd, &status) != 0) {
        return -1;
    }
#ifdef F_SETPIPE_SZ
    if (S_ISFIFO(status.st_mode)) {
        (void)fcntl(fd, F_SETPIPE_SZ, PIPE_SIZE);
    }
#endif
#ifdef POSIX_FADV_SEQUENTIAL
    (void)posix_fadvise(fd, 0, 0, POSIX_FADV_SEQUENTIAL);
#endif
    const bool is_large =
        S_ISREG(status.st_mode) && status.st_size > (off_t)hash_block_size(method);
    return method->is_tree && is_large ? lseek(fd, 0, SEEK_CUR) : -1;
}

int hash_spread(hash_state *state, int fd, const spread_means *means)
{
    const hash_method *method = state->method;
    const uint64_t length_before = state->length;
    const size_t threads = hash_least(means->threads, method->is_tree ? HASH_MAX_THREADS : 2);
    spreader spread = {
        .state = state,
        .method = method,
        .fd = fd,
        .start = prepare_input(fd, method),
        .block_size = hash_block_size(method),
        .slot_count = method->is_tree ? TREE_SLOTS : threads,
        .buffer = means->buffer,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
    };

    run_threads(&spread, threads);
    pthread_cond_destroy(&spread.changed);
    pthread_mutex_destroy(&spread.lock);

    /* Standard input may be read again, by this command or the next. */
    if (spread.start >= 0 && spread.error == 0 &&
        lseek(fd, spread.start + (off_t)(state->length - length_before), SEEK_SET) < 0) {
        return errno;
    }
    return spread.error;
}
