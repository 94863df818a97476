/* Batch calls: each result equals the single call, whatever its neighbours. */
#include "support.h"

enum { MOST_MESSAGES = 70, ROOM = SAMPLE_ROOM + AGLAR_MAX_TAG_SIZE + 16 };

static aead_sample aead_samples[MOST_MESSAGES];
static hash_sample hash_samples[MOST_MESSAGES];
static uint8_t outputs[MOST_MESSAGES][ROOM];

/* Past two rounds of lanes, so that a lane takes a third message. */
static size_t most_messages(aglar_backend_info info)
{
    assert_true((2 * info.lane_count) + 3 <= MOST_MESSAGES);
    return (2 * info.lane_count) + 3;
}

/* Batches take turns: lengths all equal, one long among short ones, all short and unequal, and
 * most of them long. */
static size_t batch_length(size_t count, size_t i, size_t rate)
{
    switch (count % 4) {
    case 0:
        return (count * rate / 4) + (count % 3);
    case 1:
        return i == count / 2 ? SAMPLE_ROOM : random_length(rate, 40);
    case 2:
        return random_length(rate, 260);
    default:
        return i % 4 == 1 ? random_length(rate, SAMPLE_ROOM)
                          : SAMPLE_ROOM - random_length(rate, 100);
    }
}

/* Room for message i's output, unaligned, holding a copy of `content` if in place. */
static uint8_t *output_for(size_t i, const uint8_t *content, size_t len, bool in_place)
{
    uint8_t *out = outputs[i] + 1 + (i % 8);

    memset(outputs[i], UNTOUCHED, ROOM);
    memcpy(out, content, in_place ? len : 0);
    return out;
}

static void expect_guards(size_t i, size_t len)
{
    const size_t start = 1 + (i % 8);

    assert_filled(outputs[i], UNTOUCHED, start);
    assert_filled(outputs[i] + start + len, UNTOUCHED, ROOM - start - len);
}

static aglar_aead_message describe(size_t i, const uint8_t *in, size_t in_len, size_t out_len)
{
    const aead_sample *s = &aead_samples[i];
    const bool in_place = random_below(2);
    uint8_t *out = output_for(i, in, in_len, in_place);

    in = in_place ? out : in;
    return (aglar_aead_message){
        .out = out_len > 0 ? out : NULL,
        .in = in_len > 0 ? in : NULL,
        .in_len = in_len,
        .ad = s->ad_len > 0 ? s->ad : NULL,
        .ad_len = s->ad_len,
        .nonce = s->nonce,
        .key = s->key,
        .status = UNTOUCHED,
    };
}

static void check_encryption(const aead_variant *v, size_t count)
{
    aglar_aead_message messages[MOST_MESSAGES];

    for (size_t i = 0; i < count; i++) {
        const aead_sample *s = &aead_samples[i];
        messages[i] = describe(i, s->plain, s->len, s->sealed_len);
    }
    assert_ok(aglar_aead_encrypt_batch(&v->aead, count > 0 ? messages : NULL, count));
    for (size_t i = 0; i < count; i++) {
        note_case("encrypting message, of", i, count);
        assert_ok(messages[i].status);
        assert_memory_equal(messages[i].out, aead_samples[i].sealed, aead_samples[i].sealed_len);
        expect_guards(i, aead_samples[i].sealed_len);
    }
}

static void check_decryption(const aead_variant *v, size_t count, const bool *forged)
{
    aglar_aead_message messages[MOST_MESSAGES];
    int expected = AGLAR_OK;

    for (size_t i = 0; i < count; i++) {
        const aead_sample *s = &aead_samples[i];
        messages[i] = describe(i, s->sealed, s->sealed_len, s->len);
        expected = forged[i] ? AGLAR_ERR_AUTH : expected;
    }
    assert_int_equal(aglar_aead_decrypt_batch(&v->aead, count > 0 ? messages : NULL, count),
                     expected);
    for (size_t i = 0; i < count; i++) {
        const aglar_aead_message *m = &messages[i];
        const aead_sample *s = &aead_samples[i];

        note_case("decrypting message, of", i, count);
        assert_int_equal(m->status, forged[i] ? AGLAR_ERR_AUTH : AGLAR_OK);
        if (forged[i]) {
            assert_filled(m->out, 0, s->len);
        } else {
            assert_memory_equal(m->out, s->plain, s->len);
        }
        expect_guards(i, m->in == s->sealed ? s->len : s->sealed_len);
    }
}

/* Flips a bit, or leaves less than a tag. */
static void forge(const aead_variant *v, aead_sample *s)
{
    if (random_below(3) > 0) {
        s->sealed[random_below(s->sealed_len)] ^= 0x10;
    } else {
        s->len = 0;
        s->sealed_len = random_below(v->tag_size);
    }
}

