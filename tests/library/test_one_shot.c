/* One-shot calls: every length, every alignment, in place, NULL, and forgeries. */
#include "support.h"

enum { OFFSETS = 8, GUARD = 64, ROOM = GUARD + SAMPLE_ROOM + AGLAR_MAX_TAG_SIZE + GUARD };

/* Room for some bytes at a chosen alignment, with guard bytes round them. */
typedef struct slab {
    _Alignas(OFFSETS) uint8_t bytes[ROOM];
    uint8_t *at;
} slab;

static uint8_t *place(slab *s, size_t offset, const uint8_t *content, size_t len)
{
    memset(s->bytes, UNTOUCHED, sizeof s->bytes);
    s->at = s->bytes + GUARD - offset;
    if (len > 0) {
        memcpy(s->at, content, len);
    }
    return s->at;
}

static void expect_guards(const slab *s, size_t len)
{
    const size_t before = (size_t)(s->at - s->bytes);

    assert_filled(s->bytes, UNTOUCHED, before);
    assert_filled(s->at + len, UNTOUCHED, ROOM - before - len);
}

static void expect_only(const slab *s, const uint8_t *content, size_t len)
{
    assert_memory_equal(s->at, content, len);
    expect_guards(s, len);
}

static void check_attached(const aead_variant *v, const aead_sample *s, size_t in_offset,
                           size_t out_offset)
{
    slab in, out, ad, nonce, key;

    place(&ad, in_offset, s->ad, s->ad_len);
    place(&nonce, in_offset, s->nonce, v->rate);
    place(&key, out_offset, s->key, v->key_size);
    assert_ok(aglar_aead_encrypt(&v->aead, place(&out, out_offset, NULL, 0),
                                 place(&in, in_offset, s->plain, s->len), s->len, ad.at, s->ad_len,
                                 nonce.at, key.at));
    expect_only(&out, s->sealed, s->sealed_len);
    expect_only(&in, s->plain, s->len);
    assert_ok(aglar_aead_decrypt(&v->aead, place(&out, out_offset, NULL, 0),
                                 place(&in, in_offset, s->sealed, s->sealed_len), s->sealed_len,
                                 ad.at, s->ad_len, nonce.at, key.at));
    expect_only(&out, s->plain, s->len);
    expect_only(&in, s->sealed, s->sealed_len);
}

AEAD_TEST(aead_equals_the_reference_at_every_length)
{
    aead_sample s;

    for (size_t len = 0; len <= (5 * v->rate) + 1; len++) {
        make_aead_sample(&s, v, len, random_length(v->rate, 100));
        check_attached(v, &s, 0, 0);
        make_aead_sample(&s, v, random_length(v->rate, 100), len);
        check_attached(v, &s, 0, 0);
    }
}

AEAD_TEST(aead_takes_any_alignment)
{
    aead_sample s;

    make_aead_sample(&s, v, (4 * v->rate) + 7, (3 * v->rate) + 5);
    for (size_t in_offset = 0; in_offset < OFFSETS; in_offset++) {
        for (size_t out_offset = 0; out_offset < OFFSETS; out_offset++) {
            note_case("offsets", in_offset, out_offset);
            check_attached(v, &s, in_offset, out_offset);
        }
    }
}

AEAD_TEST(aead_works_in_place)
{
    aead_sample s;
    slab both;

    for (size_t trial = 0; trial < 48; trial++) {
        make_aead_sample(&s, v, random_length(v->rate, SAMPLE_ROOM), random_length(v->rate, 70));
        uint8_t *data = place(&both, trial % OFFSETS, s.plain, s.len);
        assert_ok(aglar_aead_encrypt(&v->aead, data, data, s.len, s.ad, s.ad_len, s.nonce, s.key));
        expect_only(&both, s.sealed, s.sealed_len);
        assert_ok(
            aglar_aead_decrypt(&v->aead, data, data, s.sealed_len, s.ad, s.ad_len, s.nonce, s.key));
        assert_memory_equal(data, s.plain, s.len);
        expect_guards(&both, s.sealed_len);
    }
}

AEAD_TEST(detached_tag_equals_attached)
{
    aead_sample s;
    slab out, tag;

    for (size_t trial = 0; trial < 48; trial++) {
        const bool in_place = trial % 3 == 0;

        make_aead_sample(&s, v, random_length(v->rate, 300), random_length(v->rate, 70));
        place(&out, random_below(OFFSETS), s.plain, in_place ? s.len : 0);
        place(&tag, trial % OFFSETS, NULL, 0);
        assert_ok(aglar_aead_encrypt_detached(&v->aead, out.at, tag.at, in_place ? out.at : s.plain,
                                              s.len, s.ad, s.ad_len, s.nonce, s.key));
        expect_only(&out, s.sealed, s.len);
        expect_only(&tag, s.sealed + s.len, v->tag_size);
        assert_ok(aglar_aead_decrypt_detached(&v->aead, out.at, in_place ? out.at : s.sealed, s.len,
                                              tag.at, s.ad, s.ad_len, s.nonce, s.key));
        expect_only(&out, s.plain, s.len);
    }
}

