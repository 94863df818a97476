#include "cli/kat/subject.h"

#include "cli/args/algorithm.h"
#include "cli/console/report.h"

#include <aglar/perm.h>
#include <stdlib.h>
#include <string.h>

static void permute_gimli(uint32_t *state, unsigned steps)
{
    (void)steps;
    aglar_gimli(state);
}

const char *const kat_permutation_names[] = {"sparkle256", "sparkle384", "sparkle512",
                                             "gimli",      "ascon",      NULL};

static const kat_permutation permutations[] = {
    {AGLAR_PERMUTATION_SPARKLE256, aglar_sparkle256, 32, 4, 16, 1, 10, 255},
    {AGLAR_PERMUTATION_SPARKLE384, aglar_sparkle384, 48, 4, 16, 1, 11, 255},
    {AGLAR_PERMUTATION_SPARKLE512, aglar_sparkle512, 64, 4, 16, 1, 12, 255},
    {AGLAR_PERMUTATION_GIMLI, permute_gimli, 48, 4, 16, 24, 24, 24},
    {AGLAR_PERMUTATION_ASCON, aglar_ascon, 40, 8, 8, 1, 12, 16},
};

static bool is_built_on(const kat_subject *subject, size_t index)
{
    const aglar_permutation offer = {AGLAR_PERMUTATION_VERSION, permutations[index].kind,
                                     permutations[index].permute};
    kat_subject unused;

    switch (subject->kind) {
    case KAT_CIPHER:
        return aglar_aead_with_permutation(&unused.cipher, &subject->cipher, &offer) == AGLAR_OK;
    case KAT_HASH:
        return aglar_hash_with_permutation(&unused.hash, &subject->hash, &offer) == AGLAR_OK;
    default:
        return strcmp(subject->name, kat_permutation_names[index]) == 0;
    }
}

kat_subject kat_subject_named(const char *name)
{
    kat_subject subject = {.name = name, .kind = KAT_PERMUTATION};

    if (aglar_aead_find(name) != NULL) {
        subject.kind = KAT_CIPHER;
        subject.cipher = *aglar_aead_find(name);
    } else if (aglar_hash_find(name) != NULL) {
        subject.kind = KAT_HASH;
        subject.hash = *aglar_hash_find(name);
    }
    for (size_t i = 0; i < sizeof permutations / sizeof permutations[0]; i++) {
        if (is_built_on(&subject, i)) {
            subject.permutation = &permutations[i];
            return subject;
        }
    }
    abort(); /* the table above lacks a permutation of the library */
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

bool kat_takes_customization(const kat_subject *subject)
{
    aglar_hash_ctx unused;

    return subject->kind == KAT_HASH &&
           aglar_hash_init_customized(&unused, aglar_hash_find(subject->name), NULL, 0) == AGLAR_OK;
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
