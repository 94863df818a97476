/* The reader and the writer of <aglar/push.h>, held to the calls of <aglar/stream.h>. */
#include <stdio.h>

#include "streams.h"
#include "support.h"
#include "toy_platform.h"

enum { CHUNK = 256, STRIDE = CHUNK + 16, MOST = 40 * CHUNK, ONE_KEY_HEADER = 127 };

static toy_calls calls;
static aglar_stream_slot slots[AGLAR_STREAM_MAX_SLOTS];
static const aglar_reader_setup any_cipher = {stream_ciphers, STREAM_CIPHER_COUNT, .slots = slots};
static uint8_t plain[MOST], buffer[AGLAR_BUFFER_SIZE(CHUNK, 20)];

static aglar_bytes random_piece(aglar_bytes *rest)
{
    const aglar_bytes piece = {rest->data,
                               random_below(3) ? random_length(CHUNK, rest->len) : rest->len};

    rest->data += piece.len;
    rest->len -= piece.len;
    return piece;
}

static size_t random_buffer_size(void)
{
    return AGLAR_BUFFER_SIZE(CHUNK, 1) + (random_below(2) ? 0 : random_below(sizeof buffer - 288));
}

static aglar_writer_setup setup_for(const aglar_key *keys, size_t count)
{
    return (aglar_writer_setup){&aglar_stream_schwaemm256_128, CHUNK,
                                .readers = {keys, .key_count = count}};
}

static memory_file write_file(const aglar_writer_setup *setup, size_t len, size_t buffer_size)
{
    const aglar_platform platform = toy_platform(&calls);
    aglar_bytes rest = {plain, len}, ready;
    memory_file file = {0};
    aglar_writer writer;
    int status;

    random_fill(plain, len);
    assert_ok(aglar_writer_start(&writer, setup, &platform, buffer, buffer_size));
    while (rest.len > 0) {
        aglar_bytes in = random_piece(&rest);
        const bool flushes = random_below(4) == 0;

        while ((status = aglar_writer_push(&writer, &in, &ready)) == AGLAR_READY ||
               (flushes && (status = aglar_writer_flush(&writer, &ready)) == AGLAR_READY)) {
            memory_write(&file, ready.data, ready.len);
        }
        assert_ok(status);
        assert_true(!flushes || file.len > (len - rest.len) / CHUNK * STRIDE);
    }
    while ((status = aglar_writer_finish(&writer, &ready)) == AGLAR_READY) {
        memory_write(&file, ready.data, ready.len);
    }
    assert_ok(status);
    assert_int_equal(aglar_writer_push(&writer, &rest, &ready), AGLAR_ERR_STATE);
    aglar_writer_wipe(&writer);
    assert_filled(buffer, 0, buffer_size);
    assert_int_equal(aglar_writer_finish(&writer, &ready), AGLAR_ERR_STATE);
    return file;
}

/* Pushes the rest of a file, and returns the verdict. All that comes out must be `expected`. */
static int read_rest(aglar_reader *reader, aglar_bytes rest, const uint8_t *expected, size_t *len)
{
    aglar_bytes in = {NULL, 0}, ready;
    int status = AGLAR_OK;

    *len = 0;
    while (status == AGLAR_READY || (status == AGLAR_OK && in.len + rest.len > 0)) {
        in = in.len == 0 ? random_piece(&rest) : in;
        status = random_below(4) ? aglar_reader_push(reader, &in, &ready)
                                 : aglar_reader_flush(reader, &ready);
        assert_memory_equal(ready.data, expected + *len, ready.len);
        *len += ready.len;
    }
    const int failure = status;
    while ((status = aglar_reader_finish(reader, &ready)) == AGLAR_READY) {
        assert_memory_equal(ready.data, expected + *len, ready.len);
        *len += ready.len;
    }
    assert_true(failure == AGLAR_OK || failure == status);
    assert_int_equal(aglar_reader_push(reader, &in, &ready),
                     status == AGLAR_OK ? AGLAR_ERR_STATE : status);
    aglar_reader_wipe(reader);
    assert_int_equal(aglar_reader_finish(reader, &ready), AGLAR_ERR_STATE);
    return status;
}

/* Both ways of reading must give one verdict, after as many bytes. */
static int read_both_ways(const uint8_t *file, size_t len, const uint8_t *key,
                          const uint8_t *expected, size_t *plain_len)
{
    static uint8_t pulled[2 * MOST];
    unread_bytes unread = {file, len};
    const aglar_stream_source source = source_of(&unread);
    const size_t size = random_buffer_size();
    size_t pulled_len = 0;
    aglar_stream stream;
    aglar_reader reader;

    int status = aglar_stream_open_with_key(&stream, &source, key, NULL, 0);
    if (status == AGLAR_OK) {
        status = aglar_stream_decrypt(&stream, pulled, &pulled_len, unread.at, unread.len, 0, true);
    }
    aglar_reader_start_with_key(&reader, &any_cipher, key, buffer, size);
    assert_int_equal(read_rest(&reader, (aglar_bytes){file, len}, expected, plain_len), status);
    assert_int_equal(*plain_len, pulled_len);
    assert_filled(buffer, 0, size);
    return status;
}

