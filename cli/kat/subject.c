#include "cli/kat/subject.h"

#include "cli/args/algorithm.h"
#include "cli/console/report.h"
#include "lib/algorithm_list.h"

#include <aglar/perm.h>
#include <stdlib.h>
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

void kat_subject_divert(kat_subject *subject, aglar_engine *engine)
{
    engine->version = AGLAR_ENGINE_VERSION;
    engine->kind = subject->permutation->kind;
    subject->engine = engine;
    if ((subject->kind == KAT_CIPHER &&
         aglar_aead_with_engine(&subject->cipher, &subject->cipher, engine) != AGLAR_OK) ||
        (subject->kind == KAT_HASH &&
         aglar_hash_with_engine(&subject->hash, &subject->hash, engine) != AGLAR_OK)) {
        abort();
    }
}

size_t kat_answer_len(const kat_subject *subject, const kat_record *record)
{
    if (subject->kind == KAT_CIPHER) {
        return record->fields[KAT_PT].len + aglar_aead_tag_size(&subject->cipher);
    }
    return subject->kind == KAT_HASH ? aglar_hash_digest_size(&subject->hash)
                                     : subject->permutation->size;
}

void kat_state_bytes(uint8_t *bytes, const uint32_t *words, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(words[i / 4] >> (8 * (i % 4)));
    }
}

void kat_state_words(uint32_t *words, const uint8_t *bytes, size_t size)
{
    memset(words, 0, size);
    for (size_t i = 0; i < size; i++) {
        words[i / 4] |= (uint32_t)bytes[i] << (8 * (i % 4));
    }
}

static bool compute_permutation(const kat_subject *subject, const kat_value *fields,
                                uint8_t *answer)
{
    const kat_permutation *permutation = subject->permutation;
    const uint64_t steps =
        fields[KAT_STEPS].line != 0 ? fields[KAT_STEPS].number : permutation->big_steps;
    uint32_t state[KAT_MAX_STATE_SIZE / 4];

    if (fields[KAT_IN].len != permutation->size || steps < permutation->least_steps ||
        steps > permutation->most_steps) {
        return false;
    }
    kat_state_words(state, fields[KAT_IN].bytes, permutation->size);
    if (subject->engine != NULL) {
        subject->engine->permute(subject->engine->user, state, (unsigned)steps);
    } else {
        permutation->permute(state, (unsigned)steps);
    }
    kat_state_bytes(answer, state, permutation->size);
    return true;
}

static bool compute_hash(const aglar_hash_algorithm *hash, const kat_value *fields, uint8_t *answer,
                         size_t len)
{
    const kat_value *message = &fields[KAT_MSG];
    aglar_hash_ctx ctx;

    if (fields[KAT_Z].line == 0) {
        return aglar_hash(hash, answer, len, message->bytes, message->len) == AGLAR_OK;
    }
    return aglar_hash_init_customized(&ctx, hash, fields[KAT_Z].bytes, fields[KAT_Z].len) ==
               AGLAR_OK &&
           aglar_hash_update(&ctx, message->bytes, message->len) == AGLAR_OK &&
           aglar_hash_final(&ctx, answer, len) == AGLAR_OK;
}

bool kat_compute(const kat_subject *subject, const kat_record *record, uint8_t *answer, size_t len)
{
    const kat_value *fields = record->fields;

    if (record->kind != subject->kind) {
        return false;
    }
    if (subject->kind == KAT_HASH) {
        return compute_hash(&subject->hash, fields, answer, len);
    }
    if (len != kat_answer_len(subject, record)) {
        return false;
    }
    if (subject->kind == KAT_PERMUTATION) {
        return compute_permutation(subject, fields, answer);
    }
    return fields[KAT_KEY].len == aglar_aead_key_size(&subject->cipher) &&
           fields[KAT_NONCE].len == aglar_aead_nonce_size(&subject->cipher) &&
           aglar_aead_encrypt(&subject->cipher, answer, fields[KAT_PT].bytes, fields[KAT_PT].len,
                              fields[KAT_AD].bytes, fields[KAT_AD].len, fields[KAT_NONCE].bytes,
                              fields[KAT_KEY].bytes) == AGLAR_OK;
}
