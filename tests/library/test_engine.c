/* An engine that fails at each permutation in turn, under every kind of call. */
#include "streams.h"
#include "support.h"
#include "toy_platform.h"

enum { LEN = 70, AD_LEN = 40, CHUNK = 256, STREAM_LEN = CHUNK + 20, ROOM = 400, BATCH = 3 };

typedef struct flaky {
    aglar_engine engine;
    size_t calls, fails_at;
} flaky;

static aglar_aead_algorithm aead;
static aglar_hash_algorithm hash;
static flaky aead_engine, hash_engine;
static uint8_t in[ROOM], sealed[ROOM], header[AGLAR_STREAM_HEADER_BOUND(1)];

/* It fails once, leaving the state as it was, and would then work again. */
static int flaky_permute(void *user, uint32_t *state, unsigned steps)
{
    flaky *f = user;

    if (++f->calls == f->fails_at) {
        return 7;
    }
    portable_permutations[f->engine.kind - 1].permute(state, steps);
    return 0;
}

static void attach(const aglar_aead_algorithm *to_aead, const aglar_hash_algorithm *to_hash)
{
    aead_engine = (flaky){{AGLAR_ENGINE_VERSION, 1, flaky_permute, &aead_engine}, 0, 0};
    hash_engine = (flaky){{AGLAR_ENGINE_VERSION, 1, flaky_permute, &hash_engine}, 0, 0};
    while (aglar_aead_with_engine(&aead, to_aead, &aead_engine.engine) == AGLAR_ERR_ARGUMENT) {
        assert_true(++aead_engine.engine.kind <= PERMUTATION_KINDS);
    }
    while (aglar_hash_with_engine(&hash, to_hash, &hash_engine.engine) == AGLAR_ERR_ARGUMENT) {
        assert_true(++hash_engine.engine.kind <= PERMUTATION_KINDS);
    }
    random_fill(in, sizeof in);
}

/* A job returns its status, and says how much of `out` is its output. */
typedef int job(uint8_t *out, size_t *len);

/* `expected` is what a sound run must begin with, or NULL. */
static void fail_each_permutation(flaky *f, job *run, const uint8_t *expected)
{
    uint8_t out[BATCH * ROOM];
    size_t len = 0;

    f->calls = f->fails_at = 0;
    assert_ok(run(out, &len));
    assert_true(f->calls > 0 && (expected == NULL || memcmp(out, expected, len) == 0));
    for (size_t nth = f->calls; nth > 0; nth--) {
        note_case("failing permutation", nth, 0);
        memset(out, UNTOUCHED, sizeof out);
        f->calls = 0;
        f->fails_at = nth;
        assert_int_equal(run(out, &len), AGLAR_ERR_ENGINE);
        assert_filled(out, 0, len);
        assert_filled(out + len, UNTOUCHED, sizeof out - len);
    }
    f->fails_at = 0;
}

#define KEYS in + LEN, AD_LEN, in + 200, in + 300

static size_t sealed_len(void)
{
    return LEN + aglar_aead_tag_size(&aead);
}

static int seal(uint8_t *out, size_t *len)
{
    *len = sealed_len();
    return aglar_aead_encrypt(&aead, out, in, LEN, KEYS);
}

static int open_detached(uint8_t *out, size_t *len)
{
    *len = LEN;
    return aglar_aead_decrypt_detached(&aead, out, sealed, LEN, sealed + LEN, KEYS);
}

/* Once a call fails, all later ones must. Output from before then is not this call's. */
static int then(int status, int next)
{
    assert_true(status == AGLAR_OK || next == AGLAR_ERR_ENGINE);
    return next;
}