static void any_pieces_and_any_buffer_give_the_same_file(void **state)
{
    (void)state;
    for (size_t trial = 0; trial < 120; trial++) {
        const aglar_key key = random_key(AGLAR_KEY_SYMMETRIC);
        const size_t len = random_length(CHUNK, MOST);
        aglar_writer_setup setup = setup_for(&key, 1);
        size_t got;

        note_case("trial, length", trial, len);
        setup.cipher = stream_ciphers[trial % STREAM_CIPHER_COUNT];
        const memory_file file = write_file(&setup, len, random_buffer_size());
        assert_ok(read_both_ways(file.bytes, file.len, key.bytes, plain, &got));
        assert_int_equal(got, len);
        free(file.bytes);
    }
}

static void no_cut_or_altered_file_is_whole(void **state)
{
    const aglar_key keys[] = {random_key(AGLAR_KEY_BARE), random_key(AGLAR_KEY_SYMMETRIC)};
    const aglar_writer_setup setup = setup_for(keys, 2);
    const memory_file file = write_file(&setup, 2 * CHUNK, sizeof buffer);
    size_t got;

    (void)state;
    for (size_t at = 0; at < file.len; at++) {
        const uint8_t *key = keys[at % 2].bytes;

        note_case("byte", at, 0);
        assert_true(read_both_ways(file.bytes, at, key, plain, &got) < AGLAR_OK);
        file.bytes[at] ^= (uint8_t)(1U << (at % 8));
        assert_true(read_both_ways(file.bytes, file.len, key, plain, &got) < AGLAR_OK);
        file.bytes[at] ^= (uint8_t)(1U << (at % 8));
    }
    free(file.bytes);
}

static void frozen_files_get_the_same_verdicts(void **state)
{
    size_t len, got, count = 0;
    uint8_t *table = read_source_file("vectors/files/verdicts.tsv", &len);
    uint8_t *expected = read_source_file("vectors/files/plaintext", &len);
    uint8_t key[AGLAR_STREAM_KEY_SIZE];
    char path[100] = "vectors/files/";

    (void)state;
    for (size_t i = 0; i < sizeof key; i++) {
        key[i] = (uint8_t)i;
    }
    for (char *row = strtok((char *)table, "\n"); row != NULL; row = strtok(NULL, "\n")) {
        if (strstr(row, ".aglar\tkey.txt\t-\t-\t") && sscanf(row, "%80s", path + 14) == 1) {
            uint8_t *file = read_source_file(path, &len);

            note_subject(path, "default");
            assert_int_equal(read_both_ways(file, len, key, expected, &got) == AGLAR_OK,
                             strstr(row, "\topens") != NULL);
            count++;
            free(file);
        }
    }
    note_subject(NULL, NULL);
    assert_true(count > 30);
    free(expected);
    free(table);
}

static void a_transfer_resumes_only_with_its_own_chunks(void **state)
{
    const aglar_key key = random_key(AGLAR_KEY_SYMMETRIC);
    const aglar_writer_setup setup = setup_for(&key, 1);
    const memory_file other = write_file(&setup, 1000, sizeof buffer);
    const memory_file file = write_file(&setup, 1000, sizeof buffer);
    const size_t from = ONE_KEY_HEADER + (2 * STRIDE);
    aglar_reader_setup resumed = any_cipher;
    aglar_reader reader;
    aglar_bytes ready;
    size_t got;

    (void)state;
    resumed.first_chunk = 2;
    for (int is_own = 0; is_own <= 1; is_own++) {
        const aglar_bytes rest = {(is_own ? file : other).bytes + from, file.len - from};

        aglar_reader_start_with_key(&reader, &resumed, key.bytes, buffer, STRIDE);
        assert_ok(aglar_reader_push(&reader, &(aglar_bytes){file.bytes, ONE_KEY_HEADER}, &ready));
        assert_int_equal(reader.header_size, ONE_KEY_HEADER);
        assert_int_equal(read_rest(&reader, rest, plain + (2 * CHUNK), &got),
                         is_own ? AGLAR_OK : AGLAR_ERR_AUTH);
        assert_int_equal(got, is_own ? 1000 - (2 * CHUNK) : 0);
    }
    free(file.bytes);
    free(other.bytes);
}

