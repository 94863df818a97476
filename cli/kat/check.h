/* One record against one algorithm on one back end. */
#ifndef AGLAR_CLI_KAT_CHECK_H
#define AGLAR_CLI_KAT_CHECK_H

#include "cli/kat/subject.h"

typedef enum kat_problem {
    KAT_NO_PROBLEM,
    KAT_WRONG_KIND,   /* the algorithm has no such field */
    KAT_WRONG_LENGTH, /* in_file and computed are lengths */
    KAT_WRONG_BYTE,   /* in_file and computed are the bytes at `offset` */
    KAT_REFUSED,      /* the true tag is refused */
    KAT_FORGERY_ACCEPTED,
    KAT_OUT_OF_RANGE,  /* Steps, or the length of Z */
    KAT_NO_ANSWER,     /* in an ACVP response */
    KAT_WRONG_VERDICT, /* in_file is whether ACVP's decryption is to pass */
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

/* Gives the first problem found. */
kat_finding kat_check(const kat_record *record, const kat_subject *subject);

kat_finding kat_check_length(const kat_record *record, kat_field field, size_t len);

/* `results` holds `copies` of what the field should be, end to end. */
kat_finding kat_compare(const kat_record *record, kat_field field, const uint8_t *results,
                        size_t copies, const char *operation);

#endif
