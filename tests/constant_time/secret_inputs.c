/*
 * Runs the library under Valgrind with every secret marked undefined, so that Memcheck reports
 * any branch or address that depends on one. Prints the back ends that it covered.
 *
 *   secret_inputs            every call, on every back end
 *   secret_inputs branch     a permutation with a planted leak, which must be reported
 *   secret_inputs address    another
 */
#include <stdio.h>
#include <stdlib.h>
#include <valgrind/memcheck.h>

#include "aglar/key.h"
#include "aglar/perm.h"
#include "aglar/push.h"
#include "perm/gimli/gimli.h"
#include "perm/sparkle/sparkle.h"
#include "tests/library/streams.h"

/* In a batch, messages of up to LONGEST bytes run in groups, and those of JOB_LEN as jobs. */
enum { LONGEST = 200, JOB_LEN = 1030, BATCH = 11, ROOM = JOB_LEN + LONGEST + AGLAR_MAX_TAG_SIZE };
enum { CHUNK_LOG2 = 8, STREAM_LEN = (9 << CHUNK_LOG2) + 50, STREAM_ROOM = 2 * STREAM_LEN };

/* Each rate's block boundaries, and both sides of them. */
static const size_t lengths[BATCH] = {0, 1, 15, 16, 24, 32, 33, 47, 96, 131, LONGEST};

/* Keys, messages, and even nonces and associated data all come from here. */
static uint8_t secret[STREAM_LEN];
static uint8_t sealed[BATCH][ROOM], opened[BATCH][ROOM];

#define REQUIRE(condition) require(condition, #condition)
static void require(bool holds, const char *condition)
{
    if (!holds) {
        fprintf(stderr, "not so: %s\n", condition);
        exit(EXIT_FAILURE);
    }
}

/* Shows that Memcheck followed the secrets all the way through the code just run. */
static bool is_secret(const void *output)
{
    uint8_t undefined_bits = 0;

    return VALGRIND_GET_VBITS(output, &undefined_bits, 1) == 1 && undefined_bits != 0;
}

static void one_shot_aead(const aglar_aead_algorithm *aead, size_t len, int verdict)
{
    const size_t sealed_len = len + aglar_aead_tag_size(aead);
    uint8_t *in = sealed[0];

    aglar_aead_encrypt(aead, in, secret, len, secret, len, secret, secret);
    REQUIRE(is_secret(in + len));
    aglar_aead_encrypt_detached(aead, in, in + len, secret, len, secret, len, secret, secret);
    in[0] ^= verdict != AGLAR_OK;
    REQUIRE(aglar_aead_decrypt(aead, opened[0], in, sealed_len, secret, len, secret, secret) ==
            verdict);
    REQUIRE(aglar_aead_decrypt_detached(aead, in, in, len, in + len, secret, len, secret, secret) ==
            verdict);
}

static void incremental_aead(const aglar_aead_algorithm *aead, size_t cut, int verdict)
{
    uint8_t *text = sealed[0];
    aglar_aead_ctx ctx;

    for (int decrypt = 0; decrypt < 2; decrypt++) {
        int (*const update)(aglar_aead_ctx *, uint8_t *, const uint8_t *, size_t) =
            decrypt ? aglar_aead_decrypt_update : aglar_aead_encrypt_update;
        const uint8_t *in = decrypt ? text : secret;

        aglar_aead_init(&ctx, aead, secret, secret);
        REQUIRE(aglar_aead_update_ad(&ctx, secret, cut) == AGLAR_OK);
        REQUIRE(aglar_aead_update_ad(&ctx, secret, LONGEST) == AGLAR_OK);
        REQUIRE(update(&ctx, text, in, cut) == AGLAR_OK);
        REQUIRE(update(&ctx, text + cut, in + cut, LONGEST - cut) == AGLAR_OK);
        if (!decrypt) {
            REQUIRE(aglar_aead_encrypt_final(&ctx, text + LONGEST) == AGLAR_OK);
            text[0] ^= verdict != AGLAR_OK;
        }
    }
    REQUIRE(aglar_aead_decrypt_final(&ctx, text + LONGEST) == verdict);
}

static void batch_aead(const aglar_aead_algorithm *aead, size_t least, bool equal_lengths)
{
    aglar_aead_message messages[BATCH];

    for (size_t i = 0; i < BATCH; i++) {
        const size_t len = equal_lengths ? LONGEST : lengths[i];
        messages[i] =
            (aglar_aead_message){sealed[i], secret, least + len, secret, len, secret, secret, 0};
    }
    aglar_aead_encrypt_batch(aead, messages, BATCH);
    for (size_t i = 0; i < BATCH; i++) {
        REQUIRE(is_secret(sealed[i] + messages[i].in_len));
        messages[i].in = sealed[i];
        messages[i].in_len += aglar_aead_tag_size(aead);
        messages[i].out = opened[i];
    }
    sealed[5][0] ^= 1;
    REQUIRE(aglar_aead_decrypt_batch(aead, messages, BATCH) == AGLAR_ERR_AUTH);
    REQUIRE(messages[4].status == AGLAR_OK);
}

