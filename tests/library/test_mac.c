/* The MAC and key derivation. */
#include "support.h"

static const uint8_t counting[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

static bool takes_macs(const hash_variant *v)
{
    return v->is_xof || strcmp(v->name, "gimli-hash") == 0;
}

/* From format_oracle.py's mac and derive_key. */
static void results_match_the_model(void **state)
{
    static const char *const answers[][3] = {
        {"xoesch256", "88acc2334b968a6a6eebc0f855e5b60e",
         "783b4ca9ad34d4923e5b14924bde8ce06f417b9faaa1e995a428654f2ea6f60535a5c9abddc95866"},
        {"xoesch384", "24c64c0143213457b706aa2d6d0b9fb6",
         "1883db4c33b21f7e08fbf9298112f79fd5ad30f17fbad4325f608db95a8174d7660bd08423971d83"},
        {"gimli-hash", "9a1bd1fd5301721b91e2fd4a12085c02",
         "ee9b831490aff1757d7999165c4b3cfa54be7638968f8adcc28a51fd1188ddb79f02626d51e17e92"},
        {"gimli-hash-2017", "9f7948911f764a8ebb8011886e14ff07",
         "4af0ef3ccc49761660aeb76417bcf2ef5e944707d3b00e1e985c556cc75c18b798b290606e3fad8c"},
        {"ascon-xof128", "0ed19b7700fda96756ec1ff9373263fe",
         "b51113914e052c7b9d24fa47c9a51b16c3fe3b9a7aa5c4d48d65c7378e9c2549fea3387f17874d18"},
    };
    const uint8_t *abc = (const uint8_t *)"abc";
    uint8_t out[40], expected[40];

    (void)state;
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        const aglar_hash_algorithm *xof = aglar_hash_find(answers[i][0]);

        assert_ok(aglar_mac(xof, out, decode_hex(expected, answers[i][1]), abc, 3, counting, 16));
        assert_memory_equal(out, expected, 16);
        assert_ok(
            aglar_derive_key(xof, out, decode_hex(expected, answers[i][2]), abc, 3, counting, 16));
        assert_memory_equal(out, expected, 40);
    }
}

static void a_long_key_binds_both_bytes_of_its_length(void **state)
{
    uint8_t out[300], end[16];

    (void)state;
    assert_ok(aglar_derive_key(&aglar_xoesch256, out, sizeof out, (const uint8_t *)"abc", 3,
                               counting, 16));
    decode_hex(end, "821ac6ba4a8a5bc0bb7c7f09e294b571"); /* from the same model */
    assert_memory_equal(out + sizeof out - sizeof end, end, sizeof end);
}

HASH_TEST(a_mac_in_pieces_is_the_same_and_every_bit_counts)
{
    uint8_t key[AGLAR_MAC_MAX_KEY_SIZE], in[100], tag[AGLAR_MAC_MAX_TAG_SIZE], again[sizeof tag];
    aglar_hash_ctx ctx;

    for (size_t len = AGLAR_MAC_MIN_TAG_SIZE; takes_macs(v) && len <= sizeof tag; len += 7) {
        const size_t key_len = len == sizeof tag ? sizeof key : 16 + random_below(100);
        const size_t cut = random_below(sizeof in);

        random_fill(key, sizeof key);
        random_fill(in, sizeof in);
        assert_ok(aglar_mac(&v->reference, tag, len, in, sizeof in, key, key_len));
        assert_ok(aglar_mac_verify(&v->hash, tag, len, in, sizeof in, key, key_len));

        assert_ok(aglar_mac_init(&ctx, &v->hash, len, key, key_len));
        assert_ok(aglar_hash_update(&ctx, in, cut));
        assert_ok(aglar_hash_update(&ctx, in + cut, sizeof in - cut));
        aglar_hash_ctx copy = ctx;
        assert_int_equal(aglar_mac_final(&ctx, again, len - 1), AGLAR_ERR_ARGUMENT);
        assert_ok(aglar_mac_final(&ctx, again, len));
        assert_memory_equal(again, tag, len);
        assert_filled(&ctx, 0, sizeof ctx);
        assert_int_equal(aglar_mac_final(&ctx, again, len), AGLAR_ERR_STATE);
        assert_ok(aglar_mac_final_verify(&copy, tag, len));

        assert_true(len == 8 || aglar_mac_verify(&v->hash, tag, len - 1, in, sizeof in, key,
                                                 key_len) == AGLAR_ERR_AUTH);
        tag[len - 1] ^= 0x80;
        assert_int_equal(aglar_mac_verify(&v->hash, tag, len, in, sizeof in, key, key_len),
                         AGLAR_ERR_AUTH);
    }
}

