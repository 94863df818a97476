/*
 * Cutting a file, or a range of it, into runs of chunks that threads work on side by side. One
 * thread at a time calls aglar_runs_next; any thread seals or opens a run; deliver them in order,
 * and stop at the first that failed.
 *
 * A run may be worked on in place, with out == in. Its plaintext then lies a chunk to each stride,
 * with gaps where the tags go. That suits a run whose plaintext is not wanted, as in a rekey.
 */
#ifndef AGLAR_LIB_FILES_RUNS_H
#define AGLAR_LIB_FILES_RUNS_H

#include "lib/files/problem.h"

/* A full chunk with its tag. */
size_t aglar_stride(const aglar_stream *stream);

/* How many chunks to work on at once, if memory allows: whole rounds of the lanes. */
size_t aglar_ideal_run_chunks(const aglar_stream *stream);

/* For one thread: whole strides, enough to fill the lanes if that takes no more than a few MiB. */
size_t aglar_buffer_size(const aglar_stream *stream);

/* From the bytes after the header. False if no file has that many. */
bool aglar_plaintext_size(uint64_t *size, const aglar_stream *stream, uint64_t sealed_size);

/* The chunk that holds this offset of the plaintext. Past the end that is the last, since only it
 * tells a short file from one that was cut. */
uint64_t aglar_chunk_to_read(const aglar_stream *stream, uint64_t offset, uint64_t sealed_size);

/* Plaintext offsets, `end` not included. */
typedef struct aglar_range {
    uint64_t start;
    uint64_t end;
} aglar_range;

#define AGLAR_WHOLE_FILE ((aglar_range){0, UINT64_MAX})

typedef struct aglar_runs {
    size_t in_stride; /* the input that makes a full chunk */
    uint64_t wanted;  /* the most input that later runs look at; read no further */
    bool has_ended;   /* no run follows */

    /* Private. */
    const aglar_stream *stream;
    aglar_range range;
    uint64_t index;
} aglar_runs;

typedef struct aglar_run {
    size_t in_len; /* the input that it takes; the rest begins the next run */
    bool last;     /* it holds the file's last chunk */
    int status;    /* of the chunk that follows its output */

    /* Private. */
    uint64_t index;
    size_t verified; /* whole chunks, with those dropped */
    const uint8_t *out;
    size_t out_from, out_to;
    bool is_spaced;
} aglar_run;

/* The input is plaintext. */
void aglar_runs_to_seal(aglar_runs *runs, const aglar_stream *stream);

/* The input is what follows the header. If it can seek, give its size, and skip as many bytes as
 * this returns; if not, give 0, and chunks before the range are dropped as they come. */
uint64_t aglar_runs_to_open(aglar_runs *runs, const aglar_stream *stream, aglar_range range,
                            uint64_t sealed_size);

/* The next run, out of `available` bytes of input. `at_end` says that no more will come. */
aglar_run aglar_runs_next(aglar_runs *runs, size_t available, bool at_end);

/* `out` takes a stride for each chunk begun, and one more. */
void aglar_run_seal(aglar_run *run, const aglar_runs *runs, uint8_t *out, const uint8_t *in);
void aglar_run_open(aglar_run *run, const aglar_runs *runs, uint8_t *out, const uint8_t *in);

/* Opens a run of a whole file in place, and seals it under another stream of the same cipher and
 * chunk size. A run that fails has no output. */
void aglar_run_rekey(aglar_run *run, const aglar_runs *runs, const aglar_stream *to,
                     uint8_t *bytes);

/* The next piece of the run's output, cut to the range; empty when there is no more. Only
 * plaintext that was opened in place comes in more than one. */
aglar_bytes aglar_run_take(aglar_run *run, const aglar_runs *runs);

/* The run's status, and its cause if it failed. */
int aglar_run_verdict(const aglar_run *run, const aglar_runs *runs, aglar_problem *problem);

#endif