static int crypt_in_pieces(uint8_t *out, size_t *len, bool encrypts)
{
    aglar_aead_ctx ctx;

    *len = encrypts ? sealed_len() : LEN;
    aglar_aead_init(&ctx, &aead, in + 200, in + 300);
    int status = aglar_aead_update_ad(&ctx, in + LEN, AD_LEN);
    status = then(status, encrypts ? aglar_aead_encrypt_update(&ctx, out, in, LEN)
                                   : aglar_aead_decrypt_update(&ctx, out, sealed, LEN));
    assert_true(status == AGLAR_OK || is_filled(out, 0, LEN));
    status = then(status, encrypts ? aglar_aead_encrypt_final(&ctx, out + LEN)
                                   : aglar_aead_decrypt_final(&ctx, sealed + LEN));
    if (status != AGLAR_OK) {
        then(status, aglar_aead_update_ad(&ctx, NULL, 0));
        then(status, aglar_aead_encrypt_update(&ctx, out, in, LEN));
        then(status, aglar_aead_decrypt_final(&ctx, sealed + LEN));
        assert_int_equal(aead_engine.calls, aead_engine.fails_at);
        for (size_t at = 0; at + 8 <= sizeof ctx; at++) {
            assert_memory_not_equal((uint8_t *)&ctx + at, in + 300, 8);
        }
    }
    return status;
}

static int seal_in_pieces(uint8_t *out, size_t *len)
{
    return crypt_in_pieces(out, len, true);
}

static int open_in_pieces(uint8_t *out, size_t *len)
{
    return crypt_in_pieces(out, len, false);
}

static int crypt_batch(uint8_t *out, size_t *len, bool encrypts)
{
    const size_t each = encrypts ? sealed_len() : LEN;
    aglar_aead_message messages[BATCH];

    *len = BATCH * each;
    for (size_t i = 0; i < BATCH; i++) {
        messages[i] = (aglar_aead_message){out + (i * each), encrypts ? in : sealed,
                                           encrypts ? LEN : sealed_len(), KEYS, 99};
    }
    const int status =
        (encrypts ? aglar_aead_encrypt_batch : aglar_aead_decrypt_batch)(&aead, messages, BATCH);
    for (size_t i = 0; i < BATCH; i++) {
        assert_int_equal(messages[i].status, status);
    }
    return status;
}

static int seal_batch(uint8_t *out, size_t *len)
{
    return crypt_batch(out, len, true);
}

static int open_batch(uint8_t *out, size_t *len)
{
    return crypt_batch(out, len, false);
}

static void aeads_fail_whole(void **state)
{
    (void)state;
    for (size_t i = 0; aglar_aead_at(i) != NULL; i++) {
        note_subject(aglar_aead_name(aglar_aead_at(i)), "an engine");
        attach(aglar_aead_at(i), &aglar_esch256);
        assert_ok(aglar_aead_encrypt(aglar_aead_at(i), sealed, in, LEN, KEYS));
        fail_each_permutation(&aead_engine, seal, sealed);
        fail_each_permutation(&aead_engine, open_detached, in);
        fail_each_permutation(&aead_engine, seal_in_pieces, sealed);
        fail_each_permutation(&aead_engine, open_in_pieces, in);
        fail_each_permutation(&aead_engine, seal_batch, NULL);
        fail_each_permutation(&aead_engine, open_batch, NULL);
    }
    note_subject(NULL, NULL);
}

static int digest(uint8_t *out, size_t *len)
{
    *len = aglar_hash_digest_size(&hash);
    return aglar_hash(&hash, out, *len, in, LEN);
}

static int digest_in_pieces(uint8_t *out, size_t *len)
{
    aglar_hash_ctx ctx;

    *len = aglar_hash_digest_size(&hash);
    aglar_hash_init(&ctx, &hash);
    int status = aglar_hash_update(&ctx, in, 33);
    status = then(status,
                  aglar_hash_update_batch(&hash, &(aglar_hash_piece){&ctx, in + 33, LEN - 33}, 1));
    status = then(status, aglar_hash_final(&ctx, out, *len));
    return status == AGLAR_OK ? status : then(status, aglar_hash_update(&ctx, in, 1));
}

static int digest_batch(uint8_t *out, size_t *len)
{
    const size_t each = aglar_hash_digest_size(&hash);
    const aglar_hash_message messages[2] = {{out, each, in, LEN}, {out + each, each, in, 1}};

    *len = 2 * each;
    return aglar_hash_batch(&hash, messages, 2);
}

