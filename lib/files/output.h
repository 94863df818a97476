/* An encrypted file that a client writes through a callback, armored or not. Every failure is
 * explained in `problem`, and spoils the output: it can then never be finished. */
#ifndef AGLAR_LIB_FILES_OUTPUT_H
#define AGLAR_LIB_FILES_OUTPUT_H

#include "lib/files/armor.h"

typedef struct aglar_sink {
    void *user;
    /* All of it. False makes the call return AGLAR_ERR_IO. */
    bool (*write)(void *user, const uint8_t *data, size_t len);
} aglar_sink;

/* About 35 KB. */
typedef struct aglar_output {
    aglar_writer writer;
    aglar_problem problem;

    /* Private. */
    aglar_sink sink;
    bool is_armored;
    int status;
    size_t buffer_used;
    aglar_armor_writer armor;
} aglar_output;

/* Whether a writer would take this setup, and the size of a good buffer for it. */
int aglar_output_plan(size_t *buffer_size, const aglar_writer_setup *setup, aglar_problem *problem);

/* Makes the header, which any of the later calls writes first. So the sink need not be open yet.
 * The platform must outlive the output. */
int aglar_output_start(aglar_output *output, const aglar_writer_setup *setup, bool armor,
                       const aglar_sink *sink, const aglar_platform *platform, uint8_t *buffer,
                       size_t size);

int aglar_output_write(aglar_output *output, const uint8_t *data, size_t len);
int aglar_output_flush(aglar_output *output); /* whole chunks only */
int aglar_output_finish(aglar_output *output);

/* For runs.h, in place of the three above: each run that was sealed under writer.stream, in turn.
 * The `last` one finishes the file. */
int aglar_output_write_sealed(aglar_output *output, const uint8_t *data, size_t len, bool last);

/* Wipes it, `problem` too, and as much of the buffer as was used. */
void aglar_output_wipe(aglar_output *output);

#endif
