/* No file can show that `kat verify` would notice a faulty library, so this plants the faults. */
#include <aglar.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef enum fault { NO_FAULT, ACCEPTS_ALL, REFUSES_ALL, SPOILS_OUTPUT } fault;

static fault in_decrypt, in_last_lane;

static int misbehave(fault planted, int status, uint8_t *out)
{
    out[1] ^= planted == SPOILS_OUTPUT;
    if (planted == REFUSES_ALL) {
        return AGLAR_ERR_AUTH;
    }
    return planted == ACCEPTS_ALL ? AGLAR_OK : status;
}

static int faulty_decrypt(const aglar_aead_algorithm *aead, uint8_t *out, const uint8_t *in,
                          size_t in_len, const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                          const uint8_t *key)
{
    return misbehave(in_decrypt, aglar_aead_decrypt(aead, out, in, in_len, ad, ad_len, nonce, key),
                     out);
}

static int faulty_decrypt_batch(const aglar_aead_algorithm *aead, aglar_aead_message *messages,
                                size_t count)
{
    const int status = aglar_aead_decrypt_batch(aead, messages, count);
    aglar_aead_message *last = &messages[count - 1];

    last->status = misbehave(in_last_lane, last->status, last->out);
    return status;
}

#define aglar_aead_decrypt faulty_decrypt
#define aglar_aead_decrypt_batch faulty_decrypt_batch
#define aglar_aead_backend(aead) ((aglar_backend_info){.lane_count = 4})
#include "cli/kat/check.c"
#include "cli/kat/compute.c"
#include "cli/kat/model.c"

static kat_finding check_a_true_record(void)
{
    const kat_permutation gimli = {.kind = AGLAR_PERMUTATION_GIMLI};
    uint8_t input[32] = {1, 2, 3};
    uint8_t ciphertext[5 + 16];
    const kat_record record = {
        .fields = {
            [KAT_KEY] = {.bytes = input, .len = 32},
            [KAT_NONCE] = {.bytes = input, .len = 16},
            [KAT_PT] = {.line = 1, .bytes = input, .len = 5},
            [KAT_CT] = {.line = 1, .bytes = ciphertext, .len = sizeof ciphertext},
        }};

    aglar_aead_encrypt(&aglar_gimli_cipher, ciphertext, input, 5, NULL, 0, input, input);
    return kat_check(
        &record,
        &(kat_subject){.kind = KAT_CIPHER, .permutation = &gimli, .cipher = aglar_gimli_cipher});
}

static void expect_each_fault_found(fault *place, const char *operation)
{
    static const kat_problem found_as[] = {
        [ACCEPTS_ALL] = KAT_FORGERY_ACCEPTED,
        [REFUSES_ALL] = KAT_REFUSED,
        [SPOILS_OUTPUT] = KAT_WRONG_BYTE,
    };

    for (fault planted = ACCEPTS_ALL; planted <= SPOILS_OUTPUT; planted++) {
        *place = planted;
        const kat_finding found = check_a_true_record();
        assert_int_equal(found.problem, found_as[planted]);
        assert_string_equal(found.operation, operation);
    }
    *place = NO_FAULT;
    assert_int_equal(check_a_true_record().problem, KAT_NO_PROBLEM);
}

static void faults_in_decryption_are_found(void **unused)
{
    (void)unused;
    expect_each_fault_found(&in_decrypt, "decryption");
}

static void faults_in_one_lane_are_found(void **unused)
{
    (void)unused;
    expect_each_fault_found(&in_last_lane, "batch decryption");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faults_in_decryption_are_found),
        cmocka_unit_test(faults_in_one_lane_are_found),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