AEAD_TEST(aead_batches_equal_single_calls)
{
    for (size_t count = 0; count <= most_messages(aglar_aead_backend(&v->aead)); count++) {
        bool forged[MOST_MESSAGES] = {false};

        for (size_t i = 0; i < count; i++) {
            const size_t ad_len = count % 2 ? random_length(v->rate, 130) : 5 * (count % 16);
            make_aead_sample(&aead_samples[i], v, batch_length(count, i, v->rate), ad_len);
        }
        check_encryption(v, count);
        check_decryption(v, count, forged);
        for (size_t i = 0; i < count; i++) {
            forged[i] = count % 5 == 0 ? i == count - 1 : random_below(3) == 0;
            if (forged[i]) {
                forge(v, &aead_samples[i]);
            }
        }
        check_decryption(v, count, forged);
    }
}

/* Each trial mixes lanes that skip a step with lanes that take it. */
AEAD_TEST(short_messages_of_every_length_share_lanes)
{
    static const bool forged[MOST_MESSAGES];

    for (size_t trial = 0; trial < 3; trial++) {
        for (size_t i = 0; i < MOST_MESSAGES; i++) {
            const size_t every_length = (i * 37) % MOST_MESSAGES;
            const size_t few_lengths = i % 3 == 0 ? 0 : v->rate + (i % 3) - 1;

            make_aead_sample(&aead_samples[i], v, trial == 0 ? every_length : few_lengths,
                             trial == 1   ? every_length
                             : trial == 0 ? few_lengths
                                          : i % 2);
        }
        check_encryption(v, MOST_MESSAGES);
        check_decryption(v, MOST_MESSAGES, forged);
    }
}

AEAD_TEST(long_associated_data_may_come_with_no_text)
{
    static const bool forged[MOST_MESSAGES];
    const size_t count = most_messages(aglar_aead_backend(&v->aead));

    for (size_t i = 0; i < count; i++) {
        make_aead_sample(&aead_samples[i], v, i % 3 == 0 ? 0 : i, SAMPLE_ROOM - i);
    }
    check_encryption(v, count);
    check_decryption(v, count, forged);
}

static void describe_hashes(aglar_hash_message *messages, const hash_variant *v, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hash_sample *s = &hash_samples[i];

        make_hash_sample(s, v, batch_length(count, i, HASH_RATE));
        uint8_t *out = output_for(i, s->message, s->len, false);
        messages[i] = (aglar_hash_message){s->digest_len > 0 ? out : NULL, s->digest_len,
                                           s->len > 0 ? s->message : NULL, s->len};
        if (s->len <= s->digest_len && random_below(2)) {
            messages[i].in = output_for(i, s->message, s->len, true);
        }
    }
}

HASH_TEST(hash_batches_equal_single_calls)
{
    aglar_hash_message messages[MOST_MESSAGES];

    for (size_t count = 0; count <= most_messages(aglar_hash_backend(&v->hash)); count++) {
        describe_hashes(messages, v, count);
        assert_ok(aglar_hash_batch(&v->hash, count > 0 ? messages : NULL, count));
        for (size_t i = 0; i < count; i++) {
            note_case("message, of", i, count);
            assert_memory_equal(messages[i].out, hash_samples[i].digest, messages[i].out_len);
            expect_guards(i, messages[i].out_len);
        }
    }
}

HASH_TEST(one_wrong_output_length_stops_a_hash_batch)
{
    aglar_hash_message messages[MOST_MESSAGES];
    const size_t count = most_messages(aglar_hash_backend(&v->hash));

    for (size_t i = 0; i < count; i++) {
        messages[i] = (aglar_hash_message){outputs[i], v->digest_size - (i == count - 1), NULL, 0};
    }
    memset(outputs, UNTOUCHED, sizeof outputs);
    assert_int_equal(aglar_hash_batch(&v->hash, messages, count),
                     v->is_xof ? AGLAR_OK : AGLAR_ERR_ARGUMENT);
    assert_int_equal(is_filled(outputs, UNTOUCHED, sizeof outputs), !v->is_xof);
}

