/* Writes an algorithm's official known-answer file, as NIST's generator does. */
#include <string.h>

#include "self_test.h"

static struct {
    int file;
    size_t used;
    char bytes[512];
} output;

static void flush(void)
{
    board_write(output.file, output.bytes, output.used);
    output.used = 0;
}

static void put(char character)
{
    output.bytes[output.used++] = character;
    if (output.used == sizeof output.bytes) {
        flush();
    }
}

static void put_text(const char *text)
{
    while (*text != '\0') {
        put(*text++);
    }
}

static void put_record(const record *known)
{
    static const char *const aead_labels[FIELD_COUNT] = {
        "\nKey = ", "\nNonce = ", "\nPT = ", "\nAD = ", "\nCT = "};
    static const char *const hash_labels[FIELD_COUNT] = {"", "", "\nMsg = ", "", "\nMD = "};
    char digits[11] = "";

    put_text("Count = ");
    put_text(board_decimal(digits + 10, known->count));
    for (size_t id = 0; id < FIELD_COUNT; id++) {
        put_text(known->aead ? aead_labels[id] : hash_labels[id]);
        for (size_t i = 0; i < known->field[id].len; i++) {
            put("0123456789ABCDEF"[known->field[id].bytes[i] >> 4]);
            put("0123456789ABCDEF"[known->field[id].bytes[i] & 15]);
        }
    }
    put_text("\n\n");
}

/* Every input counts 00, 01, 02, ... */
static void lay_out(record *known, size_t offset)
{
    scratch_reset(offset);
    for (size_t id = 0; id < ANSWER; id++) {
        known->field[id].bytes = scratch_take(known->field[id].len);
        for (size_t i = 0; i < known->field[id].len; i++) {
            known->field[id].bytes[i] = (uint8_t)i;
        }
    }
    known->field[ANSWER].bytes = scratch_take(known->field[ANSWER].len);
}

/* Computes the answer from an aligned buffer, then checks it from an odd one. */
static void write_record(record *known)
{
    uint8_t answer[32 + AGLAR_MAX_TAG_SIZE];

    known->count++;
    lay_out(known, 0);
    compute_answer(known, answer);
    lay_out(known, 1 + (2 * (known->count % 2)));
    memcpy(known->field[ANSWER].bytes, answer, known->field[ANSWER].len);
    if (known->aead) {
        check_record(known);
    } else {
        compute_answer(known, answer);
        require(memcmp(answer, known->field[ANSWER].bytes, known->field[ANSWER].len) == 0,
                "at an odd offset, record", known->count);
    }
    put_record(known);
}

void write_official_answers(record algorithm)
{
    record *known = &algorithm;

    output.file = open_answer_file("official/", known, true);
    if (known->aead) {
        known->field[KEY].len = aglar_aead_key_size(known->aead);
        known->field[NONCE].len = aglar_aead_nonce_size(known->aead);
        for (size_t pair = 0; pair < 33 * 33; pair++) {
            known->field[TEXT].len = pair / 33;
            known->field[AD].len = pair % 33;
            known->field[ANSWER].len = (pair / 33) + aglar_aead_tag_size(known->aead);
            write_record(known);
        }
    } else {
        known->field[ANSWER].len = aglar_hash_digest_size(known->hash);
        for (size_t len = 0; len <= 1024; len++) {
            known->field[TEXT].len = len;
            write_record(known);
        }
    }
    flush();
    board_close(output.file);
}
