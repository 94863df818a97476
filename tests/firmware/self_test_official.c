/* Writes an algorithm's official known-answer file, as NIST's generator does. */
#include <string.h>

#include "self_test.h"

enum { ASCON_XOF_OUTPUT = 64, LONGEST_ANSWER = 64 };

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
    static const char *const hash_labels[FIELD_COUNT] = {"", "", "\nMsg = ", "\nZ = ", "\nMD = "};
    char digits[11] = "";

    put_text("Count = ");
    put_text(board_decimal(digits + 10, known->count));
    for (size_t id = 0; id < FIELD_COUNT; id++) {
        if (has_field(known, id)) {
            put_text(known->aead ? aead_labels[id] : hash_labels[id]);
        }
        for (size_t i = 0; i < known->field[id].len; i++) {
            put("0123456789ABCDEF"[known->field[id].bytes[i] >> 4]);
            put("0123456789ABCDEF"[known->field[id].bytes[i] & 15]);
        }
    }
    put_text("\n\n");
}

static bool is_ascon(const record *known)
{
    return strncmp(algorithm_name(known), "ascon", 5) == 0;
}

/* Every input counts up from 00. In Ascon's files, each one starts 10 above the one before. */
static void lay_out(record *known, size_t offset)
{
    size_t first = 0;

    scratch_reset(offset);
    for (size_t id = 0; id < ANSWER; id++) {
        known->field[id].bytes = scratch_take(known->field[id].len);
        for (size_t i = 0; i < known->field[id].len; i++) {
            known->field[id].bytes[i] = (uint8_t)(first + i);
        }
        first += is_ascon(known) && has_field(known, id) ? 0x10 : 0;
    }
    known->field[ANSWER].bytes = scratch_take(known->field[ANSWER].len);
}

/* Computes the answer from an aligned buffer, then checks it from an odd one. */
static void write_record(record *known)
{
    uint8_t answer[LONGEST_ANSWER];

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
    } else if (is_ascon(known) && aglar_hash_is_xof(known->hash)) {
        known->field[ANSWER].len = ASCON_XOF_OUTPUT;
    } else {
        known->field[ANSWER].len = aglar_hash_digest_size(known->hash);
    }

    const size_t longest = has_field(known, AD) ? 32 : 1024;
    const size_t ad_lengths = has_field(known, AD) ? 33 : 1;
    for (size_t len = 0; len <= longest; len++) {
        known->field[TEXT].len = len;
        if (known->aead) {
            known->field[ANSWER].len = len + aglar_aead_tag_size(known->aead);
        }
        for (size_t ad_len = 0; ad_len < ad_lengths; ad_len++) {
            known->field[AD].len = ad_len;
            write_record(known);
        }
    }
    flush();
    board_close(output.file);
}
