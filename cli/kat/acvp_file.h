/* The JSON of an ACVP file: its vector set, and each case as a record. */
#ifndef AGLAR_CLI_KAT_ACVP_FILE_H
#define AGLAR_CLI_KAT_ACVP_FILE_H

#include "cli/kat/acvp.h"

#include <jansson.h>

enum { ACVP_MOST_BITS = 65536 }; /* of an input or an output */

typedef struct acvp_file {
    json_t *root;
    json_t *set;   /* the root, or on the wire its second element */
    json_t *cases; /* by tcId */
} acvp_file;

/* Checks the structure down to the tcIds. Close the file whatever this returns. */
bool acvp_load(acvp_file *file, cli_lines *lines, kat_error *error);
void acvp_close(acvp_file *file);

/* The library's name for a prompt's mode, or NULL. */
const char *acvp_algorithm(const acvp_file *file, kat_error *error);

/* The file's case with the same tcId, or NULL. */
json_t *acvp_twin(const acvp_file *file, const json_t *test);

typedef struct acvp_case {
    kat_record record; /* first, so that a kat_check_fn finds the rest; the nonce is masked */
    bool decrypts;     /* CT and Tag are then inputs, and lie apart */
    bool has_partial_byte;
    size_t answer_len; /* of the tag or the digest */
    bool is_answered, is_to_pass;
} acvp_case;

/* Reads the inputs. Clear the record whatever this returns. */
bool acvp_read_case(acvp_case *c, const kat_subject *subject, const json_t *group,
                    const json_t *test, kat_error *error);

/* Reads hex of any length into a field, which stays absent if the key is. */
bool acvp_read_hex(acvp_case *c, kat_field field, const json_t *test, const char *key,
                   kat_error *error);

#endif