static void a_buffer_that_is_too_small_is_refused(void **state)
{
    const aglar_key key = random_key(AGLAR_KEY_SYMMETRIC);
    aglar_writer_setup setup = setup_for(&key, 1);
    aglar_reader reader;
    size_t got;

    (void)state;
    setup.chunk_size = 2 * CHUNK;
    const memory_file file = write_file(&setup, 1, sizeof buffer);
    const aglar_bytes all = {file.bytes, file.len};
    aglar_reader_start_with_key(&reader, &any_cipher, key.bytes, buffer, STRIDE - 1);
    assert_int_equal(read_rest(&reader, all, plain, &got), AGLAR_ERR_ARGUMENT);
    aglar_reader_start_with_key(&reader, &any_cipher, key.bytes, buffer, CHUNK + STRIDE - 1);
    assert_int_equal(read_rest(&reader, all, plain, &got), AGLAR_ERR_CHUNK_SIZE);
    free(file.bytes);
}

/* Returns what follows the header. */
static aglar_bytes read_header(aglar_reader *reader, const aglar_reader_setup *setup,
                               const memory_file *file)
{
    static uint8_t header_buffer[STRIDE];
    aglar_bytes in = {file->bytes, file->len}, ready;

    aglar_reader_start(reader, setup, header_buffer, sizeof header_buffer);
    assert_int_equal(aglar_reader_unlock(reader, &(aglar_credentials){0}, NULL), AGLAR_ERR_STATE);
    assert_int_equal(aglar_reader_push(reader, &in, &ready), AGLAR_NEEDS_UNLOCK);
    assert_int_equal(aglar_reader_finish(reader, &ready), AGLAR_NEEDS_UNLOCK);
    assert_int_equal(aglar_reader_set_buffer(reader, buffer, sizeof buffer), AGLAR_ERR_STATE);
    assert_int_equal(reader->header_size, file->len - in.len);
    return in;
}

static void credentials_are_tried_cheapest_first(void **state)
{
    const aglar_platform platform = toy_platform(&calls);
    const aglar_key identity = random_key(AGLAR_KEY_IDENTITY), key = random_key(AGLAR_KEY_BARE);
    const aglar_key given[] = {random_key(AGLAR_KEY_SYMMETRIC), identity, key};
    const uint8_t *words = (const uint8_t *)"words";
    const struct {
        aglar_credentials credentials;
        size_t x25519, scrypt;
    } ways[] = {
        {{given, 3, words, 5}, 0, 0}, {{given, 2, words, 5}, 3, 0}, {{given, 1, words, 5}, 0, 1}};
    aglar_key readers[] = {random_key(AGLAR_KEY_IDENTITY), identity, key};
    aglar_writer_setup setup = setup_for(readers, 3);
    aglar_reader reader;
    size_t got;

    (void)state;
    assert_ok(aglar_key_recipient(&readers[0], &readers[0], &platform));
    assert_ok(aglar_key_recipient(&readers[1], &identity, &platform));
    setup.readers = (aglar_credentials){readers, 3, words, 5};
    setup.work = 3;
    const memory_file file = write_file(&setup, 700, sizeof buffer);
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const aglar_credentials *right = &ways[i].credentials;
        const aglar_bytes rest = read_header(&reader, &any_cipher, &file);
        const size_t needed = ways[i].x25519 + ways[i].scrypt;

        note_case("way", i, 0);
        assert_int_equal(
            aglar_reader_unlock(&reader, &(aglar_credentials){given, 1, words, 4}, &platform),
            AGLAR_ERR_LOCKED);
        for (size_t nth = 1; nth <= needed; nth++) {
            calls = (toy_calls){.fails_at = nth};
            assert_int_equal(aglar_reader_unlock(&reader, right, &platform), AGLAR_ERR_PLATFORM);
            assert_int_equal(aglar_reader_unlock(&reader, right, &(aglar_platform){0}),
                             AGLAR_ERR_UNSUPPORTED);
        }
        calls = (toy_calls){0};
        assert_ok(aglar_reader_unlock(&reader, right, &platform));
        assert_true(calls.x25519 == ways[i].x25519 && calls.scrypt == ways[i].scrypt);
        assert_int_equal(aglar_reader_set_buffer(&reader, buffer, STRIDE - 1),
                         AGLAR_ERR_CHUNK_SIZE);
        assert_ok(aglar_reader_set_buffer(&reader, buffer, sizeof buffer));
        assert_ok(read_rest(&reader, rest, plain, &got));
        assert_int_equal(got, 700);
    }
    free(file.bytes);
}

