/* One file on its way from a name to a digest. Files are read, never mapped, so one that
 * shrinks meanwhile merely ends early. */
#ifndef AGLAR_HOST_HASH_JOB_H
#define AGLAR_HOST_HASH_JOB_H

#include "host/hash/method.h"
#include "host/os/io.h"

typedef struct hash_job {
    /* From whoever supplies it, who also sets the state's method. */
    const char *name;
    const uint8_t *expected; /* a digest to compare with, or NULL */
    bool is_regular;         /* already known to be, and then `size` is set */
    uint64_t size;           /* as first seen; only a hint */

    /* A job that has ended when it is supplied only keeps a note's place in the order. */
    bool has_ended;
    int note;
    uint64_t line;
    const char *problem;
    bool is_untagged;

    /* The outcome: an errno value, or else a state that has taken in the whole file. */
    int error;
    hash_state state;
    aglar_os_file fd; /* negative unless open */
} hash_job;

/* What a progress bar needs to know. Any thread may tell it. */
typedef enum hash_event {
    HASH_FOUND,            /* so many more bytes are to be read */
    HASH_END_OUT_OF_SIGHT, /* those found are only a part of the work */
    HASH_READ,             /* so many more bytes */
    HASH_REPORTED,         /* the next report may be long in coming */
    HASH_TYPING_BEGINS,    /* an input is a terminal */
    HASH_TYPING_ENDS
} hash_event;

typedef void hash_watcher(hash_event event, uint64_t bytes);

/* Lanes whose data lay exactly 64 KiB apart would share one set of the cache, so a block has room
 * for a gap of three lines after each leaf. */
enum { HASH_GAP = 192, HASH_BLOCK_SLACK = HASH_MAX_BLOCK_LEAVES * HASH_GAP };

/* Without the slack. */
size_t hash_block_size(const hash_method *method);

/* False, with the job ended, if the file cannot be opened. */
bool hash_job_open(hash_job *job);
void hash_job_end(hash_job *job, int error);

/* The room that a job is likely to take in its next round. */
size_t hash_job_room(const hash_job *job);

/* Reads the next piece of each of these regular files, all of one method, and hashes the pieces
 * side by side. `block` has hash_block_size bytes and the slack. Returns how many bytes were read.
 */
size_t hash_round(hash_job *const *jobs, size_t count, uint8_t *block);

#endif
