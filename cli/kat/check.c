/* Each check runs on one message and then, to reach the lane code, on a batch of copies. */
#include "cli/kat/check.h"

#include "host/least.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_COPIES = 32 };

static const kat_finding all_well = {.problem = KAT_NO_PROBLEM};

typedef struct trial {
    const kat_subject *subject;
    const kat_record *record;
    size_t copies;
    size_t stride;    /* between the results of copies */
    uint8_t *results; /* after them comes room for a forgery */
} trial;

static kat_finding wrong_length(kat_field field, size_t in_file, size_t needed)
{
    return (kat_finding){.problem = in_file == needed ? KAT_NO_PROBLEM : KAT_WRONG_LENGTH,
                         .field = field,
                         .offset = aglar_least(in_file, needed),
                         .in_file = in_file,
                         .computed = needed};
}

static kat_finding check_inputs(const kat_record *record, const kat_subject *subject)
{
    const kat_field field = kat_unfit_input(subject, record);

    switch (field) {
    case KAT_FIELDS:
        return all_well;
    case KAT_KEY:
        return wrong_length(field, record->fields[field].len,
                            aglar_aead_key_size(&subject->cipher));
    case KAT_NONCE:
        return wrong_length(field, record->fields[field].len, subject->block_size);
    case KAT_IN:
        return wrong_length(field, record->fields[field].len, subject->permutation->size);
    default:
        return (kat_finding){.problem = field == KAT_Z && !subject->is_customized
                                            ? KAT_WRONG_KIND
                                            : KAT_OUT_OF_RANGE,
                             .field = field};
    }
}

static kat_finding check_answer_lengths(const kat_record *record, const kat_subject *subject)
{
    const kat_value *fields = record->fields;
    const kat_field answer = record->decrypts ? KAT_PT : kat_answer_field(record->kind);
    const size_t len = fields[KAT_CT].len - fields[KAT_TAG].len;
    const bool has_tag_apart =
        record->kind == KAT_CIPHER && (fields[KAT_TAG].line != 0 || record->asked_len != 0);

    if (fields[answer].line == 0 || (has_tag_apart && fields[KAT_TAG].line == 0)) {
        return (kat_finding){.problem = KAT_NO_ANSWER,
                             .field = fields[answer].line == 0 ? answer : KAT_TAG};
    }
    if (!has_tag_apart) {
        return wrong_length(answer, fields[answer].len, kat_answer_len(subject, record));
    }
    if (len != fields[KAT_PT].len) {
        return record->decrypts ? wrong_length(KAT_PT, fields[KAT_PT].len, len)
                                : wrong_length(KAT_CT, len, fields[KAT_PT].len);
    }
    return wrong_length(KAT_TAG, fields[KAT_TAG].len, kat_tag_len(subject, record));
}

static bool ends_agree(const uint8_t *a, const uint8_t *b, size_t len)
{
    const size_t end = KAT_BEYOND_CHANCE;

    return len >= end && (memcmp(a, b, end) == 0 || memcmp(a + len - end, b + len - end, end) == 0);
}

/* Holds each copy's result to a field, and then spoils it, so that it cannot pass for the next. */
static kat_finding compare(const trial *t, kat_field field, const char *operation)
{
    const kat_value *wanted = &t->record->fields[field];

    for (size_t copy = 0; copy < t->copies; copy++) {
        uint8_t *result = t->results + (copy * t->stride);

        for (size_t i = 0; i < wanted->len; i++) {
            if (result[i] != wanted->bytes[i]) {
                return (kat_finding){KAT_WRONG_BYTE,
                                     field,
                                     operation,
                                     i,
                                     wanted->bytes[i],
                                     result[i],
                                     ends_agree(result, wanted->bytes, wanted->len)};
            }
        }
        memset(result, 0xA5, t->stride);
    }
    return all_well;
}

