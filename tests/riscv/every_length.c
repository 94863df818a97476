/* An image that holds the back end to the portable code, at every length into a third block and
 * every alignment. The portable side is each mode's plain loop on the portable permutation. */
#include <aglar.h>
#include <string.h>

#include "examples/cortex-m/board.h"
#include "perm/ascon/ascon.h"
#include "perm/gimli/gimli.h"
#include "perm/sparkle/sparkle.h"

enum { ROOM = 160, ALIGNMENTS = 4, UNTOUCHED = 0xEE };

static const aglar_permutation portable[] = {
    {AGLAR_PERMUTATION_VERSION, AGLAR_PERMUTATION_SPARKLE256, aglar_sparkle256_c},
    {AGLAR_PERMUTATION_VERSION, AGLAR_PERMUTATION_SPARKLE384, aglar_sparkle384_c},
    {AGLAR_PERMUTATION_VERSION, AGLAR_PERMUTATION_SPARKLE512, aglar_sparkle512_c},
    {AGLAR_PERMUTATION_VERSION, AGLAR_PERMUTATION_GIMLI, aglar_gimli_c},
    {AGLAR_PERMUTATION_VERSION, AGLAR_PERMUTATION_ASCON, aglar_ascon_c},
};

typedef enum field { OUT, IN, AD, NONCE, KEY, FIELD_COUNT } field;

static uint8_t source[ROOM + FIELD_COUNT], expected[ROOM];
static uint32_t rooms[FIELD_COUNT][(ROOM / 4) + 1];
static const char *subject;
static uint32_t cases;

static void require(bool passed, const char *what, size_t len)
{
    if (!passed) {
        board_print(subject);
        board_print(what);
        board_print_number((uint32_t)len);
        board_exit(false);
    }
}

/* A copy of the bytes, that far past an aligned address, with UNTOUCHED on both sides. */
static uint8_t *place(field id, size_t offset, const uint8_t *bytes, size_t len)
{
    memset(rooms[id], UNTOUCHED, sizeof rooms[id]);
    return memcpy((uint8_t *)rooms[id] + 1 + ((offset + 3) % ALIGNMENTS), bytes, len);
}

/* Also makes `out` fit for the next call. */
static void require_output(int status, uint8_t *out, const uint8_t *wanted, size_t len,
                           const char *what)
{
    const bool is_inside = out[-1] == UNTOUCHED && out[len] == UNTOUCHED;

    require(status == AGLAR_OK && is_inside && memcmp(out, wanted, len) == 0, what, len);
    memset(out, UNTOUCHED, len);
    cases++;
}

static void check_cipher(const aglar_aead_algorithm *aead, size_t len, size_t ad_len,
                         size_t in_offset, size_t out_offset)
{
    const size_t sealed_len = len + aglar_aead_tag_size(aead);
    const uint8_t *ad = place(AD, in_offset + out_offset, source + AD, ad_len);
    const uint8_t *nonce = place(NONCE, in_offset, source + NONCE, aglar_aead_nonce_size(aead));
    const uint8_t *key = place(KEY, out_offset, source + KEY, aglar_aead_key_size(aead));
    uint8_t *out = place(OUT, out_offset, source, 0);
    uint8_t *in = place(IN, in_offset, source, len);
    aglar_aead_ctx ctx;

    int status = aglar_aead_encrypt(aead, out, in, len, ad, ad_len, nonce, key);
    require_output(status, out, expected, sealed_len, ": encrypting to bytes: ");

    aglar_aead_init(&ctx, aead, nonce, key);
    status = aglar_aead_update_ad(&ctx, ad, ad_len);
    status |= aglar_aead_encrypt_update(&ctx, out, in, len);
    status |= aglar_aead_encrypt_final(&ctx, out + len);
    require_output(status, out, expected, sealed_len, ": encrypting in steps to bytes: ");

    status = aglar_aead_encrypt(aead, in, in, len, ad, ad_len, nonce, key);
    require_output(status, in, expected, sealed_len, ": encrypting in place to bytes: ");

    memcpy(in, expected, sealed_len);
    status = aglar_aead_decrypt(aead, out, in, sealed_len, ad, ad_len, nonce, key);
    require_output(status, out, source, len, ": decrypting to bytes: ");

    aglar_aead_init(&ctx, aead, nonce, key);
    status = aglar_aead_update_ad(&ctx, ad, ad_len);
    status |= aglar_aead_decrypt_update(&ctx, in, in, len);
    status |= aglar_aead_decrypt_final(&ctx, in + len);
    in[len] = UNTOUCHED;
    require_output(status, in, source, len, ": decrypting in steps and in place to bytes: ");
}

static void check_hash(const aglar_hash_algorithm *hash, size_t len, size_t out_len,
                       size_t in_offset, size_t out_offset)
{
    uint8_t *out = place(OUT, out_offset, source, 0);
    const uint8_t *in = place(IN, in_offset, source, len);
    aglar_hash_ctx ctx;

    require_output(aglar_hash(hash, out, out_len, in, len), out, expected, out_len,
                   ": hashing to bytes: ");

    aglar_hash_init(&ctx, hash);
    int status = aglar_hash_update(&ctx, in, len);
    status |= aglar_hash_final(&ctx, out, out_len);
    require_output(status, out, expected, out_len, ": hashing in steps to bytes: ");
}

static void test_cipher(const aglar_aead_algorithm *aead)
{
    const size_t longest = (2 * aglar_aead_nonce_size(aead)) + 1;
    const aglar_permutation *permutation = portable;
    aglar_aead_algorithm plain;

    subject = aglar_aead_name(aead);
    while (aglar_aead_with_permutation(&plain, aead, permutation) != AGLAR_OK) {
        permutation++;
    }
    for (size_t len = 0; len <= longest; len++) {
        const size_t ad_len = longest - len;
        const int status = aglar_aead_encrypt(&plain, expected, source, len, source + AD, ad_len,
                                              source + NONCE, source + KEY);
        require(status == AGLAR_OK, ": the portable code, on bytes: ", len);
        for (size_t i = 0; i < ALIGNMENTS * ALIGNMENTS; i++) {
            check_cipher(aead, len, ad_len, i / ALIGNMENTS, i % ALIGNMENTS);
        }
    }
}

static void test_hash(const aglar_hash_algorithm *hash)
{
    const size_t longest = 33;
    const aglar_permutation *permutation = portable;
    aglar_hash_algorithm plain;

    subject = aglar_hash_name(hash);
    while (aglar_hash_with_permutation(&plain, hash, permutation) != AGLAR_OK) {
        permutation++;
    }
    for (size_t len = 0; len <= longest; len++) {
        const size_t out_len =
            aglar_hash_is_xof(hash) ? longest - len : aglar_hash_digest_size(hash);
        const int status = aglar_hash(&plain, expected, out_len, source, len);
        require(status == AGLAR_OK, ": the portable code, on bytes: ", len);
        for (size_t i = 0; i < ALIGNMENTS * ALIGNMENTS; i++) {
            check_hash(hash, len, out_len, i / ALIGNMENTS, i % ALIGNMENTS);
        }
    }
}

int main(void)
{
    board_start_timer(4999);
    for (size_t i = 0; i < sizeof source; i++) {
        source[i] = (uint8_t)((i * i * 29) + (i * 7) + 1);
    }
    for (size_t i = 0; aglar_aead_at(i) != NULL; i++) {
        test_cipher(aglar_aead_at(i));
    }
    for (size_t i = 0; aglar_hash_at(i) != NULL; i++) {
        test_hash(aglar_hash_at(i));
    }
    board_print_number(cases);
    return 0;
}