AEAD_TEST(empty_aead_buffers_may_be_null)
{
    aead_sample s;
    uint8_t tag[AGLAR_MAX_TAG_SIZE];

    make_aead_sample(&s, v, 0, 0);
    assert_ok(aglar_aead_encrypt(&v->aead, tag, NULL, 0, NULL, 0, s.nonce, s.key));
    assert_memory_equal(tag, s.sealed, v->tag_size);
    assert_ok(aglar_aead_decrypt(&v->aead, NULL, tag, v->tag_size, NULL, 0, s.nonce, s.key));

    make_aead_sample(&s, v, 0, 0);
    assert_ok(aglar_aead_encrypt_detached(&v->aead, NULL, tag, NULL, 0, NULL, 0, s.nonce, s.key));
    assert_memory_equal(tag, s.sealed, v->tag_size);
    assert_ok(aglar_aead_decrypt_detached(&v->aead, NULL, NULL, 0, tag, NULL, 0, s.nonce, s.key));

    tag[0] ^= 1;
    assert_int_equal(aglar_aead_decrypt(&v->aead, NULL, tag, v->tag_size, NULL, 0, s.nonce, s.key),
                     AGLAR_ERR_AUTH);
    assert_int_equal(aglar_aead_decrypt(&v->aead, NULL, NULL, 0, NULL, 0, s.nonce, s.key),
                     AGLAR_ERR_AUTH);
}

/* Detached or not, in place or not, as `way` says. */
static void expect_refusal(const aead_variant *v, const aead_sample *s, size_t way)
{
    const bool in_place = way & 1;
    const size_t len = s->sealed_len < v->tag_size ? 0 : s->sealed_len - v->tag_size;
    slab out;
    place(&out, 0, s->sealed, in_place ? s->sealed_len : 0);
    const uint8_t *in = in_place ? out.at : s->sealed;
    const int status = way & 2 && s->sealed_len >= v->tag_size
                           ? aglar_aead_decrypt_detached(&v->aead, out.at, in, len, s->sealed + len,
                                                         s->ad, s->ad_len, s->nonce, s->key)
                           : aglar_aead_decrypt(&v->aead, out.at, in, s->sealed_len, s->ad,
                                                s->ad_len, s->nonce, s->key);

    assert_int_equal(status, AGLAR_ERR_AUTH);
    assert_filled(out.at, 0, len);
    expect_guards(&out, in_place ? s->sealed_len : len);
}

static void flip_each_bit(const aead_variant *v, const aead_sample *s, uint8_t *part, size_t len,
                          const char *what)
{
    for (size_t bit = 0; bit < 8 * len; bit++) {
        note_case(what, bit, 8 * len);
        part[bit / 8] ^= (uint8_t)(1U << (bit % 8));
        expect_refusal(v, s, random_below(4));
        part[bit / 8] ^= (uint8_t)(1U << (bit % 8));
    }
}

AEAD_TEST(every_flipped_bit_is_refused)
{
    aead_sample s;

    make_aead_sample(&s, v, (2 * v->rate) + 3, v->rate + 2);
    flip_each_bit(v, &s, s.sealed, s.sealed_len, "bit of ciphertext and tag, of");
    flip_each_bit(v, &s, s.ad, s.ad_len, "bit of associated data, of");
    flip_each_bit(v, &s, s.nonce, v->rate, "bit of nonce, of");
    flip_each_bit(v, &s, s.key, v->key_size, "bit of key, of");
    check_attached(v, &s, 0, 0);

    make_aead_sample(&s, v, 0, 0);
    flip_each_bit(v, &s, s.sealed, s.sealed_len, "bit of a lone tag, of");
}

/* This covers every input shorter than a tag. */
AEAD_TEST(every_truncation_is_refused)
{
    aead_sample s;

    make_aead_sample(&s, v, 2 * v->rate, v->rate);
    const size_t whole = s.sealed_len;
    for (s.sealed_len = 0; s.sealed_len < whole; s.sealed_len++) {
        note_case("bytes left, of", s.sealed_len, whole);
        expect_refusal(v, &s, s.sealed_len);
    }
    for (s.ad_len = 0; s.ad_len < v->rate; s.ad_len++) {
        note_case("bytes of associated data left, of", s.ad_len, v->rate);
        expect_refusal(v, &s, s.ad_len);
    }
}

HASH_TEST(hash_equals_the_reference_at_every_length_and_alignment)
{
    hash_sample s;
    slab in, out;

    for (size_t len = 0; len <= (6 * HASH_RATE) + 1; len++) {
        make_hash_sample(&s, v, len);
        for (size_t offset = 0; offset < OFFSETS; offset++) {
            place(&in, offset, s.message, len);
            place(&out, random_below(OFFSETS), NULL, 0);
            assert_ok(aglar_hash(&v->hash, out.at, s.digest_len, in.at, len));
            expect_only(&out, s.digest, s.digest_len);
        }
        assert_ok(aglar_hash(&v->hash, in.at, s.digest_len, in.at, len));
        assert_memory_equal(in.at, s.digest, s.digest_len);
    }
}

HASH_TEST(only_an_xof_gives_any_length)
{
    uint8_t longest[100];
    const size_t most = v->is_xof ? sizeof longest : v->digest_size;
    slab out;

    assert_ok(aglar_hash(&v->reference, longest, most, NULL, 0));
    for (size_t len = 0; len <= sizeof longest; len++) {
        const bool allowed = v->is_xof || len == v->digest_size;

        note_case("output length", len, 0);
        place(&out, 0, NULL, 0);
        assert_int_equal(aglar_hash(&v->hash, len > 0 ? out.at : NULL, len, NULL, 0),
                         allowed ? AGLAR_OK : AGLAR_ERR_ARGUMENT);
        expect_only(&out, longest, allowed ? len : 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEEDED(aead_equals_the_reference_at_every_length),
        SEEDED(aead_takes_any_alignment),
        SEEDED(aead_works_in_place),
        SEEDED(detached_tag_equals_attached),
        SEEDED(empty_aead_buffers_may_be_null),
        SEEDED(every_flipped_bit_is_refused),
        SEEDED(every_truncation_is_refused),
        SEEDED(hash_equals_the_reference_at_every_length_and_alignment),
        SEEDED(only_an_xof_gives_any_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