HASH_TEST(lengths_and_hashes_outside_the_limits_are_refused)
{
    static uint8_t out[AGLAR_DERIVE_KEY_MAX_SIZE + 1], key[256];
    static const size_t bad[][2] = {{0, 16}, {7, 16}, {65, 16}, {264, 16}, {8, 15}, {8, 256}};
    const int refusal = takes_macs(v) ? AGLAR_ERR_ARGUMENT : AGLAR_ERR_UNSUPPORTED;
    aglar_hash_ctx ctx;

    memset(out, UNTOUCHED, sizeof out);
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_int_equal(aglar_mac(&v->hash, out, bad[i][0], NULL, 0, key, bad[i][1]), refusal);
        assert_int_equal(aglar_mac_verify(&v->hash, out, bad[i][0], NULL, 0, key, bad[i][1]),
                         refusal);
        assert_int_equal(aglar_mac_init(&ctx, &v->hash, bad[i][0], key, bad[i][1]), refusal);
        assert_int_equal(aglar_mac_final_verify(&ctx, out, bad[i][0]), AGLAR_ERR_STATE);
    }
    assert_int_equal(aglar_derive_key(&v->hash, out, 0, NULL, 0, key, 16), refusal);
    assert_int_equal(aglar_derive_key(&v->hash, out, sizeof out, NULL, 0, key, 16), refusal);
    assert_int_equal(aglar_derive_key(&v->hash, out, 1, NULL, 0, key, 15), refusal);
    assert_filled(out, UNTOUCHED, sizeof out);
    assert_int_equal(aglar_derive_key(&v->hash, out, sizeof out - 1, NULL, 0, key, 255),
                     takes_macs(v) ? AGLAR_OK : refusal);

    aglar_hash_init(&ctx, &v->hash);
    assert_int_equal(aglar_mac_final(&ctx, out, 32), AGLAR_ERR_STATE);
}

enum { MOST_KEYED = 70, KEYED_ROOM = 600 };

static struct {
    uint8_t key[AGLAR_MAC_MAX_KEY_SIZE], in[KEYED_ROOM], out[KEYED_ROOM + 1], expected[KEYED_ROOM];
} keyed[MOST_KEYED];

/* Batches take turns: one key, a key each, and any mix of keys and lengths. */
static aglar_keyed_message keyed_message(const hash_variant *v, size_t count, size_t i,
                                         bool derives)
{
    const bool is_mixed = count % 3 == 2 && random_below(2);
    const size_t longest = random_below(8) == 0 ? KEYED_ROOM : 40;
    const size_t long_len = count % 7 == 5 && i % 3 > 0 ? KEYED_ROOM - 60 : 0;
    const size_t mixed_len = derives ? 1 + random_below(longest) : 8 + random_below(57);
    const size_t mixed_key_len = 16 + random_length(HASH_RATE, AGLAR_MAC_MAX_KEY_SIZE - 16);
    aglar_keyed_message m = {
        .out = keyed[i].out,
        .out_len = is_mixed && random_below(2) ? mixed_len : 16 + (count % 2),
        .in = keyed[i].in,
        .in_len = long_len + random_length(HASH_RATE, long_len > 0 ? 60 : longest),
        .key = keyed[count % 3 == 0 || (count % 3 == 2 && random_below(2)) ? 0 : i].key,
        .key_len = is_mixed && random_below(2) ? mixed_key_len : 32 - (count / 3 % 2),
    };

    random_fill(keyed[i].key, sizeof keyed[i].key);
    random_fill(keyed[i].in, m.in_len);
    memset(m.out, UNTOUCHED, sizeof keyed[i].out);
    if (m.in_len == 0) {
        m.in = NULL;
    } else if (m.in_len <= m.out_len && random_below(2)) {
        m.in = memcpy(m.out, m.in, m.in_len);
    }
    assert_ok((derives ? aglar_derive_key : aglar_mac)(&v->reference, keyed[i].expected, m.out_len,
                                                       m.in, m.in_len, m.key, m.key_len));
    return m;
}