static void a_wrong_context_is_final(void **state)
{
    const aglar_key keys[] = {random_key(AGLAR_KEY_IDENTITY), random_key(AGLAR_KEY_SYMMETRIC)};
    const aglar_credentials useless = {keys, 1, plain, 1}, right = {keys + 1, 1, NULL, 0};
    aglar_writer_setup setup = setup_for(keys + 1, 1);
    aglar_reader reader;
    size_t got;

    (void)state;
    setup.context = (const uint8_t *)"v2";
    setup.context_len = 2;
    const memory_file file = write_file(&setup, 9, STRIDE);
    const aglar_bytes rest = read_header(&reader, &any_cipher, &file);
    assert_int_equal(aglar_reader_unlock(&reader, &useless, NULL), AGLAR_ERR_LOCKED);
    assert_int_equal(aglar_reader_unlock(&reader, &right, NULL), AGLAR_ERR_AUTH);
    assert_int_equal(aglar_reader_unlock(&reader, &right, NULL), AGLAR_ERR_AUTH);
    assert_int_equal(read_rest(&reader, rest, plain, &got), AGLAR_ERR_AUTH);
    free(file.bytes);
}

static void expect_refusal(aglar_writer_setup setup, const aglar_platform *platform, size_t size,
                           int status)
{
    aglar_bytes in = {plain, CHUNK}, ready;
    aglar_writer writer;

    assert_int_equal(aglar_writer_start(&writer, &setup, platform, buffer, size), status);
    assert_int_equal(aglar_writer_push(&writer, &in, &ready), status);
    assert_int_equal(aglar_writer_flush(&writer, &ready), status);
    assert_int_equal(aglar_writer_finish(&writer, &ready), status);
    assert_int_equal(ready.len, 0);
}

static bool stuck_random(void *user, uint8_t *out, size_t len)
{
    (void)user;
    memset(out, 4, len);
    return true;
}

static void a_writer_makes_no_file_that_is_unsafe_or_unreadable(void **state)
{
    static const uint32_t bad_sizes[] = {0, 128, 257, 1 << 25};
    const aglar_platform platform = toy_platform(&calls);
    aglar_key keys[] = {random_key(AGLAR_KEY_SYMMETRIC),
                        {AGLAR_KEY_RECIPIENT, {0}},
                        random_key(AGLAR_KEY_IDENTITY)};
    aglar_writer_setup setup = setup_for(keys, 1);

    (void)state;
    expect_refusal(setup, &platform, STRIDE - 1, AGLAR_ERR_ARGUMENT);
    expect_refusal(setup, &(aglar_platform){0}, STRIDE, AGLAR_ERR_UNSUPPORTED);
    expect_refusal(setup, &(aglar_platform){.random = stuck_random}, STRIDE, AGLAR_ERR_PLATFORM);
    expect_refusal(setup_for(keys, 0), &platform, STRIDE, AGLAR_ERR_SLOT);
    expect_refusal(setup_for(keys, 256), &platform, STRIDE, AGLAR_ERR_SLOT);
    expect_refusal(setup_for(keys, 3), &platform, sizeof buffer, AGLAR_ERR_ARGUMENT);
    expect_refusal(setup_for(keys, 2), &platform, STRIDE, AGLAR_ERR_RECIPIENT);
    memset(keys[1].bytes, 0xFF, 31);
    keys[1].bytes[0] = 0xED;
    keys[1].bytes[31] = 0x7F;
    expect_refusal(setup_for(keys, 2), &platform, STRIDE, AGLAR_ERR_RECIPIENT);
    for (size_t i = 0; i < COUNT_OF(bad_sizes); i++) {
        setup.chunk_size = bad_sizes[i];
        expect_refusal(setup, &platform, sizeof buffer, AGLAR_ERR_CHUNK_SIZE);
    }
    keys[1].bytes[0] = 0xEC;
    setup = setup_for(keys, 2);
    setup.readers.passphrase = plain;
    setup.readers.passphrase_len = 1;
    setup.work = 257;
    expect_refusal(setup, &platform, sizeof buffer, AGLAR_ERR_WORK);
    setup.work = 1;
    expect_refusal(setup, &platform, STRIDE, AGLAR_ERR_ARGUMENT);
    free(write_file(&setup, 0, sizeof buffer).bytes);
    for (size_t nth = calls.count; nth > 0; nth--) {
        calls = (toy_calls){.fails_at = nth};
        expect_refusal(setup, &platform, sizeof buffer, AGLAR_ERR_PLATFORM);
    }
    assert_int_equal(aglar_key_recipient(&keys[1], &keys[0], &platform), AGLAR_ERR_ARGUMENT);
    assert_filled(&keys[1], 0, sizeof keys[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEEDED(any_pieces_and_any_buffer_give_the_same_file),
        SEEDED(no_cut_or_altered_file_is_whole),
        SEEDED(frozen_files_get_the_same_verdicts),
        SEEDED(a_transfer_resumes_only_with_its_own_chunks),
        SEEDED(a_buffer_that_is_too_small_is_refused),
        SEEDED(credentials_are_tried_cheapest_first),
        SEEDED(a_wrong_context_is_final),
        SEEDED(a_writer_makes_no_file_that_is_unsafe_or_unreadable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
