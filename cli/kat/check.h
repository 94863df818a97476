/* One record against one algorithm on one back end. */
#ifndef AGLAR_CLI_KAT_CHECK_H
#define AGLAR_CLI_KAT_CHECK_H

#include "cli/kat/reader.h"

typedef enum kat_problem {
    KAT_NO_PROBLEM,
    KAT_WRONG_KIND,   /* a hash's record for a cipher, or the reverse */
    KAT_WRONG_LENGTH, /* in_file and computed are lengths */
    KAT_WRONG_BYTE,   /* in_file and computed are the bytes at `offset` */
    KAT_REFUSED,      /* the true tag is refused */
    KAT_FORGERY_ACCEPTED,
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

bool kat_backend_has(const char *backend, const char *algorithm);

/* The back end must have the algorithm. Gives the first problem found. */
kat_finding kat_check(const kat_record *record, const char *algorithm, const char *backend);

#endif
