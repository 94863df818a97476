/* Hashes many files in lanes and threads, and reports them in the order in which they came. Memory
 * and open descriptors are bounded. What is not a regular file is read with nothing else under
 * way, since reading it can have effects. */
#ifndef AGLAR_HOST_HASH_QUEUE_H
#define AGLAR_HOST_HASH_QUEUE_H

#include "host/hash/job.h"

typedef enum hash_supply { HASH_JOB, HASH_WOULD_WAIT, HASH_NO_MORE } hash_supply;

/* Any thread may call these, and `supply` may run while `report` does. */
typedef struct hash_client {
    /* Fills in a zeroed job, whose pointers must last until the next call. It waits for input only
     * if `may_wait`, which means that all earlier jobs have been reported. */
    hash_supply (*supply)(void *user, hash_job *job, bool may_wait);
    void (*report)(void *user, hash_job *job);
    void *user;
    hash_watcher *watch;
} hash_client;

/* False if there is no memory to begin. */
bool hash_run_queue(const hash_client *client, const hash_methods *methods, size_t threads);

#endif
