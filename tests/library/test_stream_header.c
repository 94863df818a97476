/* Writing and reading the header of an encrypted file. */
#include "streams.h"
#include "support.h"

/* Offsets and sizes from docs/format.md, for a header with one slot of each type in order. */
enum { VERSION = 8, CIPHER = 9, CHUNK_LOG2 = 10, SALT = 11, SLOT_COUNT = 43, KEY_SLOT = 44 };
enum { PASSPHRASE_SLOT = KEY_SLOT + 51, RECIPIENT_SLOT = PASSPHRASE_SLOT + 52 };
enum { TAG = RECIPIENT_SLOT + 83, HEADER_SIZE = TAG + 32, MIB = 1 << 20 };

static const uint8_t context[] = "model 7";
static uint8_t salt[32], file_key[32], secrets[3][96], bytes[MIB + 1];
static aglar_stream_secret slots[AGLAR_STREAM_MAX_SLOTS + 1];
static aglar_stream written;

static aglar_stream_params three_slots(const aglar_stream_cipher *cipher)
{
    random_fill(salt, sizeof salt);
    random_fill(file_key, sizeof file_key);
    random_fill(secrets, sizeof secrets);
    for (size_t i = 0; i < COUNT_OF(slots); i++) {
        const size_t kind = i < 3 ? i : 2;
        slots[i] = (aglar_stream_secret){(uint8_t)(AGLAR_SLOT_KEY + kind), 17, secrets[kind]};
    }
    return (aglar_stream_params){cipher, 12, salt, file_key, slots, 3, context, sizeof context};
}

static size_t write_header(aglar_stream_params params)
{
    size_t len = AGLAR_STREAM_HEADER_BOUND(params.slot_count);

    assert_ok(aglar_stream_create(&written, bytes, &len, &params));
    return len;
}

/* A stream that opens must equal the one written, and one that fails must be wiped. */
static int open_bytes(size_t len, const uint8_t *key, size_t context_len)
{
    unread_bytes unread = {bytes, len};
    const aglar_stream_source source = source_of(&unread);
    aglar_stream stream;

    memset(&stream, UNTOUCHED, sizeof stream);
    const int status = aglar_stream_open_with_key(&stream, &source, key, context, context_len);
    if (status == AGLAR_OK) {
        const size_t keys =
            aglar_aead_key_size(written.cipher->aead) + aglar_aead_nonce_size(written.cipher->aead);
        assert_ptr_equal(stream.cipher, written.cipher);
        assert_int_equal(stream.chunk_size, written.chunk_size);
        assert_memory_equal(stream.private_keys, written.private_keys, keys);
    } else {
        assert_filled(&stream, 0, sizeof stream);
    }
    return status;
}

static int open_header(size_t len)
{
    return open_bytes(len, secrets[0], sizeof context);
}

static void read_three_slots(aglar_stream_header *header, aglar_stream_slot *read)
{
    unread_bytes unread = {bytes, HEADER_SIZE + 5};
    const aglar_stream_source source = source_of(&unread);

    assert_ok(aglar_stream_read_preamble(header, &source));
    assert_int_equal(header->slot_count, 3);
    for (size_t i = 0; i < 3; i++) {
        assert_ok(aglar_stream_read_slot(header, &read[i], &source));
        assert_int_equal(read[i].type, slots[i].type);
    }
    assert_int_equal(aglar_stream_read_slot(header, &read[3], &source), AGLAR_ERR_STATE);
    assert_int_equal(unread.len, 5);
    assert_int_equal(header->size, HEADER_SIZE);
    assert_int_equal(header->chunk_size, 4096);
    assert_memory_equal(header->salt, salt, sizeof salt);
    assert_int_equal(read[1].work, 17);
    assert_memory_equal(read[2].ephemeral, secrets[2] + 32, 32);
}

