/* What known answers are about: a cipher, a hash or a bare permutation. */
#ifndef AGLAR_CLI_KAT_SUBJECT_H
#define AGLAR_CLI_KAT_SUBJECT_H

#include "cli/kat/record.h"

#include <aglar.h>

enum { KAT_MAX_STATE_SIZE = 64 };

/* A row of lib/algorithm_list.h, which explains the fields. */
typedef struct kat_permutation {
    const char *name;
    unsigned kind;
    void (*permute)(uint32_t *state, unsigned steps);
    const char *folder;
    size_t size, word_size;
    unsigned slim_steps, big_steps, least_steps, most_steps;
    const char *unit;
} kat_permutation;

/* Ends with a row of zeros. */
extern const kat_permutation kat_permutations[];

/* For the command's tables, beside the library's names. Ends with NULL. */
extern const char *const kat_permutation_names[];

typedef struct kat_subject {
    const char *name;
    kat_kind kind;
    const kat_permutation *permutation; /* itself, or the one that it is built on */
    size_t block_size;
    size_t official_size; /* of a digest in the official known answers */
    bool is_xof, is_customized;
    aglar_aead_algorithm cipher;
    aglar_hash_algorithm hash;
} kat_subject;

/* Takes a name as cli_find_name gives it. */
kat_subject kat_subject_named(const char *name);

/* The same from the user, on a back end that may be NULL. Returns an exit status. */
int kat_find_subject(kat_subject *subject, const char *typed, const char *backend);

/* False if the back end lacks it. A bare permutation always runs on the fastest. */
bool kat_subject_bind(kat_subject *subject, const char *backend);

/* Only Ascon's standard has partial bytes, truncated tags and nonce masking. */
static inline bool kat_is_ascon(const kat_subject *subject)
{
    return subject->permutation->kind == AGLAR_PERMUTATION_ASCON;
}

static inline bool kat_is_sparkle(const kat_subject *subject)
{
    return subject->permutation->kind <= AGLAR_PERMUTATION_SPARKLE512;
}

/* Those of a bare permutation's record. */
static inline uint64_t kat_steps(const kat_subject *subject, const kat_record *record)
{
    return record->fields[KAT_STEPS].line != 0 ? record->fields[KAT_STEPS].number
                                               : subject->permutation->big_steps;
}

#endif
