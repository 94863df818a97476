/* The usual mistakes of a port, tried against each record of a file. */
#ifndef AGLAR_CLI_KAT_MISTAKES_H
#define AGLAR_CLI_KAT_MISTAKES_H

#include "cli/kat/subject.h"

/* A bit for each mistake. Starts as zeros. */
typedef struct kat_suspects {
    unsigned cleared;   /* would not have given some record */
    unsigned confirmed; /* gave a wrong record */
} kat_suspects;

void kat_try_mistakes(kat_suspects *suspects, const kat_subject *subject, const kat_record *record,
                      bool is_wrong);

/* The mistake that gives the file, in words that need no JSON escape; or NULL. */
const char *kat_culprit(const kat_suspects *suspects);

/* The name of the competition's Ascon v1.2 variant whose file begins with this record, or NULL. */
const char *kat_competition_ascon(const kat_record *record);

#endif
