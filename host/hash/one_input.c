#include "host/hash/one_input.h"

#include "host/least.h"
#include "host/os/io.h"
#include "host/os/status.h"
#include "host/pool.h"

#include <errno.h>

enum { TREE_SLOTS = 2 * HASH_MAX_THREADS };

typedef struct input_block {
    uint8_t *data;
    uint64_t offset;
    size_t len;
    int error;
    size_t piece_count;
    aglar_hash_piece pieces[HASH_MAX_BLOCK_LEAVES];
    uint8_t leaf_digests[HASH_MAX_BLOCK_LEAVES * HASH_LEAF_DIGEST_SIZE];
} input_block;

typedef struct input_reader {
    hash_state *state;
    hash_watcher *watch;
    const hash_method *method;
    aglar_os_file fd;
    bool reads_in_turn; /* otherwise each thread reads at an offset of its own */
    int64_t next_offset;
    size_t block_size;
    uint8_t *buffer;
    int error;
    input_block blocks[TREE_SLOTS];
} input_reader;

/* Stops at the first short piece. */
static void read_block(const input_reader *input, input_block *block)
{
    const size_t size = input->method->is_tree ? HASH_LEAF_SIZE : input->block_size;
    ptrdiff_t got = 0;

    block->len = 0;
    block->piece_count = 0;
    do {
        uint8_t *piece = block->data + block->len + (block->piece_count * HASH_GAP);

        got = input->reads_in_turn
                  ? aglar_os_read_full(input->fd, piece, size)
                  : aglar_os_read_full_at(input->fd, piece, size, block->offset + block->len);
        block->error = got < 0 ? errno : 0;
        got = got < 0 ? 0 : got;
        block->pieces[block->piece_count++] =
            (aglar_hash_piece){.in = piece, .in_len = (size_t)got};
        block->len += (size_t)got;
    } while ((size_t)got == size && block->len < input->block_size);
}

static bool take_block(void *user, size_t slot, size_t thread)
{
    input_reader *input = user;
    input_block *block = &input->blocks[slot];

    /* Of a tree's block only the digests wait, so a thread can reuse memory that it has cached. */
    block->data = input->buffer +
                  (input->method->is_tree ? thread : slot) * (input->block_size + HASH_BLOCK_SLACK);
    if (input->reads_in_turn) {
        read_block(input, block);
        return block->len == input->block_size;
    }
    block->offset = (uint64_t)input->next_offset;
    input->next_offset += (int64_t)input->block_size;
    return true;
}

static void digest_block(void *user, size_t slot)
{
    input_reader *input = user;
    input_block *block = &input->blocks[slot];

    if (!input->reads_in_turn) {
        read_block(input, block);
    }
    if (input->method->is_tree) {
        hash_digest_leaves(input->method, block->leaf_digests, block->pieces, block->piece_count);
    }
}

/* The first short block is the end, whatever a growing file has put in later ones. */
static bool absorb_block(void *user, size_t slot)
{
    input_reader *input = user;
    const input_block *block = &input->blocks[slot];

    hash_state_absorb(input->state, input->method->is_tree ? block->leaf_digests : block->data,
                      block->len);
    input->watch(HASH_READ, block->len);
    input->error = block->error;
    return block->len == input->block_size;
}

/* Returns the file's position if threads may read at offsets of their own, or else -1. The
 * kernel's made-up files claim to be tiny, and have to be read in order. */
static int64_t prepare_input(aglar_os_file fd, const hash_method *method)
{
    aglar_os_status status;

    if (!aglar_os_status_of(fd, &status)) {
        return -1;
    }
    aglar_os_widen_pipe(fd);
    aglar_os_read_ahead(fd);

    const bool is_large = status.kind == AGLAR_OS_REGULAR && status.size > hash_block_size(method);
    return method->is_tree && is_large ? aglar_os_seek(fd, 0, AGLAR_OS_FROM_HERE) : -1;
}

int hash_one_input(hash_state *state, aglar_os_file fd, uint8_t *buffer, size_t threads,
                   hash_watcher *watch)
{
    const hash_method *method = state->method;
    const uint64_t length_before = state->length;
    const size_t used = aglar_least(threads, method->is_tree ? HASH_MAX_THREADS : 2);
    const int64_t start = prepare_input(fd, method);
    input_reader input = {
        .state = state,
        .watch = watch,
        .method = method,
        .fd = fd,
        .next_offset = start,
        .reads_in_turn = start < 0,
        .block_size = hash_block_size(method),
        .buffer = buffer,
    };

    aglar_pool_run(&(aglar_pool_steps){take_block, digest_block, absorb_block, NULL}, &input, used,
                   method->is_tree ? TREE_SLOTS : used);

    /* Standard input may be read again, by this command or the next. */
    if (start >= 0 && input.error == 0 &&
        aglar_os_seek(fd, start + (int64_t)(state->length - length_before), AGLAR_OS_FROM_START) <
            0) {
        return errno;
    }
    return input.error;
}
