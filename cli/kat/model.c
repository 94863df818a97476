/* Without its flaws, this is docs/algorithms.md. */
#include "cli/kat/model.h"

#include "host/least.h"

#include <string.h>

enum { MAX_RATE = 32, ASCON_KEY_SIZE = AGLAR_ASCON_AEAD128_KEY_SIZE };

typedef struct sponge {
    const kat_model *model;
    const kat_subject *subject;
    size_t size, rate, key_size;
    unsigned slim, big;
    uint8_t state[KAT_MAX_STATE_SIZE];
} sponge;

static bool has(const sponge *s, kat_flaw flaw)
{
    return s->model->flaws.set & FLAW(flaw);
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

static void xor_into(uint8_t *bytes, const uint8_t *other, size_t len)
{
    for (size_t i = 0; i < len; i++) {
        bytes[i] ^= other[i];
    }
}

static void xor_number(uint8_t *bytes, uint64_t number)
{
    for (size_t i = 0; i < sizeof number; i++) {
        bytes[i] ^= (uint8_t)(number >> 8 * i);
    }
}

/* Given the flaw, reverses each word of `len` bytes, a multiple of 8. */
static void swap_words(const sponge *s, kat_flaw flaw, uint8_t *bytes, size_t len)
{
    const bool is_wide = (s->subject->permutation->word_size == 8) != has(s, OTHER_WORD_SIZE);
    uint8_t before[KAT_MAX_STATE_SIZE];

    if (has(s, flaw)) {
        memcpy(before, bytes, len);
        for (size_t i = 0; i < len; i++) {
            bytes[i] = before[i ^ (is_wide ? 7 : 3)];
        }
    }
}

/* A single round takes the last constant, so adding the difference gives it any other. */
static void ascon_from_constant(const sponge *s, uint32_t *words, unsigned first, unsigned rounds)
{
    for (unsigned i = first; i < first + rounds; i++) {
        words[4] ^= 0x4B ^ ((3 - i) % 16 << 4 | (12 + i) % 16);
        s->subject->permutation->permute(words, 1);
    }
}

static void permute(sponge *s, kat_flaw place, unsigned right_steps)
{
    const kat_model *model = s->model;
    const unsigned steps = has(s, place) ? model->flaws.value : right_steps;
    uint32_t words[KAT_MAX_STATE_SIZE / 4];

    swap_words(s, SWAP_STATE, s->state, s->size);
    kat_state_words(words, s->state, s->size);
    if (model->permute != NULL) {
        model->permute(model->user, words, steps);
    } else if (has(s, CONSTANTS_FROM_START) && kat_is_ascon(s->subject)) {
        ascon_from_constant(s, words, model->flaws.value, steps);
    } else if (steps > 0) {
        s->subject->permutation->permute(words, steps);
    }
    kat_state_bytes(s->state, words, s->size);
    swap_words(s, SWAP_STATE, s->state, s->size);
}

/* Writes the first bytes of a block, of which the last may be partial. */
static void emit(const sponge *s, uint8_t *out, const uint8_t *block, size_t len, unsigned spare)
{
    uint8_t copy[KAT_MAX_STATE_SIZE] = {0};

    memcpy(copy, block, (len + 7) / 8 * 8);
    swap_words(s, SWAP_OUTPUT, copy, sizeof copy);
    memcpy(out, copy, len);
    if (len > 0) {
        out[len - 1] = has(s, BITS_AT_HIGH_END) ? (uint8_t)(out[len - 1] << spare)
                                                : (uint8_t)(out[len - 1] & 0xFF >> spare);
    }
}

static uint8_t padding_byte(const sponge *s, unsigned bit)
{
    if (has(s, NO_PADDING)) {
        return 0;
    }
    if (has(s, PAD_WITH_80) || (kat_is_sparkle(s->subject) && !has(s, PAD_WITH_01))) {
        return (uint8_t)(0x80 >> bit);
    }
    return s->subject->is_xof && !kat_is_ascon(s->subject) && !has(s, PAD_WITH_01)
               ? 0x1F
               : (uint8_t)(1 << bit);
}

/* Gives an input's block of plaintext, padded, and writes its ciphertext unless `out` is NULL. */
static void take_block(const sponge *s, uint8_t block[MAX_RATE], const kat_value *input,
                       size_t index, bool pads, uint8_t *out)
{
    const size_t at = index * s->rate;
    const size_t len = aglar_least(s->rate, input->len - at);
    const unsigned spare = len > 0 && at + len == input->len ? input->spare_bits : 0;
    const size_t bits = (8 * len) - spare;
    const bool decrypts = out != NULL && s->model->decrypts;
    uint8_t padding[MAX_RATE + 1] = {0};

    memset(block, 0, MAX_RATE);
    if (len > 0) {
        memcpy(block, input->bytes + at, len);
        xor_into(block, s->state, decrypts ? len : 0);
        block[len - 1] &= has(s, BITS_AT_HIGH_END) ? 0xFF : 0xFF >> spare;
        block[len - 1] >>= has(s, BITS_AT_HIGH_END) ? spare : 0;
    }
    swap_words(s, SWAP_DATA, block, s->rate);
    if (out != NULL) { /* first, as most ports do: misplaced padding may land on the message */
        uint8_t output[MAX_RATE];

        memcpy(output, block, s->rate);
        xor_into(output, s->state, decrypts ? 0 : s->rate);
        emit(s, out + at, output, len, spare);
    }
    padding[bits / 8] = pads ? padding_byte(s, bits % 8) : 0;
    swap_words(s, SWAP_PADDING, padding, s->rate);
    xor_into(block, padding, s->rate);
}

/* `end` is that of the word whose top byte takes the constant. */
static void separate_domain(sponge *s, size_t end, uint8_t constant)
{
    if (has(s, DOMAIN_AT_OTHER_END) != (has(s, DOMAIN_IN_LOW_BYTE) && kat_is_ascon(s->subject))) {
        constant ^= 0x81;
    }
    s->state[end - (has(s, DOMAIN_IN_LOW_BYTE) ? s->subject->permutation->word_size : 1)] ^=
        has(s, NO_DOMAIN) ? 0 : constant;
}

static void permute_last(sponge *s)
{
    permute(s, STEPS_LAST, s->big);
}

static void squeeze(sponge *s, uint8_t *out, size_t len, unsigned spare)
{
    for (size_t at = 0; at < len; at += s->rate) {
        if (at > 0 || has(s, EXTRA_PERMUTATION)) {
            permute(s, STEPS_IN_OUTPUT, s->slim);
        }
        emit(s, out + at, s->state, aglar_least(s->rate, len - at), at + s->rate < len ? 0 : spare);
    }
}

/* ---- Ascon and Gimli: there is always a last, short block ---- */

/* Stops before the last block's permutation. False if a flaw left out its domain too. */
static bool absorb(sponge *s, const kat_value *input, uint8_t *out, kat_flaw place)
{
    const size_t bits = input->len > 0 ? (8 * input->len) - input->spare_bits : 0;
    const unsigned omitted = has(s, NO_PADDING_BLOCK) ? s->model->flaws.value : 0;
    const bool pads = bits % (8 * s->rate) != 0 || (bits == 0 && !(omitted & OMIT_WHEN_EMPTY)) ||
                      !(omitted & (place == STEPS_IN_SIDE ? OMIT_IN_SIDE : OMIT_IN_MESSAGE));
    const size_t blocks =
        (bits / (8 * s->rate)) + (pads || bits == 0 || !(omitted & OMIT_PERMUTATION));
    uint8_t block[MAX_RATE];

    for (size_t i = 0; i < blocks; i++) {
        if (i > 0) {
            permute(s, place, s->slim);
        }
        take_block(s, block, input, i, pads, out);
        xor_into(s->state, block, s->rate);
    }
    return pads || !(omitted & OMIT_DOMAIN);
}

static void gimli_absorb(sponge *s, const kat_value *input, uint8_t *out, kat_flaw place)
{
    if (absorb(s, input, out, place)) {
        separate_domain(s, s->subject->is_xof ? s->rate : s->size, s->subject->is_xof ? 0x80 : 1);
    }
    permute_last(s);
}

/* `bits` is the length of the tag or the digest. */
static uint64_t ascon_iv(const sponge *s, size_t bits)
{
    static const uint64_t listed[] = {
        /* AEAD128, Hash256, XOF128 and CXOF128; their forebears in v1.2; its Ascon-128. */
        0x00001000808C0001, 0x0000080100CC0002, 0x0000080000CC0003, 0x0000080000CC0004,
        0x80800C0800000000, 0x00400C0000000100, 0x00400C0000000000, 0x00400C0000000000,
        0x80400C0600000000, [IV_ZERO] = 0,
    };
    const kat_subject *subject = s->subject;
    const size_t own =
        (size_t)(subject->kind == KAT_HASH) + subject->is_xof + subject->is_customized;
    const unsigned value = s->model->flaws.value;
    uint64_t iv = listed[own];

    if (has(s, OLD_IV)) {
        return listed[own == 0 && has(s, OTHER_RATE) ? IV_ZERO - 1 : IV_OLD + own];
    }
    if (!has(s, OTHER_IV)) {
        return iv;
    }
    switch (value) {
    case IV_REVERSED:
        for (unsigned i = 0; i < 8; i++) {
            iv = iv << 8 | (uint8_t)(listed[own] >> 8 * i);
        }
        return iv;
    case IV_HALF:
        return (uint32_t)iv;
    case IV_WITH_LENGTH:
        return (iv & ~UINT64_C(0xFFFF000000)) | (uint64_t)(uint16_t)bits << 24;
    default:
        return value < IV_TYPO ? listed[value]
                               : iv ^ (uint64_t)(value % 16) << 4 * ((value - IV_TYPO) / 16);
    }
}

/* Returns the full tag. */
static const uint8_t *ascon_cipher(sponge *s, const kat_value *fields, const uint8_t *key,
                                   uint8_t *out)
{
    uint8_t *last_words = s->state + s->size - ASCON_KEY_SIZE;
    const size_t key_at = has(s, FINAL_KEY_ELSEWHERE) ? 8 * (size_t)s->model->flaws.value : s->rate;

    xor_into(last_words, key, has(s, NO_FIRST_KEY) ? 0 : ASCON_KEY_SIZE);
    if (fields[KAT_AD].len > 0 || has(s, PADS_EMPTY_SIDE)) {
        absorb(s, &fields[KAT_AD], NULL, STEPS_IN_SIDE);
        permute(s, STEPS_IN_SIDE, has(s, NO_SIDE_PERMUTATION) ? 0 : s->slim);
    }
    if (fields[KAT_AD].len > 0 || !has(s, DOMAIN_ONLY_AFTER_AD)) {
        separate_domain(s, s->size, 0x80);
    }
    if (fields[KAT_PT].len > 0 || !has(s, SKIPS_EMPTY_MESSAGE)) {
        absorb(s, &fields[KAT_PT], out, STEPS_IN_MESSAGE);
    }
    if (has(s, EXTRA_PERMUTATION)) {
        permute(s, STEPS_IN_MESSAGE, s->slim);
    }
    xor_into(s->state + (has(s, FINAL_KEY_TOO_EARLY) ? 8 : key_at), key,
             has(s, NO_FINAL_KEY) ? 0 : ASCON_KEY_SIZE);
    permute_last(s);
    xor_into(last_words, key, has(s, NO_TAG_KEY) ? 0 : ASCON_KEY_SIZE);
    return last_words;
}

static void ascon_hash(sponge *s, const kat_value *fields)
{
    const kat_value *z = &fields[KAT_Z];

    permute(s, STEPS_FIRST, s->big);
    if (s->subject->is_customized && (z->len > 0 || !has(s, SKIPS_EMPTY_SIDE))) {
        if (!has(s, NO_Z_LENGTH)) {
            xor_number(s->state, has(s, Z_LENGTH_IN_BYTES) ? z->len : (8 * z->len) - z->spare_bits);
            permute(s, STEPS_IN_SIDE, s->slim);
        }
        absorb(s, z, NULL, STEPS_IN_SIDE);
        permute(s, STEPS_IN_SIDE, s->slim);
    }
    absorb(s, &fields[KAT_MSG], NULL, STEPS_IN_MESSAGE);
    permute_last(s);
}

/* ---- Schwaemm and Esch: the last block may be full ---- */

static void schwaemm_mix(sponge *s, const uint8_t *block)
{
    const size_t half = s->rate / 2;

    if (!has(s, NO_FEISTEL)) {
        xor_into(s->state + half, s->state, half);
        xor_into(s->state, s->state + half, half);
    }
    xor_into(s->state, block, s->rate);
    for (size_t i = 0; i < s->rate && !has(s, NO_WHITENING); i++) {
        s->state[i] ^= s->state[s->rate + (i % s->key_size)];
    }
}

static void esch_mix(sponge *s, const uint8_t *block)
{
    uint32_t words[4];

    kat_state_words(words, block, sizeof words);
    xor_into(s->state, block, sizeof words);
    for (size_t i = 0; i < s->size / 8 && !has(s, NO_FEISTEL); i++) {
        const uint32_t sum = words[1 - (i % 2)] ^ words[3 - (i % 2)];

        xor_number(s->state + (4 * i), sum << 16 | (uint16_t)(sum ^ sum >> 16));
    }
}

/* A full last block adds one to `domain`. */
static void sparkle_absorb(sponge *s, const kat_value *input, uint8_t *out, kat_flaw place,
                           unsigned domain)
{
    const bool is_cipher = s->subject->kind == KAT_CIPHER;
    const bool ends_full =
        input->len > 0 && input->len % s->rate == 0 && !has(s, EXTRA_PADDING_BLOCK);
    const size_t blocks = (input->len / s->rate) + !ends_full;
    uint8_t block[MAX_RATE];

    domain += ends_full ? !has(s, FULL_AS_PARTIAL) : has(s, PARTIAL_AS_FULL);
    for (size_t i = 0; i < blocks; i++) {
        if (i > 0) {
            permute(s, place, s->slim);
        }
        take_block(s, block, input, i, true, out);
        if (i + 1 == blocks) {
            separate_domain(s, is_cipher ? s->size : s->size / 2, (uint8_t)domain);
        }
        (is_cipher ? schwaemm_mix : esch_mix)(s, block);
    }
    permute_last(s);
}

/* Returns the tag. */
static const uint8_t *schwaemm(sponge *s, const kat_value *fields, const uint8_t *key, uint8_t *out)
{
    const unsigned domain = 1U << s->key_size / 8;

    if (fields[KAT_AD].len > 0 || has(s, PADS_EMPTY_SIDE)) {
        sparkle_absorb(s, &fields[KAT_AD], NULL, STEPS_IN_SIDE, domain);
    }
    if (fields[KAT_PT].len > 0) {
        sparkle_absorb(s, &fields[KAT_PT], out, STEPS_IN_MESSAGE, domain + 2);
    }
    xor_into(s->state + s->rate, key, has(s, NO_TAG_KEY) ? 0 : s->key_size);
    return s->state + s->rate;
}

/* ---- Whole records ---- */

static void model_cipher(sponge *s, const kat_value *fields, const uint8_t *nonce, uint8_t *answer,
                         size_t len)
{
    const bool is_ascon = kat_is_ascon(s->subject);
    const bool key_is_first = is_ascon != has(s, SECRETS_IN_OTHER_ORDER);
    const size_t nonce_size = aglar_aead_nonce_size(&s->subject->cipher);
    const size_t tag_len = len - fields[KAT_PT].len;
    uint8_t *secrets = s->state + s->size - s->key_size - nonce_size;
    uint8_t key[AGLAR_MAX_KEY_SIZE];
    const uint8_t *tag = s->state;

    if (is_ascon) {
        xor_number(s->state, ascon_iv(s, (8 * tag_len) - fields[KAT_TAG].spare_bits));
    }
    memcpy(key, fields[KAT_KEY].bytes, s->key_size);
    memcpy(secrets + (key_is_first ? 0 : nonce_size), key, s->key_size);
    memcpy(secrets + (key_is_first ? s->key_size : 0), nonce, nonce_size);
    swap_words(s, SWAP_SECRETS, key, s->key_size);
    swap_words(s, SWAP_SECRETS, secrets, s->key_size + nonce_size);
    permute(s, STEPS_FIRST, s->big);
    if (is_ascon) {
        tag = ascon_cipher(s, fields, key, answer);
        tag += has(s, TAG_FROM_END) ? AGLAR_ASCON_AEAD128_TAG_SIZE - tag_len : 0;
    } else if (kat_is_sparkle(s->subject)) {
        tag = schwaemm(s, fields, key, answer);
    } else {
        if (fields[KAT_AD].len > 0 || !has(s, SKIPS_EMPTY_SIDE)) {
            gimli_absorb(s, &fields[KAT_AD], NULL, STEPS_IN_SIDE);
        }
        gimli_absorb(s, &fields[KAT_PT], answer, STEPS_IN_MESSAGE);
    }
    emit(s, answer + fields[KAT_PT].len, tag, tag_len, fields[KAT_TAG].spare_bits);
}

static void model_hash(sponge *s, const kat_value *fields, uint8_t *answer, size_t len)
{
    if (kat_is_ascon(s->subject)) {
        xor_number(s->state, ascon_iv(s, (8 * len) - fields[KAT_MD].spare_bits));
        ascon_hash(s, fields);
    } else if (kat_is_sparkle(s->subject)) {
        sparkle_absorb(s, &fields[KAT_MSG], NULL, STEPS_IN_MESSAGE, s->subject->is_xof ? 5 : 1);
    } else {
        gimli_absorb(s, &fields[KAT_MSG], NULL, STEPS_IN_MESSAGE);
    }
    squeeze(s, answer, len, fields[KAT_MD].spare_bits);
}

void kat_run_model(const kat_model *model, const kat_subject *subject, const kat_record *record,
                   const uint8_t *nonce, uint8_t *answer, size_t len)
{
    const kat_permutation *permutation = subject->permutation;
    const kat_value *fields = record->fields;
    sponge s = {model,
                subject,
                permutation->size,
                subject->block_size,
                .slim = permutation->slim_steps,
                .big = permutation->big_steps};

    if (kat_is_ascon(subject) && has(&s, OTHER_RATE)) {
        s.rate = subject->kind == KAT_CIPHER ? 8 : 16;
    }
    if (subject->kind == KAT_CIPHER) {
        s.key_size = aglar_aead_key_size(&subject->cipher);
        model_cipher(&s, fields, nonce, answer, len);
    } else if (subject->kind == KAT_HASH) {
        s.slim = kat_is_ascon(subject) ? s.big : s.slim;
        model_hash(&s, fields, answer, len);
    } else {
        memcpy(s.state, fields[KAT_IN].bytes, s.size);
        swap_words(&s, SWAP_DATA, s.state, s.size);
        permute(&s, STEPS_FIRST, (unsigned)kat_steps(subject, record));
        emit(&s, answer, s.state, s.size, 0);
    }
}
