/* The chunks of an encrypted file. */
#include "streams.h"
#include "support.h"

/* More chunks than two of the library's batches hold. */
enum { CHUNK = 256, MOST_CHUNKS = 35, ROOM = (MOST_CHUNKS + 1) * (CHUNK + AGLAR_MAX_TAG_SIZE) };

static aglar_stream_cipher cipher;
static aglar_stream stream;
static uint8_t plain[ROOM], sealed[ROOM], out[ROOM];
static size_t out_len;

/* Opens a stream, and seals len random bytes as docs/format.md says, a chunk at a time. */
static size_t seal_by_hand(const aead_variant *v, size_t len, uint64_t index)
{
    uint8_t header[AGLAR_STREAM_HEADER_BOUND(1)];
    size_t header_len = sizeof header;
    size_t sealed_len = 0;

    note_case("length", len, 0);
    random_fill(plain, len + 96);
    cipher = stream_cipher_on(&v->aead);
    const aglar_stream_secret slot = {AGLAR_SLOT_KEY, 0, plain + len};
    const aglar_stream_params params = {&cipher, 8, plain + len + 32, plain + len + 64, &slot, 1,
                                        NULL,    0};
    assert_ok(aglar_stream_create(&stream, header, &header_len, &params));

    for (size_t at = 0; at <= len; at += CHUNK, index++) {
        const size_t part = len - at < CHUNK ? len - at : CHUNK;
        uint8_t nonce[AGLAR_MAX_NONCE_SIZE];

        for (size_t i = 0; i < v->rate; i++) {
            nonce[i] =
                stream.private_keys[v->key_size + i] ^ (uint8_t)(i < 8 ? index >> (8 * i) : 0);
        }
        aglar_aead_encrypt(&v->reference, sealed + sealed_len, plain + at, part, NULL, 0, nonce,
                           stream.private_keys);
        sealed_len += part + v->tag_size;
    }
    return sealed_len;
}

static int encrypt_run(const uint8_t *in, size_t len, uint64_t index, bool last)
{
    memset(out, UNTOUCHED, sizeof out);
    out_len = SIZE_MAX;
    return aglar_stream_encrypt(&stream, out, &out_len, len > 0 ? in : NULL, len, index, last);
}

static int decrypt_run(const uint8_t *in, size_t len, uint64_t index, bool last)
{
    memset(out, UNTOUCHED, sizeof out);
    out_len = SIZE_MAX;
    return aglar_stream_decrypt(&stream, out, &out_len, len > 0 ? in : NULL, len, index, last);
}

static void expect_output(const uint8_t *expected, size_t len)
{
    assert_int_equal(out_len, len);
    assert_memory_equal(out, expected, len);
    assert_filled(out + len, UNTOUCHED, sizeof out - len);
}

/* Only the first `chunks` came through, and nothing after them is plaintext. */
static void expect_verified(size_t chunks)
{
    assert_int_equal(out_len, chunks * CHUNK);
    assert_memory_equal(out, plain, out_len);
    for (size_t at = out_len; at < sizeof out; at += CHUNK) {
        const size_t len = sizeof out - at < CHUNK ? sizeof out - at : CHUNK;
        size_t zeros = 0;

        while (zeros < len && out[at + zeros] == 0) {
            zeros++;
        }
        assert_filled(out + at + zeros, UNTOUCHED, len - zeros);
    }
}

AEAD_TEST(runs_equal_chunks_sealed_by_hand)
{
    static const size_t counts[] = {0, 1, 2, 3, 4, 7, 8, 9, 15, 16, 17, MOST_CHUNKS};
    static const size_t tails[] = {0, 1, CHUNK - 1, 0, 100};
    /* Carries into the second, fifth and eighth byte of the index. */
    static const uint64_t starts[] = {0, 250, UINT32_MAX - 2, (UINT64_C(1) << 56) - 3};

    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const size_t len = (counts[i] * CHUNK) + tails[i % COUNT_OF(tails)];
        const uint64_t index = starts[i % COUNT_OF(starts)];
        const size_t sealed_len = seal_by_hand(v, len, index);
        const size_t split = random_below(counts[i] + 1);
        const size_t at = split * CHUNK;
        const size_t sealed_at = split * (CHUNK + v->tag_size);

        assert_ok(encrypt_run(plain, len, index, true));
        expect_output(sealed, sealed_len);
        assert_ok(decrypt_run(sealed, sealed_len, index, true));
        expect_output(plain, len);

        /* The same in two runs, the later one first. */
        assert_ok(encrypt_run(plain + at, len - at, index + split, true));
        expect_output(sealed + sealed_at, sealed_len - sealed_at);
        assert_ok(encrypt_run(plain, at, index, false));
        expect_output(sealed, sealed_at);
        assert_ok(decrypt_run(sealed + sealed_at, sealed_len - sealed_at, index + split, true));
        expect_output(plain + at, len - at);
        assert_ok(decrypt_run(sealed, sealed_at, index, false));
        expect_output(plain, at);
    }
}

