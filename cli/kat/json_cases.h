/* The cases of an ACVP or Wycheproof file, as records. For use within kat_with_json. */
#ifndef AGLAR_CLI_KAT_JSON_CASES_H
#define AGLAR_CLI_KAT_JSON_CASES_H

#include "cli/kat/json_parse.h"
#include "cli/kat/subject.h"

enum { ACVP_MOST_BITS = 65536 }; /* of an input or an output */

typedef struct json_file {
    json_t *root;
    json_t *set; /* the root, or on the wire ACVP's second element */
    json_t *groups;
    json_t *cases; /* by tcId */
} json_file;

/* Set `error` and zero the rest. Clear the record at the end. */
typedef struct kat_cases {
    kat_error *error;
    json_file file;
    bool is_wycheproof;
    kat_subject subject;
    size_t group_index, next_index;
    json_t *group, *test;
    kat_record record;
} kat_cases;

/* Checks the structure down to the tcIds, and finds the algorithm. */
bool kat_load_cases(kat_cases *cases, kat_source *source);

/* Reads the next case: in ACVP, its inputs alone. False at the end, or with the error set. */
bool kat_next_case(kat_cases *cases);

#endif
