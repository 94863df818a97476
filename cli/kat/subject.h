/* What known answers are about: a cipher, a hash or a bare permutation, and how to run it. */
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
    const char *family;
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
    const aglar_engine *engine; /* or NULL */
} kat_subject;

/* Takes a name as cli_find_name gives it. */
kat_subject kat_subject_named(const char *name);

/* The same from the user, on a back end that may be NULL. Returns an exit status. */
int kat_find_subject(kat_subject *subject, const char *typed, const char *backend);

/* False if the back end lacks it. A bare permutation always runs on the fastest. */
bool kat_subject_bind(kat_subject *subject, const char *backend);

/* Sends every permutation through `engine`, whose version and kind this fills in. */
void kat_subject_divert(kat_subject *subject, aglar_engine *engine);

/* The answer's length for these inputs; for an XOF, the usual one. */
size_t kat_answer_len(const kat_subject *subject, const kat_record *record);

/* Writes the answer to a record's inputs. False if they, or `len`, do not fit the subject. */
bool kat_compute(const kat_subject *subject, const kat_record *record, uint8_t *answer, size_t len);

/* Between a state's words and its bytes, which are little-endian. */
void kat_state_bytes(uint8_t *bytes, const uint32_t *words, size_t size);
void kat_state_words(uint32_t *words, const uint8_t *bytes, size_t size);

#endif
