/* The threads that run rounds. An open file belongs to no thread: after each round it goes back
 * in line, so the work evens out whatever the files' sizes. One thread, the owner, makes all of
 * these calls, and runs rounds too. */
#ifndef AGLAR_CLI_HASH_ROUNDS_H
#define AGLAR_CLI_HASH_ROUNDS_H

#include "cli/hash/spread.h"
#include "host/os/thread.h"

#include <stdatomic.h>

typedef struct rounds_task {
    hash_job job;
    struct rounds_task *next;
    atomic_bool is_done; /* once set, the task is the owner's again */
} rounds_task;

typedef struct task_line {
    rounds_task *first;
    rounds_task *last;
} task_line;

typedef struct rounds_helper {
    struct hash_rounds *rounds;
    uint8_t *block;
    aglar_os_thread thread;
} rounds_helper;

typedef struct hash_rounds {
    spread_means means; /* its blocks serve the rounds too */
    size_t block_size;
    size_t open_limit;
    size_t helper_count;
    rounds_helper helpers[HASH_MAX_THREADS];

    aglar_os_mutex lock;
    aglar_os_condition work_waits;
    aglar_os_condition round_ended;
    size_t threads;
    task_line fresh;
    task_line resumed;
    uint64_t fresh_weight;
    size_t unfinished;
    size_t begun; /* and unfinished, so each may hold a descriptor */
    size_t idle_helpers;
    bool owner_waits;
    bool is_closing;
} hash_rounds;

void hash_rounds_init(hash_rounds *rounds, const spread_means *means, size_t block_size,
                      size_t open_limit);
void hash_rounds_add(hash_rounds *rounds, rounds_task *task);

/* Does or awaits a little of the work, on the way to finishing the oldest task. */
void hash_rounds_step(hash_rounds *rounds, const rounds_task *oldest);

/* Every task must be done. */
void hash_rounds_close(hash_rounds *rounds);

#endif
