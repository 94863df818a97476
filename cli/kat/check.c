#include "cli/kat/check.h"

#include <aglar.h>
#include <stdlib.h>
#include <string.h>

/* Each check runs on one message and then, to reach the lane code, on a batch of copies. */
enum { MAX_COPIES = 32, BEYOND_CHANCE = 8 };

static const kat_finding all_well = {.problem = KAT_NO_PROBLEM};

kat_finding kat_check_length(const kat_record *record, kat_field field, size_t len)
{
    const size_t in_file = record->fields[field].len;

    return in_file == len ? all_well
                          : (kat_finding){.problem = KAT_WRONG_LENGTH,
                                          .field = field,
                                          .offset = in_file < len ? in_file : len,
                                          .in_file = in_file,
                                          .computed = len};
}

static bool ends_agree(const uint8_t *a, const uint8_t *b, size_t len)
{
    return len >= BEYOND_CHANCE &&
           (memcmp(a, b, BEYOND_CHANCE) == 0 ||
            memcmp(a + len - BEYOND_CHANCE, b + len - BEYOND_CHANCE, BEYOND_CHANCE) == 0);
}

kat_finding kat_compare(const kat_record *record, kat_field field, const uint8_t *results,
                        size_t copies, const char *operation)
{
    const kat_value *wanted = &record->fields[field];

    for (size_t copy = 0; copy < copies; copy++, results += wanted->len) {
        for (size_t i = 0; i < wanted->len; i++) {
            if (results[i] != wanted->bytes[i]) {
                return (kat_finding){KAT_WRONG_BYTE,
                                     field,
                                     operation,
                                     i,
                                     wanted->bytes[i],
                                     results[i],
                                     ends_agree(results, wanted->bytes, wanted->len)};
            }
        }
    }
    return all_well;
}

typedef struct cipher_trial {
    const aglar_aead_algorithm *cipher;
    const kat_record *record;
    size_t copies;
    uint8_t *results;
    aglar_aead_message messages[MAX_COPIES];
} cipher_trial;

/* Encrypts PT or decrypts CT, from `input`; returns whether every status is `wanted`. */
static bool run_cipher(cipher_trial *trial, kat_field from, const uint8_t *input, int wanted)
{
    const kat_value *fields = trial->record->fields;
    const bool encrypts = from == KAT_PT;
    aglar_aead_message *m = trial->messages;

    for (size_t i = 0; i < trial->copies; i++) {
        m[i] = (aglar_aead_message){
            .out = trial->results + (i * fields[encrypts ? KAT_CT : KAT_PT].len),
            .in = input,
            .in_len = fields[from].len,
            .ad = fields[KAT_AD].bytes,
            .ad_len = fields[KAT_AD].len,
            .nonce = fields[KAT_NONCE].bytes,
            .key = fields[KAT_KEY].bytes,
        };
    }
    /* What an earlier run left must not pass for this one's result. */
    memset(trial->results, 0xA5, trial->copies * fields[KAT_CT].len);
    if (trial->copies == 1) {
        return wanted == (encrypts ? aglar_aead_encrypt
                                   : aglar_aead_decrypt)(trial->cipher, m->out, m->in, m->in_len,
                                                         m->ad, m->ad_len, m->nonce, m->key);
    }

    bool as_wanted = wanted == (encrypts ? aglar_aead_encrypt_batch : aglar_aead_decrypt_batch)(
                                   trial->cipher, m, trial->copies);
    for (size_t i = 0; i < trial->copies; i++) {
        as_wanted &= m[i].status == wanted;
    }
    return as_wanted;
}

/* Successive records flip successive bits of the tag. */
static kat_finding try_forgery(cipher_trial *trial, const char *operation)
{
    const kat_value *ciphertext = &trial->record->fields[KAT_CT];
    const size_t tag_size = aglar_aead_tag_size(trial->cipher);
    const size_t bit = (size_t)(trial->record->position % (8 * tag_size));
    const size_t offset = ciphertext->len - tag_size + (bit / 8);
    uint8_t *forged = trial->results + (trial->copies * ciphertext->len);

    memcpy(forged, ciphertext->bytes, ciphertext->len);
    forged[offset] ^= (uint8_t)(1U << bit % 8);
    if (run_cipher(trial, KAT_CT, forged, AGLAR_ERR_AUTH)) {
        return all_well;
    }
    return (kat_finding){
        .problem = KAT_FORGERY_ACCEPTED, .field = KAT_CT, .operation = operation, .offset = offset};
}

static kat_finding try_cipher(cipher_trial *trial)
{
    const kat_record *record = trial->record;
    const char *encryption = trial->copies == 1 ? "encryption" : "batch encryption";
    const char *decryption = trial->copies == 1 ? "decryption" : "batch decryption";

    run_cipher(trial, KAT_PT, record->fields[KAT_PT].bytes, AGLAR_OK);
    kat_finding found = kat_compare(record, KAT_CT, trial->results, trial->copies, encryption);
    if (found.problem != KAT_NO_PROBLEM) {
        return found;
    }
    if (!run_cipher(trial, KAT_CT, record->fields[KAT_CT].bytes, AGLAR_OK)) {
        return (kat_finding){.problem = KAT_REFUSED,
                             .field = KAT_CT,
                             .operation = decryption,
                             .offset = record->fields[KAT_PT].len};
    }
    found = kat_compare(record, KAT_PT, trial->results, trial->copies, decryption);
    return found.problem != KAT_NO_PROBLEM ? found : try_forgery(trial, decryption);
}