AEAD_TEST(one_chunk_works_in_place)
{
    for (size_t len = CHUNK - 1; len <= CHUNK; len++) {
        seal_by_hand(v, len, 5);
        memcpy(out, plain, len);
        assert_ok(aglar_stream_encrypt(&stream, out, &out_len, out, len, 5, len < CHUNK));
        assert_memory_equal(out, sealed, len + v->tag_size);
        assert_ok(aglar_stream_decrypt(&stream, out, &out_len, out, out_len, 5, len < CHUNK));
        assert_int_equal(out_len, len);
        assert_memory_equal(out, plain, len);
    }
    const size_t two_chunks = seal_by_hand(v, CHUNK + 1, 0);
    assert_int_equal(aglar_stream_encrypt(&stream, plain, &out_len, plain, CHUNK + 1, 0, true),
                     AGLAR_ERR_ARGUMENT);
    assert_int_equal(aglar_stream_decrypt(&stream, sealed, &out_len, sealed, two_chunks, 0, true),
                     AGLAR_ERR_ARGUMENT);

    const size_t sealed_len = seal_by_hand(v, 0, 0);
    assert_ok(aglar_stream_decrypt(&stream, NULL, &out_len, sealed, sealed_len, 0, true));
}

AEAD_TEST(output_stops_at_the_first_damaged_chunk)
{
    static const size_t places[] = {0, 1, 7, 8, 15, 16, 18, 19};
    const size_t stride = CHUNK + v->tag_size;
    const size_t sealed_len = seal_by_hand(v, (19 * CHUNK) + 50, 0);

    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const size_t at = (places[i] * stride) + random_below(50 + v->tag_size);

        note_case("damaged chunk and byte", places[i], at);
        sealed[at] ^= 4;
        assert_int_equal(decrypt_run(sealed, sealed_len, 0, true), AGLAR_ERR_AUTH);
        expect_verified(places[i]);
        sealed[at] ^= 4;
    }
}

AEAD_TEST(a_cut_lengthened_or_reordered_file_is_refused)
{
    const size_t stride = CHUNK + v->tag_size;
    const size_t sealed_len = seal_by_hand(v, (2 * CHUNK) + 3, 0);

    for (size_t len = 0; len <= sealed_len + 1; len += len % stride == 40 ? stride - 42 : 1) {
        note_case("bytes, of", len, sealed_len);
        if (len != sealed_len) {
            assert_int_equal(decrypt_run(sealed, len, 0, true),
                             len % stride < v->tag_size ? AGLAR_ERR_TRUNCATED : AGLAR_ERR_AUTH);
            expect_verified(len / stride);
        }
    }
    assert_int_equal(decrypt_run(sealed + stride, sealed_len - stride, 0, true), AGLAR_ERR_AUTH);
    expect_verified(0);
}

AEAD_TEST(a_partial_chunk_or_a_wiped_stream_is_refused)
{
    const size_t sealed_len = seal_by_hand(v, CHUNK + 1, 0);

    assert_int_equal(encrypt_run(plain, CHUNK + 1, 0, false), AGLAR_ERR_ARGUMENT);
    expect_output(plain, 0);
    assert_int_equal(decrypt_run(sealed, sealed_len, 0, false), AGLAR_ERR_ARGUMENT);
    expect_output(plain, 0);
    aglar_wipe(&stream, sizeof stream);
    assert_int_equal(encrypt_run(plain, CHUNK + 1, 0, true), AGLAR_ERR_STATE);
    expect_output(plain, 0);
    assert_int_equal(decrypt_run(sealed, sealed_len, 0, true), AGLAR_ERR_STATE);
    expect_output(plain, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEEDED(runs_equal_chunks_sealed_by_hand),
        SEEDED(one_chunk_works_in_place),
        SEEDED(output_stops_at_the_first_damaged_chunk),
        SEEDED(a_cut_lengthened_or_reordered_file_is_refused),
        SEEDED(a_partial_chunk_or_a_wiped_stream_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