static int squeeze(uint8_t *out, size_t *len)
{
    aglar_hash_ctx ctx;

    *len = LEN;
    const int status = aglar_hash_init_customized(&ctx, &hash, in, 9);
    if (status == AGLAR_ERR_UNSUPPORTED) {
        aglar_hash_init(&ctx, &hash);
        return aglar_hash_squeeze(&ctx, out, LEN);
    }
    return then(status, aglar_hash_squeeze(&ctx, out, LEN));
}

static int mac(uint8_t *out, size_t *len)
{
    *len = 32;
    return aglar_mac(&hash, out, *len, in, LEN, in + 200, 32);
}

static int verify_mac(uint8_t *out, size_t *len)
{
    (void)out;
    *len = 0;
    return aglar_mac_verify(&hash, sealed, 32, in, LEN, in + 200, 32);
}

static int derive_key(uint8_t *out, size_t *len)
{
    *len = LEN;
    return aglar_derive_key(&hash, out, *len, in, 5, in + 200, 32);
}

static void hashes_fail_whole(void **state)
{
    (void)state;
    for (size_t i = 0; aglar_hash_at(i) != NULL; i++) {
        const aglar_hash_algorithm *built_in = aglar_hash_at(i);

        note_subject(aglar_hash_name(built_in), "an engine");
        attach(&aglar_gimli_cipher, built_in);
        assert_ok(aglar_hash(built_in, sealed, aglar_hash_digest_size(built_in), in, LEN));
        fail_each_permutation(&hash_engine, digest, sealed);
        fail_each_permutation(&hash_engine, digest_in_pieces, sealed);
        fail_each_permutation(&hash_engine, digest_batch, NULL);
        if (aglar_hash_is_xof(built_in)) {
            assert_ok(aglar_mac(built_in, sealed, 32, in, LEN, in + 200, 32));
            fail_each_permutation(&hash_engine, squeeze, NULL);
            fail_each_permutation(&hash_engine, mac, sealed);
            fail_each_permutation(&hash_engine, verify_mac, NULL);
            fail_each_permutation(&hash_engine, derive_key, NULL);
        }
    }
    note_subject(NULL, NULL);
}

static aglar_stream_cipher cipher;
static aglar_stream stream;

static int create_stream(uint8_t *out, size_t *len)
{
    const aglar_stream_secret slot = {AGLAR_SLOT_KEY, 0, in};
    const aglar_stream_params params = {&cipher, 8, in + 32, in + 64, &slot, 1, NULL, 0};
    size_t written = sizeof header;
    const int status = aglar_stream_create(&stream, out, &written, &params);

    *len = 127;
    assert_true(status == AGLAR_OK ? written == *len
                                   : written == 0 && is_filled(&stream, 0, sizeof stream));
    return status;
}

static int open_stream(uint8_t *out, size_t *len)
{
    const aglar_stream_cipher *only = &cipher;
    unread_bytes unread = {header, sizeof header};
    const int status = aglar_stream_open_with_key(
        &stream, &(aglar_stream_source){read_bytes, &unread, &only, 1}, in, NULL, 0);

    (void)out;
    *len = 0;
    assert_true(status == AGLAR_OK || is_filled(&stream, 0, sizeof stream));
    return status;
}

static int crypt_chunks(uint8_t *out, size_t *len, bool encrypts)
{
    const size_t sealed_size = STREAM_LEN + (2 * aglar_aead_tag_size(&aead));
    size_t written = 1;
    const int status =
        encrypts ? aglar_stream_encrypt(&stream, out, &written, in, STREAM_LEN, 0, true)
                 : aglar_stream_decrypt(&stream, out, &written, sealed, sealed_size, 0, true);

    *len = encrypts ? sealed_size : STREAM_LEN;
    assert_int_equal(written, status == AGLAR_OK ? *len : 0);
    return status;
}

static int seal_chunks(uint8_t *out, size_t *len)
{
    return crypt_chunks(out, len, true);
}

static int open_chunks(uint8_t *out, size_t *len)
{
    return crypt_chunks(out, len, false);
}

