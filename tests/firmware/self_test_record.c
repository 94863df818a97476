/* Checks one known answer. */
#include <string.h>

#include "self_test.h"

#define FIELD(id) known->field[id].bytes, known->field[id].len
#define SECRETS known->field[NONCE].bytes, known->field[KEY].bytes

static int hash_in_pieces(const record *known, uint8_t *out, size_t cut)
{
    const uint8_t *text = known->field[TEXT].bytes;
    aglar_hash_ctx ctx;
    int status = AGLAR_OK;

    if (has_field(known, AD)) {
        status |= aglar_hash_init_customized(&ctx, known->hash, FIELD(AD));
    } else {
        aglar_hash_init(&ctx, known->hash);
    }
    status |= aglar_hash_update(&ctx, text, cut);
    status |= aglar_hash_update(&ctx, text + cut, known->field[TEXT].len - cut);
    return status | aglar_hash_final(&ctx, out, known->field[ANSWER].len);
}

void compute_answer(const record *known, uint8_t *out)
{
    int status = AGLAR_OK;

    if (known->aead) {
        status = aglar_aead_encrypt(known->aead, out, FIELD(TEXT), FIELD(AD), SECRETS);
    } else if (known->field[AD].len > 0) {
        status = hash_in_pieces(known, out, 0); /* no one-shot call takes a customization string */
    } else {
        status = aglar_hash(known->hash, out, known->field[ANSWER].len, FIELD(TEXT));
    }
    require(status == AGLAR_OK, "status of record", known->count);
}

static void require_field(const record *known, field_id id, const uint8_t *got, const char *what)
{
    require(memcmp(got, FIELD(id)) == 0, what, known->count);
}

static void check_pieces(const record *known, uint8_t *out)
{
    const uint8_t *text = known->field[TEXT].bytes;
    const size_t len = known->field[TEXT].len;
    const size_t cut = len / 3;
    int status = AGLAR_OK;

    if (known->aead) {
        aglar_aead_ctx ctx;
        aglar_aead_init(&ctx, known->aead, SECRETS);
        status |= aglar_aead_update_ad(&ctx, FIELD(AD));
        status |= aglar_aead_encrypt_update(&ctx, out, text, cut);
        status |= aglar_aead_encrypt_update(&ctx, out + cut, text + cut, len - cut);
        status |= aglar_aead_encrypt_final(&ctx, out + len);
    } else {
        status = hash_in_pieces(known, out, cut);
    }
    require(status == AGLAR_OK, "status in pieces, record", known->count);
    require_field(known, ANSWER, out, "in pieces, record");
}

static void check_decryption(const record *known, uint8_t *out)
{
    const size_t len = known->field[ANSWER].len;

    require(aglar_aead_decrypt(known->aead, out, FIELD(ANSWER), FIELD(AD), SECRETS) == AGLAR_OK,
            "tag of record", known->count);
    require_field(known, TEXT, out, "plaintext of record");

    aglar_aead_encrypt(known->aead, out, out, known->field[TEXT].len, FIELD(AD), SECRETS);
    require_field(known, ANSWER, out, "in place, record");

    out[known->count % len] ^= 1;
    require(aglar_aead_decrypt(known->aead, out, out, len, FIELD(AD), SECRETS) == AGLAR_ERR_AUTH,
            "forgery of record", known->count);
    for (size_t i = 0; i < known->field[TEXT].len; i++) {
        require(out[i] == 0, "plaintext left by forgery of record", known->count);
    }
}

void check_record(const record *known)
{
    const size_t len = known->field[ANSWER].len;
    uint8_t *out = scratch_take(len);

    memset(out, 0, len);
    compute_answer(known, out);
    require_field(known, ANSWER, out, "one shot, record");
    memset(out, 0, len);
    check_pieces(known, out);
    if (known->aead) {
        check_decryption(known, out);
    }
}
