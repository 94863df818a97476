/* One input with every thread to itself: a tree's leaves are hashed by all of them, and any other
 * hash gets a second thread to read ahead. */
#ifndef AGLAR_HOST_HASH_ONE_INPUT_H
#define AGLAR_HOST_HASH_ONE_INPUT_H

#include "host/hash/job.h"

enum { HASH_MAX_THREADS = 32 };

/* Takes the rest of `fd` into `state`. `buffer` has a block and its slack for each thread. Returns
 * 0 or an errno value. */
int hash_one_input(hash_state *state, aglar_os_file fd, uint8_t *buffer, size_t threads,
                   hash_watcher *watch);

#endif
