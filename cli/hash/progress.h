/* The progress bar of aglar hash. */
#ifndef AGLAR_CLI_HASH_PROGRESS_H
#define AGLAR_CLI_HASH_PROGRESS_H

#include "host/hash/job.h"

/* `total` is in bytes, or 0 to learn it as the files are found. */
void hash_progress_start(uint64_t total);

/* A hash_watcher. */
void hash_progress_watch(hash_event event, uint64_t bytes);

#endif
