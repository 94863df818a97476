/* What a reader and a writer hold. */
#ifndef AGLAR_HOST_HANDLES_H
#define AGLAR_HOST_HANDLES_H

#include "host/destination.h"
#include "host/keys.h"
#include "host/origin.h"
#include "host/platform.h"
#include "lib/files/output.h"

/* A file cipher on the back end that was chosen. It points into itself. */
typedef struct aglar_bound_cipher {
    aglar_stream_cipher cipher;
    aglar_aead_algorithm aead;
    aglar_hash_algorithm xof;
} aglar_bound_cipher;

/* `backend` may be NULL. */
int aglar_bind_cipher(aglar_bound_cipher *bound, const aglar_stream_cipher *cipher,
                      const char *backend, aglar_file_error *error);

struct aglar_file_reader {
    enum {
        AGLAR_READER_LOCKED,
        AGLAR_READER_OPEN,
        AGLAR_READER_SPENT /* by a call that takes the whole file */
    } stage;
    aglar_origin origin;
    aglar_host_platform platform;
    aglar_file_options options; /* of its pointers, only the context and those for progress hold */
    aglar_secret context;
    aglar_bound_cipher cipher;
    uint8_t *buffer; /* NULL until the first read */
    aglar_input input;
    char path[]; /* empty unless it was opened by one */
};

/* Explains a status that a call on reader->input has returned. */
int aglar_reader_explain(const aglar_file_reader *reader, int status, aglar_file_error *error);

/* For a call that takes the whole file. */
int aglar_reader_spend(aglar_file_reader *reader, aglar_file_error *error);

/* No tag is shorter. */
enum { AGLAR_WRITER_TAIL_SIZE = 16 };

struct aglar_file_writer {
    enum {
        AGLAR_WRITER_FRESH,
        AGLAR_WRITER_WRITING,
        AGLAR_WRITER_COMPLETE /* but for its tail */
    } stage;
    uint64_t owner;
    aglar_file_error failure; /* the first, which every later call repeats */
    aglar_destination destination;
    aglar_host_platform platform;
    aglar_file_options options; /* of its pointers, only those for progress hold */
    aglar_bound_cipher cipher;
    uint8_t *buffer;
    /* The last bytes of a whole input, held back so that the file opens only if it is finished. */
    uint8_t tail[AGLAR_WRITER_TAIL_SIZE];
    aglar_output output;
};

/* aglar_file_create, with the cipher already bound or else NULL. */
int aglar_writer_create(aglar_file_writer **writer, aglar_file_place to,
                        aglar_destination_rules rules, const aglar_stream_cipher *cipher,
                        const aglar_file_keys *keys, const aglar_file_options *options,
                        aglar_file_error *error);

/* Explains a status that a call on writer->output has returned. */
int aglar_writer_explain(const aglar_file_writer *writer, int status, aglar_file_error *error);

#endif