static void each_slot_opens_with_its_own_secret_alone(void **state)
{
    aglar_stream_header header;
    aglar_stream_slot read[4];
    aglar_stream stream;

    (void)state;
    for (size_t trial = 0; trial < 3 * STREAM_CIPHER_COUNT; trial++) {
        const size_t own = trial % 3;
        const size_t len = own == 2 ? 96 : 32;

        assert_int_equal(write_header(three_slots(stream_ciphers[trial / 3])), HEADER_SIZE);
        read_three_slots(&header, read);
        assert_int_equal(aglar_stream_unlock(&header, &read[own], secrets[own], 128 - len),
                         AGLAR_ERR_LOCKED);
        for (size_t i = 0; i < 4; i++) {
            assert_int_equal(aglar_stream_unlock(&header, &read[i], secrets[own], len),
                             i == own ? AGLAR_OK : AGLAR_ERR_LOCKED);
        }
        assert_ok(aglar_stream_open(&stream, &header, context, sizeof context));
        assert_ptr_equal(stream.cipher, written.cipher);
        assert_memory_equal(stream.private_keys, written.private_keys, 32);
        assert_filled(header.private_file_key, 0, sizeof header.private_file_key);
        assert_int_equal(aglar_stream_unlock(&header, &read[own], secrets[own], len),
                         AGLAR_ERR_STATE);
        assert_int_equal(aglar_stream_open(&stream, &header, context, sizeof context),
                         AGLAR_ERR_STATE);
    }
}

static void a_wrong_key_or_context_is_named(void **state)
{
    (void)state;
    for (size_t i = 0; i < STREAM_CIPHER_COUNT; i++) {
        const size_t len = write_header(three_slots(stream_ciphers[i]));

        assert_ok(open_header(len));
        /* The right secret of another type of slot is not a key. */
        assert_int_equal(open_bytes(len, secrets[1], sizeof context), AGLAR_ERR_LOCKED);
        assert_int_equal(open_bytes(len, secrets[0], sizeof context - 1), AGLAR_ERR_AUTH);
        assert_int_equal(open_bytes(len, secrets[0], 0), AGLAR_ERR_AUTH);
    }
}

static void every_flipped_bit_and_truncation_is_refused(void **state)
{
    (void)state;
    write_header(three_slots(&aglar_stream_schwaemm256_128));
    for (size_t bit = 0; bit < 8 * HEADER_SIZE; bit++) {
        bytes[bit / 8] ^= (uint8_t)(1U << (bit % 8));
        assert_int_not_equal(open_header(HEADER_SIZE + 100), AGLAR_OK);
        bytes[bit / 8] ^= (uint8_t)(1U << (bit % 8));
    }
    for (size_t len = 0; len < HEADER_SIZE; len++) {
        assert_int_equal(open_header(len), AGLAR_ERR_TRUNCATED);
    }
    assert_ok(open_header(HEADER_SIZE));
}

static void each_broken_rule_has_its_own_status(void **state)
{
    static const struct {
        unsigned at, value, len;
        int status;
    } faults[] = {
        {0, 'x', 1, AGLAR_ERR_MAGIC},
        {7, '\r', HEADER_SIZE, AGLAR_ERR_MAGIC},
        {VERSION, 0, HEADER_SIZE, AGLAR_ERR_VERSION},
        {VERSION, 2, VERSION + 1, AGLAR_ERR_VERSION},
        {CIPHER, 0, HEADER_SIZE, AGLAR_ERR_CIPHER},
        {CIPHER, STREAM_CIPHER_COUNT + 1, HEADER_SIZE, AGLAR_ERR_CIPHER},
        {CHUNK_LOG2, 7, HEADER_SIZE, AGLAR_ERR_CHUNK_SIZE},
        {CHUNK_LOG2, 25, HEADER_SIZE, AGLAR_ERR_CHUNK_SIZE},
        {SALT, 0, HEADER_SIZE, AGLAR_ERR_LOCKED},
        {SLOT_COUNT, 0, HEADER_SIZE, AGLAR_ERR_SLOT},
        {KEY_SLOT + 1, 47, HEADER_SIZE, AGLAR_ERR_SLOT},
        {KEY_SLOT + 2, 1, HEADER_SIZE, AGLAR_ERR_SLOT},
        {PASSPHRASE_SLOT + 1, 48, HEADER_SIZE, AGLAR_ERR_SLOT},
        {PASSPHRASE_SLOT + 3, 0, HEADER_SIZE, AGLAR_ERR_WORK},
        {PASSPHRASE_SLOT + 3, 23, HEADER_SIZE, AGLAR_ERR_WORK},
        {RECIPIENT_SLOT + 1, 81, HEADER_SIZE, AGLAR_ERR_SLOT},
        /* An unknown type is skipped, so only the tag objects. */
        {RECIPIENT_SLOT, 0, HEADER_SIZE, AGLAR_ERR_AUTH},
        {RECIPIENT_SLOT, 4, HEADER_SIZE, AGLAR_ERR_AUTH},
        {RECIPIENT_SLOT, 4, TAG - 1, AGLAR_ERR_TRUNCATED},
    };

    (void)state;
    note_subject("a header", "default");
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        note_case("offset and value", faults[i].at, faults[i].value);
        write_header(three_slots(&aglar_stream_gimli_cipher));
        bytes[faults[i].at] = (uint8_t)faults[i].value;
        assert_int_equal(open_header(faults[i].len), faults[i].status);
    }
    note_subject(NULL, NULL);
    write_header(three_slots(&aglar_stream_gimli_cipher));
    memcpy(bytes + RECIPIENT_SLOT, bytes + PASSPHRASE_SLOT, RECIPIENT_SLOT - PASSPHRASE_SLOT);
    assert_int_equal(open_header(HEADER_SIZE), AGLAR_ERR_SLOT);
}

