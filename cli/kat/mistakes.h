/* Naming the mistake of a port that would have written a file. */
#ifndef AGLAR_CLI_KAT_MISTAKES_H
#define AGLAR_CLI_KAT_MISTAKES_H

#include "cli/kat/subject.h"

/* A file's records, kept in case it fails, as far as a fixed room allows. Starts as zeros. */
typedef struct kat_evidence {
    struct kat_exhibit *first;
    size_t size;
} kat_evidence;

/* May take the record's bytes from it. */
void kat_keep(kat_evidence *evidence, kat_record *record);
void kat_evidence_clear(kat_evidence *evidence);

typedef struct kat_cause {
    unsigned likelihood; /* 0 if none was found; the greater, the simpler it is */
    kat_summary summary;
} kat_cause;

/* The fewest mistakes that give every record. */
kat_cause kat_find_cause(const kat_evidence *evidence, const kat_subject *subject);

/* The name of the competition's Ascon v1.2 variant whose file begins with this record, or NULL. */
const char *kat_competition_ascon(const kat_record *record);

#endif
