#include "cli/kat/subject.h"

#include "cli/args/algorithm.h"
#include "cli/console/report.h"
#include "lib/algorithm_list.h"

#include <aglar/perm.h>
#include <string.h>

#define PERMUTE(name, kind, call, ...)                          \
    static void permute_##kind(uint32_t *state, unsigned steps) \
    {                                                           \
        (void)steps;                                            \
        call;                                                   \
    }
AGLAR_EACH_PERMUTATION(PERMUTE)

#define PERMUTATION_ROW(name, kind, call, ...) {name, kind, permute_##kind, __VA_ARGS__},
const kat_permutation kat_permutations[] = {AGLAR_EACH_PERMUTATION(PERMUTATION_ROW){0}};

#define PERMUTATION_NAME(name, ...) name,
const char *const kat_permutation_names[] = {AGLAR_EACH_PERMUTATION(PERMUTATION_NAME) NULL};

typedef struct listed_subject {
    const char *name, *permutation;
    size_t block_size, official_size;
    enum { FIXED, XOF, CXOF } output;
} listed_subject;

#define CIPHER_ROW(name, descriptor, mode, submission, permutation) \
    {name, permutation, 0, 0, FIXED},
#define HASH_ROW(name, descriptor, mode, submission, ...) {name, __VA_ARGS__},
#define BARE_ROW(name, ...) {name, name, 0, 0, FIXED},
static const listed_subject listed_subjects[] = {
    AGLAR_EACH_AEAD(CIPHER_ROW) AGLAR_EACH_HASH(HASH_ROW) AGLAR_EACH_PERMUTATION(BARE_ROW)};

kat_subject kat_subject_named(const char *name)
{
    const listed_subject *row = listed_subjects;
    const kat_permutation *permutation = kat_permutations;

    while (strcmp(row->name, name) != 0) {
        row++;
    }
    while (strcmp(permutation->name, row->permutation) != 0) {
        permutation++;
    }

    kat_subject subject = {.name = row->name,
                           .kind = KAT_PERMUTATION,
                           .permutation = permutation,
                           .block_size = row->block_size,
                           .official_size = row->official_size,
                           .is_xof = row->output != FIXED,
                           .is_customized = row->output == CXOF};
    if (aglar_aead_find(name) != NULL) {
        subject.kind = KAT_CIPHER;
        subject.cipher = *aglar_aead_find(name);
        subject.block_size = aglar_aead_nonce_size(&subject.cipher);
    } else if (aglar_hash_find(name) != NULL) {
        subject.kind = KAT_HASH;
        subject.hash = *aglar_hash_find(name);
    }
    return subject;
}

int kat_find_subject(kat_subject *subject, const char *typed, const char *backend)
{
    const char *name = cli_find_name(CLI_ALGORITHM, kat_permutation_names, typed);

    if (name == NULL) {
        return CLI_USAGE;
    }
    *subject = kat_subject_named(name);
    return backend == NULL || kat_subject_bind(subject, backend)
               ? CLI_OK
               : cli_refuse_backend(backend, name);
}

bool kat_subject_bind(kat_subject *subject, const char *backend)
{
    if (subject->kind == KAT_CIPHER) {
        return aglar_aead_with_backend(&subject->cipher, &subject->cipher, backend) == AGLAR_OK;
    }
    return subject->kind == KAT_PERMUTATION ||
           cli_bind_hash(&subject->hash, &subject->hash, backend);
}
