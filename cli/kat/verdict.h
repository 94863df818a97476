/* Judging a whole file in one pass, and telling the result. */
#ifndef AGLAR_CLI_KAT_VERDICT_H
#define AGLAR_CLI_KAT_VERDICT_H

#include "cli/kat/check.h"

enum { KAT_FAILURES_SHOWN = 20 };

/* Bit i stands for aglar_backend_at(i). */
typedef unsigned kat_backends;

typedef struct kat_failure {
    uint64_t position;
    uint64_t line;
    bool has_count;
    uint64_t count;
    kat_backends backends; /* all that fail; the finding is that of the first */
    kat_finding finding;
} kat_failure;

/* How the records fare under one algorithm. */
typedef struct kat_tally {
    const char *algorithm;
    kat_backends backends;
    uint64_t matched;   /* right on some back end */
    uint64_t resembled; /* right on none, but nearly */
    uint64_t failed;    /* wrong on some back end */
    kat_failure failures[KAT_FAILURES_SHOWN];
} kat_tally;

typedef enum kat_outcome { KAT_PASSED, KAT_FAILED, KAT_UNMATCHED, KAT_UNREADABLE } kat_outcome;

typedef struct kat_verdict {
    kat_outcome outcome;
    uint64_t records;
    kat_tally tally; /* if unmatched, that of the closest algorithm, or else zeros */
    kat_error error;
} kat_verdict;

/* `algorithm` is NULL to work it out, and `backend` is NULL for all. */
void kat_judge(kat_verdict *verdict, cli_lines *lines, const char *algorithm, const char *backend);

/* Prints nothing for an unreadable file. */
void kat_print_text(const char *name, const kat_verdict *verdict);

/* One object. */
void kat_print_json(const char *name, const kat_verdict *verdict);

#endif
