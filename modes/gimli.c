/* Gimli-Cipher and Gimli-Hash: a duplex whose last block is always short, perhaps empty. */
#include "perm/gimli/gimli.h"
#include "modes/whole.h"

enum { GIMLI_RATE = 16, GIMLI_LAST_BYTE = 47 };

static void gimli_cipher_start(aglar_sponge *sponge, const uint8_t *nonce, const uint8_t *key)
{
    sponge_start(&aglar_gimli_cipher_mode, sponge, nonce, key);
}

static AGLAR_NOINLINE void gimli_cipher_feed(aglar_sponge *sponge, uint8_t *out, const uint8_t *in,
                                             size_t len, aglar_op op)
{
    sponge_feed(&aglar_gimli_cipher_mode, sponge, out, in, len, op);
}

static AGLAR_NOINLINE void gimli_hash_feed(aglar_sponge *sponge, uint8_t *out, const uint8_t *in,
                                           size_t len, aglar_op op)
{
    (void)op;
    sponge_feed(&aglar_gimli_hash_mode, sponge, out, in, len, AGLAR_ABSORB);
}

static bool gimli_pad(aglar_sponge *sponge, aglar_op op)
{
    (void)op;
    *word_byte(sponge->state, sponge->used) ^= 0x01;
    *word_byte(sponge->state, GIMLI_LAST_BYTE) ^= 0x01;
    sponge->used = 0;
    return true;
}

static bool gimli_pad_2017(aglar_sponge *sponge, aglar_op op)
{
    (void)op;
    *word_byte(sponge->state, sponge->used) ^= 0x1F;
    *word_byte(sponge->state, GIMLI_RATE - 1) ^= 0x80;
    sponge->used = 0;
    return true;
}

static void gimli_cipher_tag(const aglar_sponge *sponge, uint8_t *tag, const uint8_t *key)
{
    (void)key;
    sponge_copy_rate(sponge, tag);
}

WHOLE_AEAD(gimli_cipher)
WHOLE_HASH(gimli_hash)
WHOLE_HASH(gimli_hash_2017)

#define GIMLI_SHAPE                                                                  \
    .family = AGLAR_ON_GIMLI, .slim_steps = GIMLI_ROUNDS, .big_steps = GIMLI_ROUNDS, \
    .rate = GIMLI_RATE

const aglar_mode aglar_gimli_cipher_mode = {GIMLI_SHAPE,
                                            .backends = aglar_gimli_cipher_backends,
                                            .start = gimli_cipher_start,
                                            .feed = gimli_cipher_feed,
                                            .pad = gimli_pad,
                                            .tag = gimli_cipher_tag,
                                            .key_size = 32,
                                            .output_size = 16,
                                            WHOLE_AEAD_ENTRIES(gimli_cipher)};

const aglar_mode aglar_gimli_hash_mode = {GIMLI_SHAPE,
                                          .backends = aglar_gimli_hash_backends,
                                          .feed = gimli_hash_feed,
                                          .pad = gimli_pad,
                                          .output_size = 32,
                                          WHOLE_HASH_ENTRIES(gimli_hash)};

const aglar_mode aglar_gimli_hash_2017_mode = {GIMLI_SHAPE,
                                               .backends = aglar_gimli_hash_backends,
                                               .feed = gimli_hash_feed,
                                               .pad = gimli_pad_2017,
                                               .output_size = 32,
                                               .is_xof = true,
                                               WHOLE_HASH_ENTRIES(gimli_hash_2017)};
