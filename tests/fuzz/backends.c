/*
 * Differential: one-shot, incremental and batch calls on any back end must equal the plain loop
 * over the portable permutation. The input's first bytes choose the algorithm, the back end and
 * each message's lengths; the whole input, repeated, is the data.
 */
#include <stdlib.h>
#include <string.h>

#include "tests/library/variants.h"

enum { MOST_MESSAGES = 20, DATA_SIZE = 2048 };

typedef struct message {
    size_t len, other_len; /* the other is of associated data, or of an XOF's output */
    size_t cut, damage;
    uint8_t *in, *other, *key, *nonce, *expected, *out;
} message;

static uint8_t data[DATA_SIZE];
static size_t choices_made;

static void require(bool holds)
{
    if (!holds) {
        abort();
    }
}

static size_t choose(void)
{
    return data[choices_made++];
}

/* Of exactly this size, so that AddressSanitizer sees any overrun; NULL if empty. */
static uint8_t *buffer(size_t len, size_t from)
{
    uint8_t *bytes = len > 0 ? malloc(len) : NULL;

    require(len == 0 || bytes != NULL);
    return len > 0 ? memcpy(bytes, data + from, len) : NULL;
}

static bool same(const uint8_t *a, const uint8_t *b, size_t len)
{
    return len == 0 || memcmp(a, b, len) == 0;
}

/* Compares, then spoils the output, so that the next call must write it again. */
static void expect(const message *m, const uint8_t *expected, size_t len)
{
    require(same(m->out, expected, len));
    for (size_t i = 0; i < len; i += 8) {
        m->out[i] ^= 1;
    }
}

static uint8_t *after(uint8_t *bytes, size_t len)
{
    return len > 0 ? bytes + len : bytes;
}

static void check_one_aead(const aead_variant *v, message *m)
{
    const size_t sealed_len = m->len + v->tag_size;
    const size_t ad_cut = m->cut % (m->other_len + 1);
    aglar_aead_ctx ctx;

    m->key = buffer(v->key_size, m->len);
    m->nonce = buffer(v->rate, m->other_len + 1);
    m->expected = buffer(sealed_len, 0);
    m->out = buffer(sealed_len, 0);
    aglar_aead_encrypt(&v->reference, m->expected, m->in, m->len, m->other, m->other_len, m->nonce,
                       m->key);
    aglar_aead_encrypt(&v->aead, m->out, m->in, m->len, m->other, m->other_len, m->nonce, m->key);
    expect(m, m->expected, sealed_len);

    aglar_aead_init(&ctx, &v->aead, m->nonce, m->key);
    require(
        !aglar_aead_update_ad(&ctx, m->other, ad_cut) &&
        !aglar_aead_update_ad(&ctx, after(m->other, ad_cut), m->other_len - ad_cut) &&
        !aglar_aead_decrypt_update(&ctx, m->out, m->expected, m->cut) &&
        !aglar_aead_decrypt_update(&ctx, m->out + m->cut, m->expected + m->cut, m->len - m->cut) &&
        !aglar_aead_decrypt_final(&ctx, m->expected + m->len));
    expect(m, m->in, m->len);
}

static void check_aead(const aead_variant *v, message *messages, size_t count)
{
    static const uint8_t zeros[DATA_SIZE];
    aglar_aead_message batch[MOST_MESSAGES];
    int verdict = AGLAR_OK;

    for (size_t i = 0; i < count; i++) {
        message *m = &messages[i];
        check_one_aead(v, m);
        batch[i] = (aglar_aead_message){m->out,       m->in,    m->len, m->other,
                                        m->other_len, m->nonce, m->key, 1};
    }
    aglar_aead_encrypt_batch(&v->aead, batch, count);
    for (size_t i = 0; i < count; i++) {
        const message *m = &messages[i];
        batch[i].in = m->out;
        batch[i].in_len += v->tag_size;
        require(same(m->out, m->expected, batch[i].in_len));
        m->out[m->damage % batch[i].in_len] ^= m->damage % 2;
        verdict = m->damage % 2 ? AGLAR_ERR_AUTH : verdict;
    }
    require(aglar_aead_decrypt_batch(&v->aead, batch, count) == verdict);
    for (size_t i = 0; i < count; i++) {
        const message *m = &messages[i];
        require(batch[i].status == (m->damage % 2 ? AGLAR_ERR_AUTH : AGLAR_OK));
        expect(m, m->damage % 2 ? zeros : m->in, m->len);
    }
}

static void check_hash(const hash_variant *v, message *messages, size_t count)
{
    aglar_hash_message batch[MOST_MESSAGES];
    aglar_hash_piece pieces[MOST_MESSAGES];
    aglar_hash_ctx contexts[MOST_MESSAGES];

    for (size_t i = 0; i < count; i++) {
        message *m = &messages[i];
        m->other_len = v->is_xof ? m->other_len : v->digest_size;
        m->expected = buffer(m->other_len, 0);
        m->out = buffer(m->other_len, 0);
        aglar_hash_init(&contexts[i], &v->hash);
        require(!aglar_hash(&v->reference, m->expected, m->other_len, m->in, m->len) &&
                !aglar_hash(&v->hash, m->out, m->other_len, m->in, m->len) &&
                !aglar_hash_update(&contexts[i], m->in, m->cut));
        expect(m, m->expected, m->other_len);
        batch[i] = (aglar_hash_message){m->out, m->other_len, m->in, m->len};
        pieces[i] = (aglar_hash_piece){&contexts[i], after(m->in, m->cut), m->len - m->cut};
    }
    require(!aglar_hash_batch(&v->hash, batch, count) &&
            !aglar_hash_update_batch(&v->hash, pieces, count));
    for (size_t i = 0; i < count; i++) {
        const message *m = &messages[i];
        const size_t first = v->is_xof ? m->damage % (m->other_len + 1) : 0;

        expect(m, m->expected, m->other_len);
        require((!v->is_xof || !aglar_hash_squeeze(&contexts[i], m->out, first)) &&
                !aglar_hash_final(&contexts[i], after(m->out, first), m->other_len - first));
        expect(m, m->expected, m->other_len);
    }
}

static message choose_message(void)
{
    message m = {.len = choose()};

    m.len += choose() == 1 ? 512 : 0;
    m.other_len = choose();
    m.cut = choose() % (m.len + 1);
    m.damage = choose();
    m.in = buffer(m.len, m.damage);
    m.other = buffer(m.other_len, m.cut);
    return m;
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size)
{
    message messages[MOST_MESSAGES];
    aead_variant aead;
    hash_variant hash;

    for (size_t at = 0; at < sizeof data; at++) {
        data[at] = size > 0 ? input[at % size] : 0;
    }
    choices_made = 0;
    const size_t variant = choose() % 64;
    const size_t count = choose() % (MOST_MESSAGES + 1);

    for (size_t i = 0; i < count; i++) {
        messages[i] = choose_message();
    }
    if (variant % 2 == 0 && aead_variant_at(&aead, variant / 2)) {
        check_aead(&aead, messages, count);
    } else if (hash_variant_at(&hash, variant / 2)) {
        check_hash(&hash, messages, count);
    }
    for (const message *m = messages; m < messages + count; m++) {
        uint8_t *const buffers[] = {m->in, m->other, m->key, m->nonce, m->expected, m->out};
        for (size_t i = 0; i < sizeof buffers / sizeof buffers[0]; i++) {
            free(buffers[i]);
        }
    }
    return 0;
}
