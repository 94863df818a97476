/* The frozen files of vectors/files, through the library alone. */
#include <stdio.h>

#include "streams.h"
#include "support.h"

enum { ROOM = 2048 };

static const char key_hex[] = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";

/* What the caller's scrypt and X25519 make of passphrase.txt and identity.txt, for these files. */
static const char stretched_hex[] =
    "f11c5d0e8400c782fc671a366ee54a0da6aab2eb41fa84b6fd9cc740adf884c8";
static const char agreed_hex[] = "6e17abc7fc7927e2a2a40c95bc81a8a9401e7a7fa135d31787f17263c7346519"
                                 "592881d2af5f3dd902b83b3dcbf6429ac713026365fddaa8eeb8b1e83ce4397b"
                                 "358072d6365880d1aeea329adf9121383851ed21a28e3b75e965d0d2cd166254";

typedef struct sample {
    uint8_t *bytes;
    size_t len;
} sample;

static sample read_sample(const char *folder, const char *name)
{
    char path[100];
    sample s;

    snprintf(path, sizeof path, "vectors/files/%s/%s.aglar", folder, name);
    s.bytes = read_source_file(path, &s.len);
    return s;
}

/* The status of reading a whole file. One that passes must give the sample plaintext. */
static int decrypt_sample(const char *folder, const char *name, const char *context)
{
    const sample s = read_sample(folder, name);
    unread_bytes unread = {s.bytes, s.len};
    const aglar_stream_source source = source_of(&unread);
    uint8_t key[AGLAR_STREAM_KEY_SIZE], out[ROOM];
    aglar_stream stream;
    size_t out_len = 0, plain_len;

    note_subject(name, "default");
    decode_hex(key, key_hex);
    int status = aglar_stream_open_with_key(&stream, &source, key, (const uint8_t *)context,
                                            strlen(context));
    if (status == AGLAR_OK) {
        assert_true(unread.len <= sizeof out);
        status = aglar_stream_decrypt(&stream, out, &out_len, unread.at, unread.len, 0, true);
    }
    uint8_t *plain = read_source_file("vectors/files/plaintext", &plain_len);
    assert_true(status == AGLAR_OK ? out_len == plain_len : out_len < plain_len);
    assert_memory_equal(out, plain, out_len);
    free(plain);
    free(s.bytes);
    return status;
}

static void valid_files_open_with_the_key(void **state)
{
    (void)state;
    for (size_t i = 0; aglar_aead_at(i) != NULL; i++) {
        assert_ok(decrypt_sample("valid", aglar_aead_name(aglar_aead_at(i)), ""));
    }
    assert_ok(decrypt_sample("valid", "context", "model 7"));
    assert_ok(decrypt_sample("valid", "unknown-slots", ""));
    note_subject(NULL, NULL);
}

static void invalid_files_are_refused_for_their_own_fault(void **state)
{
    static const struct {
        const char *name;
        int status;
    } files[] = {
        {"chunk-damaged", AGLAR_ERR_AUTH},
        {"chunk-dropped", AGLAR_ERR_AUTH},
        {"chunk-size-large", AGLAR_ERR_CHUNK_SIZE},
        {"chunk-size-small", AGLAR_ERR_CHUNK_SIZE},
        {"chunks-swapped", AGLAR_ERR_AUTH},
        {"cipher", AGLAR_ERR_LOCKED},
        {"cipher-unknown", AGLAR_ERR_CIPHER},
        {"header-cut", AGLAR_ERR_TRUNCATED},
        {"header-tag", AGLAR_ERR_AUTH},
        {"header-too-long", AGLAR_ERR_HEADER_SIZE},
        {"key-slot-length", AGLAR_ERR_SLOT},
        {"last-chunk-below-tag", AGLAR_ERR_TRUNCATED},
        {"last-chunk-cut", AGLAR_ERR_AUTH},
        {"last-chunk-missing", AGLAR_ERR_TRUNCATED},
        {"magic", AGLAR_ERR_MAGIC},
        {"no-chunks", AGLAR_ERR_TRUNCATED},
        {"no-slots", AGLAR_ERR_SLOT},
        {"passphrase-slot-length", AGLAR_ERR_SLOT},
        {"recipient-slot-length", AGLAR_ERR_SLOT},
        {"trailing-byte", AGLAR_ERR_AUTH},
        {"two-passphrases", AGLAR_ERR_SLOT},
        {"version", AGLAR_ERR_VERSION},
        {"work-large", AGLAR_ERR_WORK},
        {"work-zero", AGLAR_ERR_WORK},
        {"wrong-context", AGLAR_ERR_AUTH},
        {"wrong-key", AGLAR_ERR_LOCKED},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_int_equal(decrypt_sample("invalid", files[i].name, ""), files[i].status);
    }
    note_subject(NULL, NULL);
}

/* Takes the salt and file key from a file with one slot, and writes all its bytes again. */
static void check_rewriting(const char *name, const char *secret_hex)
{
    const sample s = read_sample("valid", name);
    unread_bytes unread = {s.bytes, s.len};
    const aglar_stream_source source = source_of(&unread);
    uint8_t secret[96], out[ROOM];
    aglar_stream_header header;
    aglar_stream_slot slot;
    aglar_stream stream;
    size_t header_len = sizeof out, chunks_len, plain_len;
    uint8_t *plain = read_source_file("vectors/files/plaintext", &plain_len);

    note_subject(name, "default");
    decode_hex(secret, secret_hex);
    assert_ok(aglar_stream_read_preamble(&header, &source));
    assert_ok(aglar_stream_read_slot(&header, &slot, &source));
    assert_ok(aglar_stream_unlock(&header, &slot, secret, strlen(secret_hex) / 2));

    const aglar_stream_secret only = {slot.type, slot.work, secret};
    const aglar_stream_params params = {header.cipher, 8, header.salt, header.private_file_key,
                                        &only,         1, NULL,        0};
    assert_ok(aglar_stream_create(&stream, out, &header_len, &params));
    assert_ok(
        aglar_stream_encrypt(&stream, out + header_len, &chunks_len, plain, plain_len, 0, true));
    assert_int_equal(header_len + chunks_len, s.len);
    assert_memory_equal(out, s.bytes, s.len);
    assert_ok(aglar_stream_open(&stream, &header, NULL, 0));
    free(plain);
    free(s.bytes);
}

static void the_writer_reproduces_the_valid_files(void **state)
{
    (void)state;
    for (size_t i = 0; aglar_aead_at(i) != NULL; i++) {
        check_rewriting(aglar_aead_name(aglar_aead_at(i)), key_hex);
    }
    check_rewriting("passphrase", stretched_hex);
    check_rewriting("recipient", agreed_hex);
    note_subject(NULL, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEEDED(valid_files_open_with_the_key),
        SEEDED(invalid_files_are_refused_for_their_own_fault),
        SEEDED(the_writer_reproduces_the_valid_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