/* Feeds each message in four pieces: two batches, a single call, and the rest in a batch. */
static void check_updates(const hash_variant *v, size_t count)
{
    aglar_hash_ctx contexts[MOST_MESSAGES];
    aglar_hash_piece pieces[MOST_MESSAGES];
    size_t fed[MOST_MESSAGES] = {0};

    for (size_t i = 0; i < count; i++) {
        make_hash_sample(&hash_samples[i], v, 40 + random_length(HASH_RATE, 300));
        aglar_hash_init(&contexts[i], &v->hash);
    }
    for (size_t round = 0; round < 4; round++) {
        for (size_t i = 0; i < count; i++) {
            const size_t rest = hash_samples[i].len - fed[i];
            const size_t len = round < 3 ? random_length(HASH_RATE, rest) : rest;

            pieces[i] = (aglar_hash_piece){&contexts[i],
                                           len > 0 ? hash_samples[i].message + fed[i] : NULL, len};
            fed[i] += len;
            if (round == 2) {
                assert_ok(aglar_hash_update(&contexts[i], pieces[i].in, len));
            }
        }
        if (round != 2) {
            assert_ok(aglar_hash_update_batch(&v->hash, count > 0 ? pieces : NULL, count));
        }
    }
    for (size_t i = 0; i < count; i++) {
        note_case("message, of", i, count);
        assert_ok(aglar_hash_final(&contexts[i], outputs[i], hash_samples[i].digest_len));
        assert_memory_equal(outputs[i], hash_samples[i].digest, hash_samples[i].digest_len);
    }
}

HASH_TEST(update_batches_equal_single_updates)
{
    for (size_t count = 0; count <= most_messages(aglar_hash_backend(&v->hash)); count++) {
        check_updates(v, count);
    }
}

static void expect_update_refused(const hash_variant *v, aglar_hash_ctx *odd_one, int status)
{
    static const uint8_t input[100];
    const size_t count = most_messages(aglar_hash_backend(&v->hash));
    aglar_hash_ctx contexts[MOST_MESSAGES] = {0}, before[MOST_MESSAGES];
    aglar_hash_piece pieces[MOST_MESSAGES];

    for (size_t i = 0; i < count; i++) {
        aglar_hash_init(&contexts[i], &v->hash);
        pieces[i] = (aglar_hash_piece){i < count - 1 ? &contexts[i] : odd_one, input, sizeof input};
    }
    memcpy(before, contexts, sizeof before);
    assert_int_equal(aglar_hash_update_batch(&v->hash, pieces, count), status);
    assert_memory_equal(contexts, before, sizeof before);
}

HASH_TEST(one_unfit_context_stops_an_update_batch)
{
    aglar_hash_ctx odd_one;

    for (size_t i = 0; aglar_hash_at(i) != NULL; i++) {
        if (aglar_hash_at(i) != aglar_hash_find(v->name)) {
            aglar_hash_init(&odd_one, aglar_hash_at(i));
            expect_update_refused(v, &odd_one, AGLAR_ERR_ARGUMENT);
        }
    }
    aglar_hash_init(&odd_one, &v->hash);
    if (v->is_xof) {
        assert_ok(aglar_hash_squeeze(&odd_one, outputs[0], 1));
        expect_update_refused(v, &odd_one, AGLAR_ERR_STATE);
    }
    assert_ok(aglar_hash_final(&odd_one, outputs[0], v->digest_size));
    expect_update_refused(v, &odd_one, AGLAR_ERR_STATE);
}

/* The scheduler skews such messages, so that they do not share a set of the cache. */
enum { APART = 9 * 4096, MOST_APART = 16 };
static uint8_t spaced[MOST_APART][APART], packed[MOST_APART][APART + 8], single[APART];

AEAD_TEST(long_messages_whole_pages_apart)
{
    const size_t lanes = aglar_aead_backend(&v->aead).lane_count;
    const size_t len = APART - 99;
    aglar_aead_message messages[MOST_APART];

    for (size_t count = 9; count <= lanes && count <= MOST_APART; count += 7) {
        random_fill(spaced, sizeof spaced);
        for (size_t i = 0; i < count; i++) {
            messages[i] = (aglar_aead_message){.out = packed[i],
                                               .in = spaced[i],
                                               .in_len = len,
                                               .nonce = spaced[i] + len + 32,
                                               .key = spaced[i] + len + 64};
        }
        assert_ok(aglar_aead_encrypt_batch(&v->aead, messages, count));
        for (size_t i = 0; i < count; i++) {
            aglar_aead_message *m = &messages[i];
            aglar_aead_encrypt(&v->aead, single, m->in, len, NULL, 0, m->nonce, m->key);
            assert_memory_equal(m->out, single, len + v->tag_size);
            *m = (aglar_aead_message){.out = spaced[i],
                                      .in = packed[i],
                                      .in_len = len + v->tag_size,
                                      .nonce = m->nonce,
                                      .key = m->key};
        }
        assert_ok(aglar_aead_decrypt_batch(&v->aead, messages, count));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEEDED(aead_batches_equal_single_calls),
        SEEDED(short_messages_of_every_length_share_lanes),
        SEEDED(long_associated_data_may_come_with_no_text),
        SEEDED(long_messages_whole_pages_apart),
        SEEDED(hash_batches_equal_single_calls),
        SEEDED(one_wrong_output_length_stops_a_hash_batch),
        SEEDED(update_batches_equal_single_updates),
        SEEDED(one_unfit_context_stops_an_update_batch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
