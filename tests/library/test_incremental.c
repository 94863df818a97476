/* Calls in pieces: any split equals one shot, misuse is refused, and final wipes. */
#include "support.h"

/* Where an input is cut. Piece i runs from at[i] to at[i + 1], and may be empty. */
enum { MOST_PIECES = 8 };
typedef struct cuts {
    size_t pieces;
    size_t at[MOST_PIECES + 1];
} cuts;

static cuts cut_at(size_t at, size_t len)
{
    return (cuts){2, {0, at, len}};
}

static cuts cut_at_random(size_t rate, size_t len)
{
    cuts c = {1 + random_below(MOST_PIECES), {0}};

    for (size_t i = 1; i < c.pieces; i++) {
        c.at[i] = c.at[i - 1] + random_length(rate, len - c.at[i - 1]);
    }
    c.at[c.pieces] = len;
    return c;
}

static size_t piece_len(const cuts *c, size_t i)
{
    return c->at[i + 1] - c->at[i];
}

/* An empty piece is NULL. */
#define PIECE(bytes, c, i) (piece_len(c, i) > 0 ? (bytes) + (c)->at[i] : NULL)

static void begin(aglar_aead_ctx *ctx, const aead_variant *v, const aead_sample *s, cuts ad)
{
    memset(ctx, UNTOUCHED, sizeof *ctx);
    aglar_aead_init(ctx, &v->aead, s->nonce, s->key);
    for (size_t i = 0; i < ad.pieces; i++) {
        assert_ok(aglar_aead_update_ad(ctx, PIECE(s->ad, &ad, i), piece_len(&ad, i)));
    }
}

static void check_aead_split(const aead_variant *v, const aead_sample *s, cuts ad, cuts text)
{
    uint8_t out[sizeof s->sealed + 1];
    const bool in_place = random_below(2);
    aglar_aead_ctx ctx;

    memset(out, UNTOUCHED, sizeof out);
    memcpy(out, s->plain, in_place ? s->len : 0);
    begin(&ctx, v, s, ad);
    for (size_t i = 0; i < text.pieces; i++) {
        assert_ok(aglar_aead_encrypt_update(&ctx, PIECE(out, &text, i),
                                            PIECE(in_place ? out : s->plain, &text, i),
                                            piece_len(&text, i)));
        assert_memory_equal(out, s->sealed, text.at[i + 1]);
        assert_int_equal(out[in_place ? s->len : text.at[i + 1]], UNTOUCHED);
    }
    assert_ok(aglar_aead_encrypt_final(&ctx, out + s->len));
    assert_memory_equal(out, s->sealed, s->sealed_len);
    assert_int_equal(out[s->sealed_len], UNTOUCHED);
    assert_filled(&ctx, 0, sizeof ctx);

    begin(&ctx, v, s, ad);
    for (size_t i = 0; i < text.pieces; i++) {
        assert_ok(aglar_aead_decrypt_update(&ctx, PIECE(out, &text, i),
                                            PIECE(in_place ? out : s->sealed, &text, i),
                                            piece_len(&text, i)));
    }
    assert_ok(aglar_aead_decrypt_final(&ctx, s->sealed + s->len));
    assert_memory_equal(out, s->plain, s->len);
    assert_filled(&ctx, 0, sizeof ctx);
}

AEAD_TEST(every_aead_split_equals_one_shot)
{
    aead_sample s;

    for (size_t len = (3 * v->rate) - 1; len <= (3 * v->rate) + 1; len++) {
        make_aead_sample(&s, v, len, len);
        for (size_t at = 0; at <= len; at++) {
            note_case("cut at, of", at, len);
            check_aead_split(v, &s, cut_at(at, len), cut_at(at, len));
        }
    }
    for (size_t trial = 0; trial < 100; trial++) {
        make_aead_sample(&s, v, random_length(v->rate, 400), random_length(v->rate, 200));
        const cuts ad = cut_at_random(v->rate, s.ad_len);
        check_aead_split(v, &s, ad, cut_at_random(v->rate, s.len));
    }
}

AEAD_TEST(empty_parts_need_no_call)
{
    const cuts none = {0, {0}};
    aead_sample s;

    make_aead_sample(&s, v, 0, 0);
    check_aead_split(v, &s, none, none);
    make_aead_sample(&s, v, 0, v->rate);
    check_aead_split(v, &s, cut_at(1, s.ad_len), none);
    make_aead_sample(&s, v, v->rate, 0);
    check_aead_split(v, &s, none, cut_at(1, s.len));
}