static void check_verdicts(const hash_variant *v, const aglar_keyed_message *messages, size_t count)
{
    aglar_mac_check checks[MOST_KEYED];
    const size_t forged = random_below((2 * count) + 1);

    for (size_t i = 0; i < count; i++) {
        const aglar_keyed_message *m = &messages[i];

        checks[i] = (aglar_mac_check){m->out, m->out_len, keyed[i].in, m->in_len,
                                      m->key, m->key_len, UNTOUCHED};
        m->out[random_below(m->out_len)] ^= i == forged;
    }
    assert_int_equal(aglar_mac_verify_batch(&v->hash, count > 0 ? checks : NULL, count),
                     forged < count ? AGLAR_ERR_AUTH : AGLAR_OK);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(checks[i].status, i == forged ? AGLAR_ERR_AUTH : AGLAR_OK);
    }
}

HASH_TEST(keyed_batches_equal_single_calls)
{
    static const size_t counts[] = {0, 1, 2, 3, 4, 5, 8, 9, 10, 12, 17, 19, 26, 35, MOST_KEYED - 2};
    aglar_keyed_message messages[MOST_KEYED];

    for (size_t trial = 0; takes_macs(v) && trial < 2 * COUNT_OF(counts); trial++) {
        const size_t count = counts[trial / 2];
        const bool derives = trial % 2;

        for (size_t i = 0; i < count; i++) {
            messages[i] = keyed_message(v, count, i, derives);
        }
        assert_ok((derives ? aglar_derive_key_batch
                           : aglar_mac_batch)(&v->hash, count > 0 ? messages : NULL, count));
        for (size_t i = 0; i < count; i++) {
            note_case("message, of", i, count);
            assert_memory_equal(keyed[i].out, keyed[i].expected, messages[i].out_len);
            assert_int_equal(keyed[i].out[messages[i].out_len], UNTOUCHED);
        }
        if (!derives) {
            check_verdicts(v, messages, count);
        }
    }
}

HASH_TEST(one_wrong_length_stops_a_keyed_batch)
{
    static const size_t bad[][2] = {{0, 16}, {65536, 16}, {16, 15}, {16, 256}};
    const int refusal = takes_macs(v) ? AGLAR_ERR_ARGUMENT : AGLAR_ERR_UNSUPPORTED;
    aglar_keyed_message messages[MOST_KEYED];
    aglar_mac_check checks[MOST_KEYED];
    uint8_t out[MOST_KEYED][16];

    memset(out, UNTOUCHED, sizeof out);
    for (size_t trial = 0; trial < COUNT_OF(bad); trial++) {
        for (size_t i = 0; i < MOST_KEYED; i++) {
            const size_t len = i < MOST_KEYED - 1 ? 16 : bad[trial][0];
            const size_t key_len = i < MOST_KEYED - 1 ? 16 : bad[trial][1];

            messages[i] = (aglar_keyed_message){out[i], len, NULL, 0, counting, key_len};
            checks[i] = (aglar_mac_check){out[i], len, NULL, 0, counting, key_len, AGLAR_OK};
        }
        assert_int_equal(aglar_mac_batch(&v->hash, messages, MOST_KEYED), refusal);
        assert_int_equal(aglar_derive_key_batch(&v->hash, messages, MOST_KEYED), refusal);
        assert_int_equal(aglar_mac_verify_batch(&v->hash, checks, MOST_KEYED), refusal);
        assert_int_equal(checks[0].status, refusal);
        assert_filled(out, UNTOUCHED, sizeof out);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEEDED(results_match_the_model),
        SEEDED(a_long_key_binds_both_bytes_of_its_length),
        SEEDED(a_mac_in_pieces_is_the_same_and_every_bit_counts),
        SEEDED(lengths_and_hashes_outside_the_limits_are_refused),
        SEEDED(keyed_batches_equal_single_calls),
        SEEDED(one_wrong_length_stops_a_keyed_batch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
