#include "cli/hash/spread.h"

#include "cli/console/progress.h"
#include "host/least.h"
#include "host/os/io.h"
#include "host/pool.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TREE_SLOTS = 2 * HASH_MAX_THREADS };

typedef struct spread_block {
    uint8_t *data;
    uint64_t offset;
    size_t len;
    int error;
    size_t piece_count;
    aglar_hash_piece pieces[HASH_MAX_BLOCK_LEAVES];
    uint8_t leaf_digests[HASH_MAX_BLOCK_LEAVES * HASH_LEAF_DIGEST_SIZE];
} spread_block;

typedef struct spreader {
    hash_state *state;
    const hash_method *method;
    int fd;
    bool reads_in_turn; /* otherwise each thread reads at an offset of its own */
    off_t next_offset;
    size_t block_size;
    uint8_t *buffer;
    int error;
    spread_block blocks[TREE_SLOTS];
} spreader;

/* Stops at the first short piece. */
static void read_block(const spreader *spread, spread_block *block)
{
    const size_t size = spread->method->is_tree ? HASH_LEAF_SIZE : spread->block_size;
    ssize_t got = 0;

    block->len = 0;
    block->piece_count = 0;
    do {
        uint8_t *piece = block->data + block->len + (block->piece_count * HASH_GAP);

        got = spread->reads_in_turn
                  ? aglar_os_read_full(spread->fd, piece, size)
                  : aglar_os_read_full_at(spread->fd, piece, size, block->offset + block->len);
        block->error = got < 0 ? errno : 0;
        got = got < 0 ? 0 : got;
        block->pieces[block->piece_count++] =
            (aglar_hash_piece){.in = piece, .in_len = (size_t)got};
        block->len += (size_t)got;
    } while ((size_t)got == size && block->len < spread->block_size);
}

static bool take_block(void *user, size_t slot, size_t thread)
{
    spreader *spread = user;
    spread_block *block = &spread->blocks[slot];

    /* Of a tree's block only the digests wait, so a thread can reuse memory that it has cached. */
    block->data = spread->buffer + (spread->method->is_tree ? thread : slot) *
                                       (spread->block_size + HASH_BLOCK_SLACK);
    if (spread->reads_in_turn) {
        read_block(spread, block);
        return block->len == spread->block_size;
    }
    block->offset = (uint64_t)spread->next_offset;
    spread->next_offset += (off_t)spread->block_size;
    return true;
}

static void digest_block(void *user, size_t slot)
{
    spreader *spread = user;
    spread_block *block = &spread->blocks[slot];

    if (!spread->reads_in_turn) {
        read_block(spread, block);
    }
    if (spread->method->is_tree) {
        hash_digest_leaves(spread->method, block->leaf_digests, block->pieces, block->piece_count);
    }
}

/* The first short block is the end, whatever a growing file has put in later ones. */
static bool absorb_block(void *user, size_t slot)
{
    spreader *spread = user;
    const spread_block *block = &spread->blocks[slot];

    hash_state_absorb(spread->state, spread->method->is_tree ? block->leaf_digests : block->data,
                      block->len);
    cli_progress_add(block->len);
    spread->error = block->error;
    return block->len == spread->block_size;
}

/* Returns the file's position if threads may read at offsets of their own, or else -1. The
 * kernel's made-up files claim to be tiny, and have to be read in order. */
static off_t prepare_input(int fd, const hash_method *method)
{
    struct stat status;

    if (fstat(fd, &status) != 0) {
        return -1;
    }
    aglar_os_widen_pipe(fd);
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
    const size_t threads = aglar_least(means->threads, method->is_tree ? HASH_MAX_THREADS : 2);
    const off_t start = prepare_input(fd, method);
    spreader spread = {
        .state = state,
        .method = method,
        .fd = fd,
        .next_offset = start,
        .reads_in_turn = start < 0,
        .block_size = hash_block_size(method),
        .buffer = means->buffer,
    };

    aglar_pool_run(&(aglar_pool_steps){take_block, digest_block, absorb_block, NULL}, &spread,
                   threads, method->is_tree ? TREE_SLOTS : threads);

    /* Standard input may be read again, by this command or the next. */
    if (start >= 0 && spread.error == 0 &&
        lseek(fd, start + (off_t)(state->length - length_before), SEEK_SET) < 0) {
        return errno;
    }
    return spread.error;
}