static void expect_finished_aead(aglar_aead_ctx *ctx)
{
    uint8_t bytes[AGLAR_MAX_TAG_SIZE];

    memset(bytes, UNTOUCHED, sizeof bytes);
    assert_int_equal(aglar_aead_update_ad(ctx, bytes, 1), AGLAR_ERR_STATE);
    assert_int_equal(aglar_aead_encrypt_update(ctx, bytes, bytes, 1), AGLAR_ERR_STATE);
    assert_int_equal(aglar_aead_decrypt_update(ctx, bytes, bytes, 1), AGLAR_ERR_STATE);
    assert_int_equal(aglar_aead_encrypt_final(ctx, bytes), AGLAR_ERR_STATE);
    assert_int_equal(aglar_aead_decrypt_final(ctx, bytes), AGLAR_ERR_STATE);
    assert_filled(bytes, UNTOUCHED, sizeof bytes);
    assert_filled(ctx, 0, sizeof *ctx);
}

AEAD_TEST(a_wrong_tag_fails_and_ends_the_context)
{
    aead_sample s;
    aglar_aead_ctx ctx;

    for (size_t at = 0; at < v->tag_size; at++) {
        make_aead_sample(&s, v, at, 3);
        s.sealed[s.len + at] ^= (uint8_t)(1U << random_below(8));
        begin(&ctx, v, &s, cut_at(0, s.ad_len));
        assert_ok(aglar_aead_decrypt_update(&ctx, s.plain, s.sealed, s.len));
        assert_int_equal(aglar_aead_decrypt_final(&ctx, s.sealed + s.len), AGLAR_ERR_AUTH);
        expect_finished_aead(&ctx);
    }
}

AEAD_TEST(an_aead_call_out_of_order_is_refused_and_harmless)
{
    aead_sample s;
    aglar_aead_ctx ctx;
    uint8_t out[sizeof s.sealed];

    make_aead_sample(&s, v, 40, 5);
    begin(&ctx, v, &s, cut_at(0, s.ad_len));
    assert_ok(aglar_aead_encrypt_update(&ctx, out, s.plain, s.len));
    assert_int_equal(aglar_aead_update_ad(&ctx, s.ad, 1), AGLAR_ERR_STATE);
    assert_int_equal(aglar_aead_decrypt_update(&ctx, out, s.sealed, 1), AGLAR_ERR_STATE);
    assert_int_equal(aglar_aead_decrypt_final(&ctx, s.sealed + s.len), AGLAR_ERR_STATE);
    assert_ok(aglar_aead_encrypt_final(&ctx, out + s.len));
    assert_memory_equal(out, s.sealed, s.sealed_len);
    expect_finished_aead(&ctx);

    begin(&ctx, v, &s, cut_at(0, s.ad_len));
    assert_ok(aglar_aead_decrypt_update(&ctx, out, s.sealed, s.len));
    assert_int_equal(aglar_aead_update_ad(&ctx, s.ad, 1), AGLAR_ERR_STATE);
    assert_int_equal(aglar_aead_encrypt_update(&ctx, out, s.plain, 1), AGLAR_ERR_STATE);
    /* This one would hand a forger the right tag. */
    assert_int_equal(aglar_aead_encrypt_final(&ctx, out), AGLAR_ERR_STATE);
    assert_ok(aglar_aead_decrypt_final(&ctx, s.sealed + s.len));
    assert_memory_equal(out, s.plain, s.len);
    expect_finished_aead(&ctx);
}

/* Neither the key nor the descriptor is kept by reference. */
AEAD_TEST(init_keeps_its_own_copy_of_the_key)
{
    aglar_aead_algorithm aead = v->aead;
    aead_sample s;
    aglar_aead_ctx ctx;

    make_aead_sample(&s, v, 0, 0);
    aglar_aead_init(&ctx, &aead, s.nonce, s.key);
    aglar_wipe(s.key, sizeof s.key);
    aglar_wipe(s.nonce, sizeof s.nonce);
    aglar_wipe(&aead, sizeof aead);
    assert_ok(aglar_aead_decrypt_final(&ctx, s.sealed));
}

