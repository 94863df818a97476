#include "cli/kat/compute.h"

#include <string.h>

size_t kat_tag_len(const kat_subject *subject, const kat_record *record)
{
    const size_t full = aglar_aead_tag_size(&subject->cipher);
    const size_t len = record->asked_len != 0 ? record->asked_len : record->fields[KAT_TAG].len;

    return kat_is_ascon(subject) && len >= AGLAR_ASCON_AEAD128_MIN_TAG_SIZE && len < full ? len
                                                                                          : full;
}

size_t kat_answer_len(const kat_subject *subject, const kat_record *record)
{
    const size_t len = record->asked_len != 0 ? record->asked_len : record->fields[KAT_MD].len;

    if (subject->kind == KAT_CIPHER) {
        return record->fields[KAT_PT].len + kat_tag_len(subject, record);
    }
    if (subject->kind == KAT_PERMUTATION) {
        return subject->permutation->size;
    }
    return subject->is_xof && len != 0 ? len : aglar_hash_digest_size(&subject->hash);
}

/* The standard writes the two keys of nonce masking as one of twice the size. */
static bool has_double_key(const kat_subject *subject, const kat_record *record)
{
    return kat_is_ascon(subject) && record->fields[KAT_SECOND_KEY].line == 0 &&
           record->fields[KAT_KEY].len == 2 * AGLAR_ASCON_AEAD128_KEY_SIZE;
}

bool kat_is_masked(const kat_subject *subject, const kat_record *record)
{
    return record->fields[KAT_SECOND_KEY].line != 0 || has_double_key(subject, record);
}

void kat_masked_nonce(const kat_subject *subject, const kat_record *record, uint8_t *nonce)
{
    const kat_value *fields = record->fields;
    const uint8_t *mask = has_double_key(subject, record)
                              ? fields[KAT_KEY].bytes + AGLAR_ASCON_AEAD128_KEY_SIZE
                              : fields[KAT_SECOND_KEY].bytes;

    for (size_t i = 0; i < fields[KAT_NONCE].len; i++) {
        nonce[i] = fields[KAT_NONCE].bytes[i] ^ (mask != NULL ? mask[i] : 0);
    }
}

kat_field kat_unfit_input(const kat_subject *subject, const kat_record *record)
{
    const kat_value *fields = record->fields;
    const kat_permutation *permutation = subject->permutation;
    const uint64_t steps = kat_steps(subject, record);
    bool is_unfit[KAT_FIELDS] = {[KAT_LEN] =
                                     kat_has_partial_byte(record) && !kat_is_ascon(subject)};
    kat_field field = KAT_KEY;

    if (subject->kind == KAT_CIPHER) {
        is_unfit[KAT_KEY] = fields[KAT_KEY].len != aglar_aead_key_size(&subject->cipher) &&
                            !has_double_key(subject, record);
        is_unfit[KAT_NONCE] = fields[KAT_NONCE].len != aglar_aead_nonce_size(&subject->cipher);
        is_unfit[KAT_SECOND_KEY] =
            fields[KAT_SECOND_KEY].line != 0 &&
            (!kat_is_ascon(subject) || fields[KAT_SECOND_KEY].len != fields[KAT_NONCE].len);
    } else if (subject->kind == KAT_HASH) {
        is_unfit[KAT_Z] =
            fields[KAT_Z].line != 0 &&
            (!subject->is_customized || fields[KAT_Z].len > AGLAR_ASCON_CXOF128_MAX_CUSTOM_SIZE);
    } else {
        is_unfit[KAT_IN] = fields[KAT_IN].len != permutation->size;
        is_unfit[KAT_STEPS] = steps < permutation->least_steps || steps > permutation->most_steps;
    }
    while (field < KAT_FIELDS && !is_unfit[field]) {
        field++;
    }
    return field;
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

bool kat_compute(const kat_subject *subject, const kat_model *model, const kat_record *record,
                 uint8_t *answer)
{
    static const kat_model flawless;
    const kat_value *fields = record->fields;
    const size_t len = kat_answer_len(subject, record);
    uint8_t nonce[AGLAR_MAX_NONCE_SIZE];

    if (record->kind != subject->kind || kat_unfit_input(subject, record) != KAT_FIELDS) {
        return false;
    }
    kat_masked_nonce(subject, record, nonce);
    if (model != NULL || kat_has_partial_byte(record) || subject->kind == KAT_PERMUTATION) {
        kat_run_model(model != NULL ? model : &flawless, subject, record, nonce, answer, len);
        return true;
    }
    if (subject->kind == KAT_HASH) {
        return compute_hash(&subject->hash, fields, answer, len);
    }
    return aglar_aead_encrypt(&subject->cipher, answer, fields[KAT_PT].bytes, fields[KAT_PT].len,
                              fields[KAT_AD].bytes, fields[KAT_AD].len, nonce,
                              fields[KAT_KEY].bytes) == AGLAR_OK;
}

bool kat_decrypt(const kat_subject *subject, const kat_record *record, uint8_t *sealed,
                 uint8_t *plaintext)
{
    const kat_value *fields = record->fields;
    const size_t tag_len = kat_tag_len(subject, record);
    const size_t len = fields[KAT_CT].len - tag_len;
    uint8_t nonce[AGLAR_MAX_NONCE_SIZE];

    if (kat_unfit_input(subject, record) != KAT_FIELDS || fields[KAT_CT].len < tag_len ||
        (fields[KAT_TAG].line != 0 && fields[KAT_TAG].len != tag_len)) {
        return false;
    }
    kat_masked_nonce(subject, record, nonce);
    if (kat_has_partial_byte(record)) {
        kat_record backwards = *record;

        backwards.fields[KAT_PT].bytes = sealed;
        backwards.fields[KAT_PT].len = len;
        kat_run_model(&(kat_model){.decrypts = true}, subject, &backwards, nonce, plaintext,
                      len + tag_len);
        return memcmp(plaintext + len, sealed + len, tag_len) == 0;
    }
    if (tag_len < aglar_aead_tag_size(&subject->cipher)) {
        return aglar_aead_decrypt_truncated(&subject->cipher, plaintext, sealed, len, sealed + len,
                                            tag_len, fields[KAT_AD].bytes, fields[KAT_AD].len,
                                            nonce, fields[KAT_KEY].bytes) == AGLAR_OK;
    }
    return aglar_aead_decrypt(&subject->cipher, plaintext, sealed, len + tag_len,
                              fields[KAT_AD].bytes, fields[KAT_AD].len, nonce,
                              fields[KAT_KEY].bytes) == AGLAR_OK;
}
