/* One record against one algorithm on one back end. */
#ifndef AGLAR_CLI_KAT_CHECK_H
#define AGLAR_CLI_KAT_CHECK_H

#include "cli/kat/compute.h"

/* So many right bytes are no accident. */
enum { KAT_BEYOND_CHANCE = 8 };

typedef enum kat_problem {
    KAT_NO_PROBLEM,
    KAT_WRONG_KIND,   /* the algorithm has no such field */
    KAT_WRONG_LENGTH, /* in_file and computed are lengths */
    KAT_WRONG_BYTE,   /* in_file and computed are the bytes at `offset` */
    KAT_REFUSED,      /* the true tag is refused */
    KAT_FORGERY_ACCEPTED,
    KAT_OUT_OF_RANGE,
    KAT_NO_ANSWER,     /* in an ACVP response */
    KAT_WRONG_VERDICT, /* in_file is whether the file calls the record genuine */
    KAT_NO_MEMORY,
} kat_problem;

typedef struct kat_finding {
    kat_problem problem;
    kat_field field;
    const char *operation; /* "encryption", "batch hashing" and so on; NULL if none ran */
    size_t offset;
    size_t in_file;
    size_t computed;
    bool resembles; /* wrong, but too much of it is right for chance */
} kat_finding;

/* Gives the first problem found. An offset in CT counts on through the tag. */
kat_finding kat_check(const kat_record *record, const kat_subject *subject);

#endif