static void truncated_tags(void)
{
    const aglar_aead_algorithm *aead = &aglar_ascon_aead128;
    uint8_t *tag = sealed[0] + LONGEST;

    aglar_aead_encrypt(aead, sealed[0], secret, LONGEST, NULL, 0, secret, secret);
    for (size_t len = AGLAR_ASCON_AEAD128_TAG_SIZE; len >= 4; len--) {
        REQUIRE(aglar_aead_decrypt_truncated(aead, opened[0], sealed[0], LONGEST, tag, len, NULL, 0,
                                             secret, secret) == AGLAR_OK);
        tag[len - 1] ^= 1;
        REQUIRE(aglar_aead_decrypt_truncated(aead, opened[0], sealed[0], LONGEST, tag, len, NULL, 0,
                                             secret, secret) == AGLAR_ERR_AUTH);
    }
}

static void run_aead(const aglar_aead_algorithm *aead)
{
    for (size_t i = 0; i < 2 * BATCH; i++) {
        one_shot_aead(aead, lengths[i / 2], i % 2 ? AGLAR_ERR_AUTH : AGLAR_OK);
        incremental_aead(aead, lengths[i / 2], i % 2 ? AGLAR_ERR_AUTH : AGLAR_OK);
    }
    batch_aead(aead, 0, true);
    batch_aead(aead, 0, false);
    batch_aead(aead, JOB_LEN, false);
}

static void run_hash(const aglar_hash_algorithm *hash)
{
    const bool is_xof = aglar_hash_is_xof(hash);
    const size_t out_len = is_xof ? 70 : aglar_hash_digest_size(hash);
    aglar_hash_message messages[BATCH];
    aglar_hash_piece pieces[BATCH];
    aglar_hash_ctx contexts[BATCH];

    for (size_t i = 0; i < BATCH; i++) {
        REQUIRE(aglar_hash(hash, opened[i], out_len, secret, lengths[i]) == AGLAR_OK);
        aglar_hash_init(&contexts[i], hash);
        REQUIRE(aglar_hash_update(&contexts[i], secret, lengths[i]) == AGLAR_OK);
        messages[i] = (aglar_hash_message){opened[i], out_len, secret, lengths[i]};
        pieces[i] = (aglar_hash_piece){&contexts[i], secret, LONGEST};
    }
    REQUIRE(aglar_hash_batch(hash, messages, BATCH) == AGLAR_OK);
    REQUIRE(is_secret(opened[BATCH - 1]));
    for (size_t i = 0; i < BATCH; i++) {
        messages[i].in_len += JOB_LEN / 2;
    }
    REQUIRE(aglar_hash_batch(hash, messages, BATCH) == AGLAR_OK);
    REQUIRE(aglar_hash_update_batch(hash, pieces, BATCH) == AGLAR_OK);
    for (size_t i = 0; i < BATCH; i++) {
        REQUIRE(!is_xof || aglar_hash_squeeze(&contexts[i], sealed[i], lengths[i]) == AGLAR_OK);
        REQUIRE(aglar_hash_final(&contexts[i], sealed[i], out_len) == AGLAR_OK);
        REQUIRE(is_secret(sealed[i]));
    }
}

static void customized_hash(void)
{
    aglar_hash_ctx ctx;

    REQUIRE(aglar_hash_init_customized(&ctx, &aglar_ascon_cxof128, secret, 21) == AGLAR_OK);
    REQUIRE(aglar_hash_final(&ctx, opened[0], 21) == AGLAR_OK);
    REQUIRE(is_secret(opened[0]));
}

static void start_mac(aglar_hash_ctx *ctx, const aglar_hash_algorithm *xof, size_t tag_len)
{
    REQUIRE(aglar_mac_init(ctx, xof, tag_len, secret, 33) == AGLAR_OK);
    REQUIRE(aglar_hash_update(ctx, secret, LONGEST) == AGLAR_OK);
}

static void run_mac(const aglar_hash_algorithm *xof, size_t tag_len)
{
    uint8_t *tag = sealed[0];
    aglar_hash_ctx ctx;

    start_mac(&ctx, xof, tag_len);
    REQUIRE(aglar_mac_final(&ctx, tag, tag_len) == AGLAR_OK);
    REQUIRE(is_secret(tag));
    start_mac(&ctx, xof, tag_len);
    REQUIRE(aglar_mac_final_verify(&ctx, tag, tag_len) == AGLAR_OK);
    tag[0] ^= 1;
    start_mac(&ctx, xof, tag_len);
    REQUIRE(aglar_mac_final_verify(&ctx, tag, tag_len) == AGLAR_ERR_AUTH);
    REQUIRE(aglar_derive_key(xof, opened[0], 32, secret, 9, secret, 32) == AGLAR_OK);
    REQUIRE(is_secret(opened[0]));
}