/* Encrypts PT if `sealed` is NULL. Returns whether every status is `wanted`. */
static bool run_cipher(const trial *t, uint8_t *sealed, int wanted)
{
    const kat_value *fields = t->record->fields;
    aglar_aead_message messages[MAX_COPIES];
    uint8_t nonce[AGLAR_MAX_NONCE_SIZE];

    if (t->copies == 1) {
        return sealed == NULL
                   ? kat_compute(t->subject, NULL, t->record, t->results)
                   : kat_decrypt(t->subject, t->record, sealed, t->results) == (wanted == AGLAR_OK);
    }
    kat_masked_nonce(t->subject, t->record, nonce);
    for (size_t i = 0; i < t->copies; i++) {
        messages[i] = (aglar_aead_message){
            .out = t->results + (i * t->stride),
            .in = sealed != NULL ? sealed : fields[KAT_PT].bytes,
            .in_len = fields[sealed != NULL ? KAT_CT : KAT_PT].len,
            .ad = fields[KAT_AD].bytes,
            .ad_len = fields[KAT_AD].len,
            .nonce = nonce,
            .key = fields[KAT_KEY].bytes,
        };
    }

    bool as_wanted =
        wanted == (sealed == NULL ? aglar_aead_encrypt_batch : aglar_aead_decrypt_batch)(
                      &t->subject->cipher, messages, t->copies);
    for (size_t i = 0; i < t->copies; i++) {
        as_wanted &= messages[i].status == wanted;
    }
    return as_wanted;
}

/* Successive records flip successive bits of the tag. */
static kat_finding try_forgery(const trial *t, const char *operation)
{
    const kat_value *ciphertext = &t->record->fields[KAT_CT];
    const size_t tag_len = kat_tag_len(t->subject, t->record);
    const size_t bit = (size_t)(t->record->position % (8 * tag_len));
    const size_t offset = ciphertext->len - tag_len + (bit / 8);
    uint8_t *forged = t->results + (t->copies * t->stride);

    memcpy(forged, ciphertext->bytes, ciphertext->len);
    forged[offset] ^= (uint8_t)(1U << bit % 8);
    if (run_cipher(t, forged, AGLAR_ERR_AUTH)) {
        return all_well;
    }
    return (kat_finding){
        .problem = KAT_FORGERY_ACCEPTED, .field = KAT_CT, .operation = operation, .offset = offset};
}

static kat_finding try_cipher(const trial *t)
{
    const kat_record *record = t->record;
    const bool is_forgery = kat_is_forgery(record);
    const char *decryption = t->copies == 1 ? "decryption" : "batch decryption";
    kat_finding found = all_well;

    if (!is_forgery && !record->decrypts) {
        run_cipher(t, NULL, AGLAR_OK);
        found = compare(t, KAT_CT, t->copies == 1 ? "encryption" : "batch encryption");
    }
    if (found.problem != KAT_NO_PROBLEM) {
        return found;
    }
    if (!run_cipher(t, record->fields[KAT_CT].bytes, is_forgery ? AGLAR_ERR_AUTH : AGLAR_OK)) {
        return (kat_finding){.problem =
                                 is_forgery || record->decrypts ? KAT_WRONG_VERDICT : KAT_REFUSED,
                             .field = KAT_CT,
                             .operation = decryption,
                             .offset = record->fields[KAT_PT].len,
                             .in_file = !is_forgery};
    }
    if (is_forgery) {
        return all_well;
    }
    found = check_answer_lengths(record, t->subject);
    found = found.problem != KAT_NO_PROBLEM ? found : compare(t, KAT_PT, decryption);
    return found.problem != KAT_NO_PROBLEM ? found : try_forgery(t, decryption);
}