static void check_hash_split(const hash_variant *v, const hash_sample *s, cuts in)
{
    const cuts output =
        v->is_xof ? cut_at_random(HASH_RATE, s->digest_len) : (cuts){1, {0, s->digest_len}};
    const size_t last = output.pieces - 1;
    uint8_t out[SAMPLE_ROOM];
    aglar_hash_ctx ctx;

    memset(out, UNTOUCHED, sizeof out);
    memset(&ctx, UNTOUCHED, sizeof ctx);
    aglar_hash_init(&ctx, &v->hash);
    for (size_t i = 0; i < in.pieces; i++) {
        assert_ok(aglar_hash_update(&ctx, PIECE(s->message, &in, i), piece_len(&in, i)));
    }
    for (size_t i = 0; i < last; i++) {
        assert_ok(aglar_hash_squeeze(&ctx, PIECE(out, &output, i), piece_len(&output, i)));
        assert_int_equal(out[output.at[i + 1]], UNTOUCHED);
    }
    assert_ok(aglar_hash_final(&ctx, PIECE(out, &output, last), piece_len(&output, last)));
    assert_memory_equal(out, s->digest, s->digest_len);
    assert_int_equal(out[s->digest_len], UNTOUCHED);
    assert_filled(&ctx, 0, sizeof ctx);
}

HASH_TEST(every_hash_split_equals_one_shot)
{
    hash_sample s;

    for (size_t len = (3 * HASH_RATE) - 1; len <= (3 * HASH_RATE) + 1; len++) {
        make_hash_sample(&s, v, len);
        for (size_t at = 0; at <= len; at++) {
            note_case("cut at, of", at, len);
            check_hash_split(v, &s, cut_at(at, len));
        }
    }
    for (size_t trial = 0; trial < 100; trial++) {
        make_hash_sample(&s, v, random_length(HASH_RATE, 400));
        check_hash_split(v, &s, cut_at_random(HASH_RATE, s.len));
    }
    make_hash_sample(&s, v, 0);
    check_hash_split(v, &s, (cuts){0, {0}});
}

HASH_TEST(a_misused_hash_refuses_and_is_unharmed)
{
    hash_sample s;
    aglar_hash_ctx ctx;
    uint8_t out[SAMPLE_ROOM];

    make_hash_sample(&s, v, 20);
    memset(out, UNTOUCHED, sizeof out);
    aglar_hash_init(&ctx, &v->hash);
    assert_ok(aglar_hash_update(&ctx, s.message, s.len));
    if (v->is_xof) {
        assert_ok(aglar_hash_squeeze(&ctx, NULL, 0));
        assert_int_equal(aglar_hash_update(&ctx, s.message, 1), AGLAR_ERR_STATE);
    } else {
        assert_int_equal(aglar_hash_squeeze(&ctx, out, v->digest_size), AGLAR_ERR_ARGUMENT);
        assert_int_equal(aglar_hash_final(&ctx, out, v->digest_size - 1), AGLAR_ERR_ARGUMENT);
        assert_int_equal(aglar_hash_final(&ctx, out, v->digest_size + 1), AGLAR_ERR_ARGUMENT);
    }
    assert_filled(out, UNTOUCHED, sizeof out);
    assert_ok(aglar_hash_final(&ctx, out, s.digest_len));

    assert_int_equal(aglar_hash_update(&ctx, s.message, 1), AGLAR_ERR_STATE);
    assert_int_equal(aglar_hash_squeeze(&ctx, out, 1), AGLAR_ERR_STATE);
    assert_int_equal(aglar_hash_final(&ctx, out, v->digest_size), AGLAR_ERR_STATE);
    assert_memory_equal(out, s.digest, s.digest_len);
}

static void wipe_zeroes_exactly_its_range(void **state)
{
    uint8_t bytes[80];

    (void)state;
    aglar_wipe(NULL, 0);
    for (size_t start = 0; start < 8; start++) {
        for (size_t len = 0; start + len < sizeof bytes; len++) {
            memset(bytes, UNTOUCHED, sizeof bytes);
            aglar_wipe(bytes + start, len);
            assert_filled(bytes, UNTOUCHED, start);
            assert_filled(bytes + start, 0, len);
            assert_filled(bytes + start + len, UNTOUCHED, sizeof bytes - start - len);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEEDED(every_aead_split_equals_one_shot),
        SEEDED(empty_parts_need_no_call),
        SEEDED(a_wrong_tag_fails_and_ends_the_context),
        SEEDED(an_aead_call_out_of_order_is_refused_and_harmless),
        SEEDED(init_keeps_its_own_copy_of_the_key),
        SEEDED(every_hash_split_equals_one_shot),
        SEEDED(a_misused_hash_refuses_and_is_unharmed),
        SEEDED(wipe_zeroes_exactly_its_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