/* Writes a file and reads it back. A failed engine must stop that, with only sound bytes out. */
static int push_both_ways(uint8_t *out, size_t *len)
{
    static aglar_stream_slot slots[AGLAR_STREAM_MAX_SLOTS];
    static uint8_t buffers[2][AGLAR_BUFFER_SIZE(CHUNK, 2)];
    const aglar_stream_cipher *only = &cipher;
    const aglar_key key = random_key(AGLAR_KEY_SYMMETRIC);
    const aglar_writer_setup to = {&cipher, CHUNK, .readers = {&key, .key_count = 1}};
    const aglar_reader_setup from = {&only, 1, .slots = slots};
    toy_calls calls;
    const aglar_platform platform = toy_platform(&calls);
    aglar_bytes rest = {in, STREAM_LEN}, ready;
    memory_file file = {0};
    aglar_writer writer;
    aglar_reader reader;
    int status = aglar_writer_start(&writer, &to, &platform, buffers[0], sizeof buffers[0]);

    (void)out;
    *len = 0;
    while (status >= AGLAR_OK &&
           ((status = aglar_writer_push(&writer, &rest, &ready)) == AGLAR_READY ||
            (status = aglar_writer_finish(&writer, &ready)) == AGLAR_READY)) {
        memory_write(&file, ready.data, ready.len);
    }
    rest = (aglar_bytes){file.bytes, file.len};
    aglar_reader_start(&reader, &from, buffers[1], sizeof buffers[1]);
    if (status == AGLAR_OK) {
        assert_int_equal(aglar_reader_push(&reader, &rest, &ready), AGLAR_NEEDS_UNLOCK);
        status = aglar_reader_unlock(&reader, &to.readers, &platform);
        assert_int_equal(aglar_reader_push(&reader, &rest, &ready), status);
        for (size_t at = 0; (status = aglar_reader_finish(&reader, &ready)) == AGLAR_READY;
             at += ready.len) {
            assert_memory_equal(ready.data, in + at, ready.len);
        }
    }
    free(file.bytes);
    return status;
}

static void streams_fail_whole(void **state)
{
    size_t len = 0;

    (void)state;
    for (size_t i = 0; i < STREAM_CIPHER_COUNT; i++) {
        cipher = *stream_ciphers[i];
        note_subject(aglar_aead_name(cipher.aead), "an engine");
        attach(cipher.aead, cipher.xof);
        assert_ok(create_stream(header, &len));
        assert_ok(seal_chunks(sealed, &len));

        cipher = (aglar_stream_cipher){&aead, &hash, cipher.id};
        fail_each_permutation(&hash_engine, create_stream, header);
        fail_each_permutation(&hash_engine, open_stream, NULL);
        assert_ok(open_stream(NULL, &len));
        fail_each_permutation(&aead_engine, seal_chunks, sealed);
        fail_each_permutation(&aead_engine, open_chunks, in);
        fail_each_permutation(&hash_engine, push_both_ways, NULL);
        fail_each_permutation(&aead_engine, push_both_ways, NULL);
    }
    note_subject(NULL, NULL);
}

static void an_unfit_engine_is_refused_and_a_back_end_replaces_one(void **state)
{
    uint8_t out[ROOM];
    size_t len = 0;

    (void)state;
    attach(&aglar_gimli_cipher, &aglar_gimli_hash);
    aglar_engine engine = aead_engine.engine;
    engine.version++;
    assert_int_equal(aglar_aead_with_engine(&aead, &aglar_gimli_cipher, &engine),
                     AGLAR_ERR_UNSUPPORTED);
    engine.version--;
    engine.permute = NULL;
    assert_int_equal(aglar_hash_with_engine(&hash, &aglar_gimli_hash, &engine), AGLAR_ERR_ARGUMENT);
    assert_string_equal(aglar_aead_backend(&aead).single, "custom");

    assert_ok(
        aglar_aead_with_backend(&aead, &aead, aglar_aead_backend(&aglar_gimli_cipher).single));
    assert_ok(seal(out, &len));
    assert_int_equal(aead_engine.calls, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEEDED(aeads_fail_whole),
        SEEDED(hashes_fail_whole),
        SEEDED(streams_fail_whole),
        SEEDED(an_unfit_engine_is_refused_and_a_back_end_replaces_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