static bool hash_in_batch(const trial *t, size_t len)
{
    const aglar_hash_algorithm *hash = &t->subject->hash;
    const kat_value *message = &t->record->fields[KAT_MSG];
    const kat_value *custom = &t->record->fields[KAT_Z];
    aglar_hash_message messages[MAX_COPIES] = {{0}};
    aglar_hash_ctx contexts[MAX_COPIES];
    aglar_hash_piece pieces[MAX_COPIES] = {{0}};
    bool ran = true;

    for (size_t i = 0; i < t->copies; i++) {
        messages[i] =
            (aglar_hash_message){t->results + (i * t->stride), len, message->bytes, message->len};
        pieces[i] = (aglar_hash_piece){&contexts[i], message->bytes, message->len};
        ran &= custom->line == 0 || aglar_hash_init_customized(&contexts[i], hash, custom->bytes,
                                                               custom->len) == AGLAR_OK;
    }
    if (custom->line == 0) {
        return aglar_hash_batch(hash, messages, t->copies) == AGLAR_OK;
    }
    ran &= aglar_hash_update_batch(hash, pieces, t->copies) == AGLAR_OK;
    for (size_t i = 0; i < t->copies; i++) {
        ran &= aglar_hash_final(&contexts[i], messages[i].out, len) == AGLAR_OK;
    }
    return ran;
}

static kat_finding try_hash_or_permutation(const trial *t)
{
    const kat_kind kind = t->record->kind;
    const char *alone = kind == KAT_HASH ? "hashing" : "the permutation";
    const char *operation = t->copies == 1 ? alone : "batch hashing";

    if (t->copies == 1 ? kat_compute(t->subject, NULL, t->record, t->results)
                       : hash_in_batch(t, t->record->fields[KAT_MD].len)) {
        return compare(t, kat_answer_field(kind), operation);
    }
    return (kat_finding){.problem = KAT_REFUSED, .field = KAT_MSG, .operation = operation};
}

/* Batches take neither partial bytes nor truncated tags. */
static size_t copies_for(const kat_record *record, const kat_subject *subject)
{
    if (subject->kind == KAT_PERMUTATION || kat_has_partial_byte(record)) {
        return 1;
    }
    if (subject->kind == KAT_HASH) {
        return aglar_hash_backend(&subject->hash).lane_count;
    }
    const size_t tag_size = aglar_aead_tag_size(&subject->cipher);
    const kat_value *tag = &record->fields[KAT_TAG];
    const bool is_whole = kat_unfit_input(subject, record) == KAT_FIELDS &&
                          kat_tag_len(subject, record) == tag_size &&
                          record->fields[KAT_CT].len >= tag_size &&
                          (tag->line == 0 || tag->len == tag_size);
    return is_whole ? aglar_aead_backend(&subject->cipher).lane_count : 1;
}

kat_finding kat_check(const kat_record *record, const kat_subject *subject)
{
    const kat_field answer = kat_answer_field(record->kind);
    kat_finding found = all_well;

    if (record->kind != subject->kind) {
        return (kat_finding){.problem = KAT_WRONG_KIND, .field = answer};
    }
    if (record->decrypts && record->fields[KAT_VERDICT].line == 0) {
        return (kat_finding){.problem = KAT_NO_ANSWER, .field = KAT_VERDICT};
    }
    /* Lengths that do not fit are one more way to be a forgery. */
    if (!kat_is_forgery(record)) {
        found = check_inputs(record, subject);
        if (found.problem == KAT_NO_PROBLEM && !record->decrypts) {
            found = check_answer_lengths(record, subject);
        }
    }
    if (found.problem != KAT_NO_PROBLEM) {
        return found;
    }

    kat_finding (*try)(const trial *) = answer == KAT_CT ? try_cipher : try_hash_or_permutation;
    const size_t copies = aglar_least(copies_for(record, subject), MAX_COPIES);
    trial t = {subject, record, 1, record->fields[answer].len + AGLAR_MAX_TAG_SIZE, NULL};

    t.results = calloc(copies + 1, t.stride);
    if (t.results == NULL) {
        return (kat_finding){.problem = KAT_NO_MEMORY};
    }
    found = try(&t);
    if (found.problem == KAT_NO_PROBLEM && copies > 1) {
        t.copies = copies;
        found = try(&t);
    }
    free(t.results);
    return found;
}
