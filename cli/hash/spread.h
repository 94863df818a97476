/* One input with every thread to itself: a tree's leaves are hashed by all of them, and any other
 * hash gets a second thread to read ahead. */
#ifndef AGLAR_CLI_HASH_SPREAD_H
#define AGLAR_CLI_HASH_SPREAD_H

#include "cli/hash/job.h"

enum { HASH_MAX_THREADS = 32 };

typedef struct spread_means {
    uint8_t *buffer; /* a block and its slack for each thread */
    size_t threads;
} spread_means;

/* Takes the rest of `fd` into `state`. Returns 0 or an errno value. */
int hash_spread(hash_state *state, int fd, const spread_means *means);

#endif