/* Sixteen slots of an unknown type make a header of `size` bytes. */
static int open_large_header(size_t size)
{
    size_t at = KEY_SLOT;

    write_header(three_slots(&aglar_stream_gimli_cipher));
    bytes[SLOT_COUNT] = 16;
    for (size_t i = 0; i < 16; i++) {
        const size_t len = i < 15 ? 65535 : size - 32 - at - 3;
        memcpy(bytes + at, (uint8_t[]){200, (uint8_t)len, (uint8_t)(len >> 8)}, 3);
        at += 3 + len;
    }
    return open_header(size);
}

static void a_header_may_take_exactly_one_mebibyte(void **state)
{
    (void)state;
    assert_int_equal(open_large_header(MIB), AGLAR_ERR_LOCKED);
    assert_int_equal(open_large_header(MIB + 1), AGLAR_ERR_HEADER_SIZE);
}

static void a_reader_accepts_only_the_ciphers_that_it_lists(void **state)
{
    aglar_stream_header header;

    (void)state;
    for (size_t i = 0; i < STREAM_CIPHER_COUNT; i++) {
        unread_bytes unread = {bytes, write_header(three_slots(stream_ciphers[i]))};
        const aglar_stream_source source = {read_bytes, &unread, &stream_ciphers[2], 1};

        assert_int_equal(aglar_stream_read_preamble(&header, &source),
                         i == 2 ? AGLAR_OK : AGLAR_ERR_CIPHER);
    }
}

/* The file key may be found at the first slot; every way out must wipe it. */
static void an_unfinished_header_does_not_open(void **state)
{
    aglar_stream_header header;
    aglar_stream_slot slot;
    aglar_stream stream;

    (void)state;
    write_header(three_slots(&aglar_stream_schwaemm128_128));
    for (size_t read_on = 0; read_on < 2; read_on++) {
        unread_bytes unread = {bytes, PASSPHRASE_SLOT + 10};
        const aglar_stream_source source = source_of(&unread);

        assert_ok(aglar_stream_read_preamble(&header, &source));
        assert_ok(aglar_stream_read_slot(&header, &slot, &source));
        assert_ok(aglar_stream_unlock(&header, &slot, secrets[0], 32));
        if (read_on) {
            assert_int_equal(aglar_stream_read_slot(&header, &slot, &source), AGLAR_ERR_TRUNCATED);
            assert_filled(header.private_file_key, 0, sizeof header.private_file_key);
            assert_int_equal(aglar_stream_read_slot(&header, &slot, &source), AGLAR_ERR_STATE);
        }
        assert_int_equal(aglar_stream_open(&stream, &header, context, sizeof context),
                         AGLAR_ERR_STATE);
        assert_filled(header.private_file_key, 0, sizeof header.private_file_key);
    }
}

