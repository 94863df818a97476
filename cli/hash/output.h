/* The lines on standard output. */
#ifndef AGLAR_CLI_HASH_OUTPUT_H
#define AGLAR_CLI_HASH_OUTPUT_H

#include "cli/hash/method.h"

typedef struct hash_line_style {
    bool is_tagged;
    bool is_binary;
    bool ends_with_zero;
} hash_line_style;

/* Ends the state, and prints its line of a checksum list. */
void hash_output_digest(const hash_line_style *style, hash_state *state, const char *name);

/* As in "name: OK". */
void hash_output_verdict(const char *name, const char *verdict);

#endif