/* Every third key is another, of another length. */
static void run_mac_batch(const aglar_hash_algorithm *xof, size_t least)
{
    aglar_keyed_message messages[BATCH];
    aglar_mac_check checks[BATCH];

    for (size_t i = 0; i < BATCH; i++) {
        const uint8_t *key = secret + (i % 3 == 2);
        const size_t key_len = i % 3 == 2 ? 21 : 32;

        messages[i] =
            (aglar_keyed_message){sealed[i], 16, secret, least + lengths[i], key, key_len};
        checks[i] = (aglar_mac_check){sealed[i], 16, secret, least + lengths[i], key, key_len, 0};
    }
    REQUIRE(aglar_derive_key_batch(xof, messages, BATCH) == AGLAR_OK);
    REQUIRE(aglar_mac_batch(xof, messages, BATCH) == AGLAR_OK);
    REQUIRE(is_secret(sealed[4]));
    sealed[5][0] ^= 1;
    REQUIRE(aglar_mac_verify_batch(xof, checks, BATCH) == AGLAR_ERR_AUTH);
    REQUIRE(checks[4].status == AGLAR_OK);
}

static void compare_secrets(void)
{
    for (size_t i = 1; i < BATCH; i++) {
        memcpy(opened[0], secret, lengths[i]);
        REQUIRE(aglar_equal(opened[0], secret, lengths[i]));
        opened[0][lengths[i] / 2] ^= 1;
        REQUIRE(!aglar_equal(opened[0], secret, lengths[i]));
    }
}

static void key_text(int kind)
{
    aglar_key key = {.kind = kind};
    char text[AGLAR_KEY_TEXT_SIZE];

    memcpy(key.bytes, secret, sizeof key.bytes);
    const size_t len = aglar_key_format(text, &key);
    REQUIRE(is_secret(text + len - 1));
    REQUIRE(aglar_key_parse(&key, text, len) == AGLAR_OK);
    REQUIRE(is_secret(key.bytes));
}

static int open_header(aglar_stream *stream, unread_bytes header, const uint8_t *key,
                       size_t context_len)
{
    const aglar_stream_source source = source_of(&header);

    return aglar_stream_open_with_key(stream, &source, key, secret, context_len);
}

static int push_file(aglar_bytes header, aglar_bytes chunks, const uint8_t *key)
{
    static uint8_t buffer[AGLAR_BUFFER_SIZE(1 << CHUNK_LOG2, 16)];
    const aglar_reader_setup setup = {stream_ciphers, STREAM_CIPHER_COUNT, .context = secret,
                                      .context_len = 5};
    aglar_reader reader;
    aglar_bytes ready;

    aglar_reader_start_with_key(&reader, &setup, key, buffer, sizeof buffer);
    int status = aglar_reader_push(&reader, &header, &ready);
    while (status >= AGLAR_OK && chunks.len > 0) {
        status = aglar_reader_push(&reader, &chunks, &ready);
    }
    while ((status = aglar_reader_finish(&reader, &ready)) == AGLAR_READY) {
        REQUIRE(is_secret(ready.data));
    }
    return status;
}

static void run_stream(const aglar_stream_cipher *cipher)
{
    static const uint8_t salt[AGLAR_STREAM_SALT_SIZE];
    static uint8_t chunks[STREAM_ROOM], plain[STREAM_ROOM];
    const aglar_stream_secret slots[] = {
        {AGLAR_SLOT_RECIPIENT, 0, secret},
        {AGLAR_SLOT_KEY, 0, secret},
        {AGLAR_SLOT_PASSPHRASE, 1, secret},
    };
    const aglar_stream_params params = {cipher, CHUNK_LOG2, salt, secret, slots, 3, secret, 5};
    uint8_t header[AGLAR_STREAM_HEADER_BOUND(3)];
    size_t len = sizeof header;
    size_t plain_len;
    aglar_stream stream;

    REQUIRE(aglar_stream_create(&stream, header, &len, &params) == AGLAR_OK);
    REQUIRE(open_header(&stream, (unread_bytes){header, len}, secret + 1, 5) == AGLAR_ERR_LOCKED);
    REQUIRE(open_header(&stream, (unread_bytes){header, len}, secret, 4) == AGLAR_ERR_AUTH);
    REQUIRE(open_header(&stream, (unread_bytes){header, len}, secret, 5) == AGLAR_OK);
    REQUIRE(is_secret(stream.private_keys));

    const aglar_bytes whole_header = {header, len};
    REQUIRE(aglar_stream_encrypt(&stream, chunks, &len, secret, STREAM_LEN, 0, true) == AGLAR_OK);
    REQUIRE(push_file(whole_header, (aglar_bytes){chunks, len}, secret + 1) == AGLAR_ERR_LOCKED);
    REQUIRE(push_file(whole_header, (aglar_bytes){chunks, len}, secret) == AGLAR_OK);
    REQUIRE(aglar_stream_decrypt(&stream, plain, &plain_len, chunks, len, 0, true) == AGLAR_OK);
    chunks[len / 2] ^= 1;
    REQUIRE(aglar_stream_decrypt(&stream, plain, &plain_len, chunks, len, 0, true) ==
            AGLAR_ERR_AUTH);
}

