/* What the wrong records of a file have in common. */
#ifndef AGLAR_CLI_KAT_PATTERN_H
#define AGLAR_CLI_KAT_PATTERN_H

#include "cli/kat/check.h"

enum { KAT_MEASURES = 3 }; /* the message's length, the side input's, and the greater */

/* Starts as zeros. */
typedef struct kat_pattern {
    /* A bit for each trait of a record. Indexed by whether the record is wrong. */
    unsigned some_have[2], some_lack[2];
    size_t past_longest_right[KAT_MEASURES], shortest_wrong[KAT_MEASURES];
    bool some_ciphertext_is_wrong, some_ciphertext_is_right;
} kat_pattern;

void kat_pattern_add(kat_pattern *pattern, const kat_subject *subject, const kat_record *record,
                     const kat_finding *finding);

/* In words that need no JSON escape; empty if nothing stands out. */
typedef struct kat_summary {
    char text[200];
} kat_summary;

kat_summary kat_pattern_summary(const kat_pattern *pattern, kat_kind kind);

#endif
