/* Hashes files in lanes and threads, and reports them in the order in which they were added.
 * Memory and open descriptors are bounded. One thread makes all of these calls, and the reporter
 * runs on it, from inside them. */
#ifndef AGLAR_CLI_HASH_QUEUE_H
#define AGLAR_CLI_HASH_QUEUE_H

#include "cli/hash/job.h"

#include <sys/stat.h>

typedef struct hash_queue hash_queue;

typedef void hash_reporter(void *user, hash_job *job);

/* NULL if there is no memory. */
hash_queue *hash_queue_create(const hash_methods *methods, size_t threads, hash_reporter *report,
                              void *user);

/* Tells the progress bar the size of all the work. Otherwise it learns that as files are added. */
void hash_queue_foretell(hash_queue *queue, uint64_t total);

/* stat, which takes "-" for standard input. */
bool hash_look_up(const char *name, struct stat *status);

/* Adds a file; "-" is standard input. `expected` and `status` may be NULL. What is not a regular
 * file is read at once, with nothing else under way, since reading it can have effects. */
void hash_queue_add(hash_queue *queue, const hash_method *method, const char *name,
                    const uint8_t *expected, const struct stat *status);

/* Adds a job that only keeps its place in the order: its name, note, line and error. */
void hash_queue_add_note(hash_queue *queue, hash_job note);

/* Reports everything added so far. */
void hash_queue_drain(hash_queue *queue);

/* Drains, and frees the queue. */
void hash_queue_finish(hash_queue *queue);

#endif