static void run_primitives(void)
{
    uint32_t state[16];
    aglar_speedy speedy;

    memcpy(state, secret, sizeof state);
    for (unsigned steps = 0; steps <= 20; steps++) {
        aglar_sparkle256(state, steps);
        aglar_sparkle384(state, steps);
        aglar_sparkle512(state, steps);
        aglar_chacha(state, steps);
        aglar_ascon(state, steps % 17);
    }
    aglar_gimli(state);
    REQUIRE(is_secret(state));
    for (unsigned rounds = 5; rounds <= 7; rounds++) {
        REQUIRE(aglar_speedy_init(&speedy, secret, rounds) == AGLAR_OK);
        aglar_speedy_encrypt(&speedy, sealed[0], secret);
        aglar_speedy_decrypt(&speedy, opened[0], secret);
        REQUIRE(is_secret(sealed[0]) && is_secret(opened[0]));
    }
}

/* Hides the better back ends from the library, so that every call takes the best one left. */
static void run_every_backend(void)
{
    const unsigned all = aglar_cpu_detect();

    for (unsigned id = 0; id < AGLAR_ID_COUNT; id++) {
        if (!backends_hold(all, id)) {
            continue;
        }
        atomic_store(&aglar_cpu_backends, all & ((2U << id) - 1));
        for (size_t i = 0; aglar_aead_at(i) != NULL; i++) {
            run_aead(aglar_aead_at(i));
        }
        for (size_t i = 0; aglar_hash_at(i) != NULL; i++) {
            run_hash(aglar_hash_at(i));
        }
        for (size_t i = 0; i < STREAM_CIPHER_COUNT; i++) {
            run_stream(stream_ciphers[i]);
        }
        truncated_tags();
        customized_hash();
        run_mac(&aglar_xoesch256, AGLAR_MAC_MAX_TAG_SIZE);
        run_mac(&aglar_ascon_xof128, AGLAR_MAC_MIN_TAG_SIZE + 1);
        run_mac_batch(&aglar_xoesch256, 0);
        run_mac_batch(&aglar_ascon_xof128, 0);
        run_mac_batch(&aglar_gimli_hash, JOB_LEN / 2);
        run_primitives();
        printf("%s%s", id > 0 ? " " : "", aglar_aead_backend(&aglar_schwaemm256_128).batch);
    }
    putchar('\n');
}

static volatile uint8_t table[256];

static void leak_by_branch(uint32_t *state, unsigned steps)
{
    if (state[11] & 1) {
        table[0] = 1;
    }
    aglar_sparkle384_c(state, steps);
}

static void leak_by_address(uint32_t *state, unsigned steps)
{
    table[(uint8_t)state[11]] = 1;
    aglar_sparkle384_c(state, steps);
}

static void run_planted_leak(aglar_permute_fn *permute)
{
    const aglar_permutation leaky = {AGLAR_PERMUTATION_VERSION, AGLAR_PERMUTATION_SPARKLE384,
                                     permute};
    aglar_aead_algorithm aead;

    REQUIRE(aglar_aead_with_permutation(&aead, &aglar_schwaemm256_128, &leaky) == AGLAR_OK);
    one_shot_aead(&aead, 0, AGLAR_OK);
}

int main(int argc, char **argv)
{
    for (size_t i = 0; i < sizeof secret; i++) {
        secret[i] = (uint8_t)(i * i);
    }
    VALGRIND_MAKE_MEM_UNDEFINED(secret, sizeof secret);
    REQUIRE(is_secret(secret));
    if (argc == 1) {
        run_every_backend();
        compare_secrets();
        key_text(AGLAR_KEY_SYMMETRIC);
        key_text(AGLAR_KEY_BARE);
    } else {
        run_planted_leak(strcmp(argv[1], "branch") == 0 ? leak_by_branch : leak_by_address);
    }
    return EXIT_SUCCESS;
}
