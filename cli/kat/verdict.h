/* Judging a whole file in one pass, and telling the result. */
#ifndef AGLAR_CLI_KAT_VERDICT_H
#define AGLAR_CLI_KAT_VERDICT_H

#include "cli/kat/input.h"
#include "cli/kat/mistakes.h"
#include "cli/kat/pattern.h"

enum { KAT_FAILURES_SHOWN = 20 };

/* Bit i stands for aglar_backend_at(i). */
typedef unsigned kat_backends;

typedef struct kat_failure {
    uint64_t position;
    uint64_t line; /* 0 in JSON, where `count` is the tcId */
    bool has_count;
    uint64_t count;
    kat_kind kind;
    size_t message_len, side_len;
    kat_backends backends; /* all that fail; the finding is that of the first */
    kat_finding finding;
} kat_failure;

/* How the records fare under one algorithm. */
typedef struct kat_tally {
    kat_subject subject;
    kat_backends backends;
    uint64_t records;
    uint64_t modelled;  /* with a partial byte, which no back end takes */
    uint64_t refused;   /* forgeries, which any algorithm would refuse */
    uint64_t matched;   /* the others that are right on some back end */
    uint64_t resembled; /* right on none, but nearly */
    uint64_t failed;    /* wrong on some back end */
    kat_failure failures[KAT_FAILURES_SHOWN];
    kat_pattern pattern;
    kat_cause cause; /* sought only once the file has failed */
} kat_tally;

/* `backend` is NULL for all. False if none has the algorithm. */
bool kat_tally_start(kat_tally *tally, const char *algorithm, const char *backend);

/* Checks a record on each back end, and gives the first problem. */
kat_problem kat_tally_add(kat_tally *tally, const kat_record *record);

/* From best to worst. */
typedef enum kat_outcome { KAT_PASSED, KAT_FAILED, KAT_UNMATCHED, KAT_UNREADABLE } kat_outcome;

/* The records of one kind. */
typedef struct kat_part {
    kat_outcome outcome;
    uint64_t records;
    kat_tally tally;   /* if unmatched, that of the closest algorithm, or else zeros */
    kat_summary cause; /* of the failures, if one explains them all */
} kat_part;

typedef struct kat_verdict {
    kat_outcome outcome;
    kat_reading reading;
    kat_part parts[KAT_KINDS];
    size_t part_count;
} kat_verdict;

/* `algorithm` is NULL to work it out, and `backend` is NULL for all. See kat_read for the rest. */
void kat_judge(kat_verdict *verdict, kat_source *source, kat_source *response,
               const char *algorithm, const char *backend);

/* Prints nothing for an unreadable file. */
void kat_print_text(const char *name, const kat_verdict *verdict);

/* One object. */
void kat_print_json(const char *name, const kat_verdict *verdict);

#endif