static void expect_unwritten(const aglar_stream_params *params, size_t room, int status)
{
    memset(bytes, UNTOUCHED, HEADER_SIZE);
    memset(&written, UNTOUCHED, sizeof written);
    assert_int_equal(aglar_stream_create(&written, bytes, &room, params), status);
    assert_filled(bytes, UNTOUCHED, HEADER_SIZE);
    assert_filled(&written, 0, sizeof written);
}

/* Refuses the usual parameters after one change. */
#define EXPECT_UNWRITTEN(change, status)                 \
    params = three_slots(&aglar_stream_schwaemm256_128); \
    (change);                                            \
    expect_unwritten(&params, sizeof bytes, status)

static void a_writer_refuses_what_a_reader_would(void **state)
{
    aglar_stream_params params = three_slots(&aglar_stream_schwaemm256_128);

    (void)state;
    expect_unwritten(&params, HEADER_SIZE - 1, AGLAR_ERR_ARGUMENT);
    EXPECT_UNWRITTEN(params.chunk_log2 = 7, AGLAR_ERR_CHUNK_SIZE);
    EXPECT_UNWRITTEN(params.chunk_log2 = 25, AGLAR_ERR_CHUNK_SIZE);
    EXPECT_UNWRITTEN(params.chunk_log2 = 256 + 16, AGLAR_ERR_CHUNK_SIZE);
    EXPECT_UNWRITTEN(params.slot_count = 0, AGLAR_ERR_SLOT);
    EXPECT_UNWRITTEN(params.slot_count = 256, AGLAR_ERR_SLOT);
    EXPECT_UNWRITTEN(slots[2].type = 0, AGLAR_ERR_SLOT);
    EXPECT_UNWRITTEN(slots[2].type = 4, AGLAR_ERR_SLOT);
    EXPECT_UNWRITTEN(slots[2].type = AGLAR_SLOT_PASSPHRASE, AGLAR_ERR_SLOT);
    EXPECT_UNWRITTEN(params.salt = file_key, AGLAR_ERR_ARGUMENT);
    EXPECT_UNWRITTEN(memset(secrets[2], 0, 32), AGLAR_ERR_ARGUMENT);
    EXPECT_UNWRITTEN(slots[1].work = 0, AGLAR_ERR_WORK);
    EXPECT_UNWRITTEN(slots[1].work = 23, AGLAR_ERR_WORK);
}

static void the_limits_themselves_work(void **state)
{
    aglar_stream_params params = three_slots(&aglar_stream_schwaemm256_256);

    (void)state;
    params.slot_count = 1;
    params.chunk_log2 = AGLAR_STREAM_MIN_CHUNK_LOG2;
    assert_int_equal(write_header(params), 127);
    assert_ok(open_header(127));

    params.slot_count = AGLAR_STREAM_MAX_SLOTS;
    params.chunk_log2 = AGLAR_STREAM_MAX_CHUNK_LOG2;
    slots[1].work = AGLAR_STREAM_MAX_WORK;
    slots[0].secret = secrets[1];
    slots[AGLAR_STREAM_MAX_SLOTS - 1] = (aglar_stream_secret){AGLAR_SLOT_KEY, 0, secrets[0]};
    assert_ok(open_header(write_header(params)));

    params.slots = &slots[2];
    params.slot_count = 5;
    assert_int_equal(write_header(params), AGLAR_STREAM_HEADER_BOUND(5));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEEDED(each_slot_opens_with_its_own_secret_alone),
        SEEDED(a_wrong_key_or_context_is_named),
        SEEDED(every_flipped_bit_and_truncation_is_refused),
        SEEDED(each_broken_rule_has_its_own_status),
        SEEDED(a_header_may_take_exactly_one_mebibyte),
        SEEDED(a_reader_accepts_only_the_ciphers_that_it_lists),
        SEEDED(an_unfinished_header_does_not_open),
        SEEDED(a_writer_refuses_what_a_reader_would),
        SEEDED(the_limits_themselves_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
