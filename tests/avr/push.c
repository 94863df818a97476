/* Whole files through <aglar/push.h>, for tests/avr. Each returns a status, and sets *out_len. */
#include "aglar/push.h"

enum { PIECE = 37 };

static const aglar_stream_cipher *const cipher = &aglar_stream_ascon_aead128;

static aglar_bytes piece_at(const uint8_t *in, size_t len, size_t at)
{
    return (aglar_bytes){in + at, len - at < PIECE ? len - at : PIECE};
}

static void append(uint8_t *out, size_t *out_len, aglar_bytes ready)
{
    for (size_t i = 0; i < ready.len; i++) {
        out[(*out_len)++] = ready.data[i];
    }
}

static bool count_up(void *user, uint8_t *out, size_t len)
{
    for (size_t i = 0; i < len; i++) {
        out[i] = ++*(uint8_t *)user;
    }
    return true;
}

int push_seal(uint8_t *out, size_t *out_len, const uint8_t *in, size_t len, const aglar_key *key)
{
    uint8_t counter = 0;
    const aglar_platform platform = {&counter, .random = count_up};
    const aglar_writer_setup setup = {cipher, 256, .readers = {key, .key_count = 1}};
    uint8_t buffer[AGLAR_BUFFER_SIZE(256, 2)];
    aglar_writer writer;
    aglar_bytes ready;
    int status = aglar_writer_start(&writer, &setup, &platform, buffer, sizeof buffer);

    for (size_t at = 0; status == AGLAR_OK && at < len; at += PIECE) {
        aglar_bytes piece = piece_at(in, len, at);
        while ((status = aglar_writer_push(&writer, &piece, &ready)) == AGLAR_READY) {
            append(out, out_len, ready);
        }
    }
    while ((status = aglar_writer_finish(&writer, &ready)) == AGLAR_READY) {
        append(out, out_len, ready);
    }
    return status;
}

int push_open(uint8_t *out, size_t *out_len, const uint8_t *in, size_t len, const aglar_key *key)
{
    const aglar_reader_setup setup = {&cipher, .cipher_count = 1};
    uint8_t buffer[AGLAR_BUFFER_SIZE(256, 1)];
    aglar_reader reader;
    aglar_bytes ready;
    int status = AGLAR_OK;

    aglar_reader_start_with_key(&reader, &setup, key->bytes, buffer, sizeof buffer);
    for (size_t at = 0; status == AGLAR_OK && at < len; at += PIECE) {
        aglar_bytes piece = piece_at(in, len, at);
        while ((status = aglar_reader_push(&reader, &piece, &ready)) == AGLAR_READY) {
            append(out, out_len, ready);
        }
    }
    while ((status = aglar_reader_finish(&reader, &ready)) == AGLAR_READY) {
        append(out, out_len, ready);
    }
    return status;
}
