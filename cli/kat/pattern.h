/* What the wrong records of a file have in common, and what the right ones leave untested. */
#ifndef AGLAR_CLI_KAT_PATTERN_H
#define AGLAR_CLI_KAT_PATTERN_H

#include "cli/kat/check.h"

enum { KAT_MEASURES = 3 }; /* the message's length, the side input's, and the greater */

/* Starts as zeros. */
typedef struct kat_pattern {
    /* A bit for each trait of a record. Indexed by whether the record is wrong. */
    unsigned some_have[2], some_lack[2];
    size_t past_longest_right[KAT_MEASURES], shortest_wrong[KAT_MEASURES];
    size_t longest_answer;
    bool some_ciphertext_is_wrong, some_ciphertext_is_right;
} kat_pattern;

void kat_pattern_add(kat_pattern *pattern, const kat_subject *subject, const kat_record *record,
                     const kat_finding *finding);

kat_summary kat_pattern_summary(const kat_pattern *pattern, kat_kind kind);

/* The loops that no record is long enough to enter. */
kat_summary kat_untested_paths(const kat_pattern *pattern, const kat_subject *subject);

#endif