static size_t copies_for(aglar_backend_info backend)
{
    return backend.lane_count < MAX_COPIES ? backend.lane_count : MAX_COPIES;
}

static kat_finding check_cipher(const kat_record *record, const aglar_aead_algorithm *cipher)
{
    const kat_finding lengths[] = {
        kat_check_length(record, KAT_KEY, aglar_aead_key_size(cipher)),
        kat_check_length(record, KAT_NONCE, aglar_aead_nonce_size(cipher)),
        kat_check_length(record, KAT_CT, record->fields[KAT_PT].len + aglar_aead_tag_size(cipher)),
    };
    for (size_t i = 0; i < sizeof lengths / sizeof lengths[0]; i++) {
        if (lengths[i].problem != KAT_NO_PROBLEM) {
            return lengths[i];
        }
    }

    /* The last place is for the forgery. */
    const size_t copies = copies_for(aglar_aead_backend(cipher));
    uint8_t *results = malloc((copies + 1) * record->fields[KAT_CT].len);
    if (results == NULL) {
        return (kat_finding){.problem = KAT_NO_MEMORY};
    }

    cipher_trial trial = {.cipher = cipher, .record = record, .copies = 1, .results = results};
    kat_finding found = try_cipher(&trial);
    if (found.problem == KAT_NO_PROBLEM && copies > 1) {
        trial.copies = copies;
        found = try_cipher(&trial);
    }
    free(results);
    return found;
}

static bool hash_in_batch(const kat_record *record, const aglar_hash_algorithm *hash,
                          uint8_t *results, size_t copies)
{
    const kat_value *message = &record->fields[KAT_MSG];
    const kat_value *custom = &record->fields[KAT_Z];
    const size_t len = record->fields[KAT_MD].len;
    aglar_hash_message messages[MAX_COPIES] = {{0}};
    aglar_hash_ctx contexts[MAX_COPIES];
    aglar_hash_piece pieces[MAX_COPIES] = {{0}};
    bool ran = true;

    for (size_t i = 0; i < copies; i++) {
        messages[i] = (aglar_hash_message){results + (i * len), len, message->bytes, message->len};
        pieces[i] = (aglar_hash_piece){&contexts[i], message->bytes, message->len};
        ran &= custom->line == 0 || aglar_hash_init_customized(&contexts[i], hash, custom->bytes,
                                                               custom->len) == AGLAR_OK;
    }
    if (custom->line == 0) {
        return aglar_hash_batch(hash, messages, copies) == AGLAR_OK;
    }
    ran &= aglar_hash_update_batch(hash, pieces, copies) == AGLAR_OK;
    for (size_t i = 0; i < copies; i++) {
        ran &= aglar_hash_final(&contexts[i], messages[i].out, len) == AGLAR_OK;
    }
    return ran;
}

static kat_finding check_hash(const kat_record *record, const kat_subject *subject)
{
    const size_t len = record->fields[KAT_MD].len;
    const size_t copies = copies_for(aglar_hash_backend(&subject->hash));

    if (record->fields[KAT_Z].line != 0 && !subject->is_customized) {
        return (kat_finding){.problem = KAT_WRONG_KIND, .field = KAT_Z};
    }
    if (!subject->is_xof && len != kat_answer_len(subject, record)) {
        return kat_check_length(record, KAT_MD, kat_answer_len(subject, record));
    }
    uint8_t *results = calloc(copies + 1, len);
    if (results == NULL) {
        return (kat_finding){.problem = KAT_NO_MEMORY};
    }
    kat_finding found = {.problem = KAT_OUT_OF_RANGE, .field = KAT_Z};
    if (kat_compute(subject, record, results, len)) {
        found = kat_compare(record, KAT_MD, results, 1, "hashing");
    }
    if (found.problem == KAT_NO_PROBLEM && copies > 1) {
        found = hash_in_batch(record, &subject->hash, results + len, copies)
                    ? kat_compare(record, KAT_MD, results + len, copies, "batch hashing")
                    : (kat_finding){
                          .problem = KAT_REFUSED, .field = KAT_MSG, .operation = "batch hashing"};
    }
    free(results);
    return found;
}

static kat_finding check_permutation(const kat_record *record, const kat_subject *subject)
{
    const size_t size = subject->permutation->size;
    const kat_finding misfit =
        kat_check_length(record, record->fields[KAT_IN].len != size ? KAT_IN : KAT_OUT, size);
    uint8_t result[KAT_MAX_STATE_SIZE];

    if (misfit.problem != KAT_NO_PROBLEM) {
        return misfit;
    }
    return kat_compute(subject, record, result, size)
               ? kat_compare(record, KAT_OUT, result, 1, "the permutation")
               : (kat_finding){.problem = KAT_OUT_OF_RANGE, .field = KAT_STEPS};
}

kat_finding kat_check(const kat_record *record, const kat_subject *subject)
{
    if (record->kind != subject->kind) {
        return (kat_finding){.problem = KAT_WRONG_KIND, .field = kat_answer_field(record->kind)};
    }
    if (subject->kind == KAT_CIPHER) {
        return check_cipher(record, &subject->cipher);
    }
    return subject->kind == KAT_HASH ? check_hash(record, subject)
                                     : check_permutation(record, subject);
}
