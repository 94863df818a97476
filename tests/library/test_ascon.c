/* What Ascon alone has: truncated tags, and a customization string. */
#include "aglar/perm.h"
#include "support.h"

static void the_permutation_matches_the_standard(void **state)
{
    uint32_t slim[10] = {0}, big[10] = {0};

    (void)state;
    aglar_ascon(slim, 8);
    aglar_ascon(big, 12);
    assert_true(slim[0] == 0x721aa830 && slim[1] == 0x1418f8af && slim[8] == 0xadf76a06 &&
                slim[9] == 0x0168260b);
    assert_true(big[0] == 0xcfebb108 && big[1] == 0x78ea7ae5 && big[8] == 0x4def12c9 &&
                big[9] == 0x045d648e);
}

static int open_truncated(const aglar_aead_algorithm *aead, uint8_t *out, const aead_sample *s,
                          size_t tag_len)
{
    memset(out, UNTOUCHED, s->len);
    return aglar_aead_decrypt_truncated(aead, out, s->sealed, s->len, s->sealed + s->len, tag_len,
                                        s->ad, s->ad_len, s->nonce, s->key);
}

AEAD_TEST(only_ascon_takes_a_truncated_tag_and_all_of_that_counts)
{
    const bool is_ascon = strcmp(v->name, "ascon-aead128") == 0;
    uint8_t out[SAMPLE_ROOM];
    aead_sample s;

    for (size_t tag_len = 0; tag_len <= 17; tag_len++) {
        const aglar_aead_algorithm *aead = tag_len % 3 == 0 ? &v->reference : &v->aead;

        note_case("tag length", tag_len, 0);
        make_aead_sample(&s, v, random_length(v->rate, 70), random_length(v->rate, 40));
        if (!is_ascon || tag_len < 4 || tag_len > 16) {
            assert_int_equal(open_truncated(aead, out, &s, tag_len),
                             is_ascon ? AGLAR_ERR_ARGUMENT : AGLAR_ERR_UNSUPPORTED);
            assert_filled(out, UNTOUCHED, s.len);
            continue;
        }
        for (size_t at = 0; at < 16; at++) {
            s.sealed[s.len + at] ^= 1;
            assert_int_equal(open_truncated(aead, out, &s, tag_len),
                             at < tag_len ? AGLAR_ERR_AUTH : AGLAR_OK);
            assert_true(at < tag_len ? is_filled(out, 0, s.len) : memcmp(out, s.plain, s.len) == 0);
            s.sealed[s.len + at] ^= 1;
        }
    }
}

HASH_TEST(only_cxof_takes_a_customization_string_and_by_default_it_is_empty)
{
    static const uint8_t custom[AGLAR_ASCON_CXOF128_MAX_CUSTOM_SIZE + 1];
    const bool is_cxof = strcmp(v->name, "ascon-cxof128") == 0;
    uint8_t out[SAMPLE_ROOM];
    aglar_hash_ctx ctx;
    hash_sample s;

    make_hash_sample(&s, v, 21);
    aglar_hash_init(&ctx, &v->hash);
    assert_int_equal(aglar_hash_init_customized(&ctx, &v->hash, custom, sizeof custom),
                     is_cxof ? AGLAR_ERR_ARGUMENT : AGLAR_ERR_UNSUPPORTED);
    assert_int_equal(aglar_hash_update(&ctx, NULL, 0), AGLAR_ERR_STATE);
    if (is_cxof) {
        assert_ok(hash_customized(&v->hash, out, s.digest_len, s.message, s.len, custom, 0));
        assert_memory_equal(out, s.digest, s.digest_len);
    }
}

/* Ascon pads associated data only if there is some. */
AEAD_TEST(empty_updates_are_no_associated_data)
{
    uint8_t tag[AGLAR_MAX_TAG_SIZE];
    aglar_aead_ctx ctx;
    aead_sample s;

    make_aead_sample(&s, v, 0, 0);
    aglar_aead_init(&ctx, &v->aead, s.nonce, s.key);
    assert_ok(aglar_aead_update_ad(&ctx, s.ad, 0));
    assert_ok(aglar_aead_encrypt_final(&ctx, tag));
    assert_memory_equal(tag, s.sealed, v->tag_size);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEEDED(the_permutation_matches_the_standard),
        SEEDED(only_ascon_takes_a_truncated_tag_and_all_of_that_counts),
        SEEDED(only_cxof_takes_a_customization_string_and_by_default_it_is_empty),
        SEEDED(empty_updates_are_no_associated_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
