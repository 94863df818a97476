/* Checksum lists and verdicts, on standard output. */
#ifndef AGLAR_CLI_HASH_LIST_WRITER_H
#define AGLAR_CLI_HASH_LIST_WRITER_H

#include "host/hash/method.h"
#include "lib/files/checksum_list.h"

typedef struct list_writer {
    bool is_tagged;
    bool is_binary;
    bool ends_with_zero;
    aglar_list_seal seal; /* of the MACs written so far */
} list_writer;

/* `digest` has the first HASH_DIGEST_PIECE bytes. Only a longer one needs `state`, for the rest. */
void list_write_entry(list_writer *writer, const hash_method *method, const char *name,
                      const uint8_t *digest, hash_state *state);

/* Nothing, unless MACs have been written. */
void list_write_seal(list_writer *writer);

void list_write_comment(const char *line);

/* As in "name: OK". */
void list_write_verdict(const char *name, const char *verdict);

#endif
