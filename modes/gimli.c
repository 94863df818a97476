/* Gimli-Cipher and Gimli-Hash: a duplex whose last block is always short, perhaps empty. */
#include "perm/gimli/gimli.h"
#include "modes/whole.h"

enum { GIMLI_RATE = 16, GIMLI_LAST_BYTE = 47 };

AGLAR_DECLARE_MODE(aglar_gimli_cipher_mode);
AGLAR_DECLARE_MODE(aglar_gimli_hash_mode);
AGLAR_DECLARE_MODE(aglar_gimli_hash_2017_mode);

static void gimli_cipher_start(aglar_sponge *sponge, const uint8_t *nonce, const uint8_t *key)
{
    sponge_start(AGLAR_PARTS(aglar_gimli_cipher_mode), sponge, nonce, key);
}

static unsigned gimli_pad(aglar_sponge *sponge, aglar_op op)
{
    (void)op;
    *word_byte(sponge->state, sponge->used) ^= 0x01;
    *word_byte(sponge->state, GIMLI_LAST_BYTE) ^= 0x01;
    sponge->used = 0;
    return GIMLI_ROUNDS;
}

static unsigned gimli_pad_2017(aglar_sponge *sponge, aglar_op op)
{
    (void)op;
    *word_byte(sponge->state, sponge->used) ^= 0x1F;
    *word_byte(sponge->state, GIMLI_RATE - 1) ^= 0x80;
    sponge->used = 0;
    return GIMLI_ROUNDS;
}

static void gimli_cipher_tag(const aglar_sponge *sponge, uint8_t *tag, const uint8_t *key)
{
    (void)key;
    sponge_copy_rate(GIMLI_RATE, sponge, tag);
}

SPONGE_FEED(aglar_gimli_cipher_mode, gimli_cipher_feed)
WHOLE_AEAD(aglar_gimli_cipher_mode, AGLAR_GIMLI_CIPHER_SOLE_WHOLE, gimli_cipher_crypt,
           gimli_cipher_seal, gimli_cipher_open)

SPONGE_FEED(aglar_gimli_hash_mode, gimli_hash_feed)
WHOLE_HASH(aglar_gimli_hash_mode, AGLAR_GIMLI_HASH_SOLE_WHOLE, gimli_hash_digest)
WHOLE_HASH(aglar_gimli_hash_2017_mode, AGLAR_GIMLI_HASH_SOLE_WHOLE, gimli_hash_2017_digest)

#define GIMLI_SIZES                                                                        \
    .permutation = AGLAR_PERMUTATION_GIMLI, .state_words = 12, .slim_steps = GIMLI_ROUNDS, \
    .big_steps = GIMLI_ROUNDS, .rate = GIMLI_RATE

#define GIMLI_HASH_SIZES GIMLI_SIZES, .output_size = AGLAR_GIMLI_HASH_DIGEST_SIZE
#define GIMLI_HASH_PARTS .backends = aglar_gimli_hash_backends, .feed = gimli_hash_feed

AGLAR_MODE(aglar_gimli_cipher_mode,
           (GIMLI_SIZES, .key_size = AGLAR_GIMLI_CIPHER_KEY_SIZE,
            .output_size = AGLAR_GIMLI_CIPHER_TAG_SIZE, .pads_empty_ad = true),
           (.seal = gimli_cipher_seal, .open = gimli_cipher_open),
           .backends = aglar_gimli_cipher_backends, .start = gimli_cipher_start,
           .feed = gimli_cipher_feed, .pad = gimli_pad, .tag = gimli_cipher_tag);
AGLAR_MODE(aglar_gimli_hash_mode, (GIMLI_HASH_SIZES), (.digest = gimli_hash_digest),
           GIMLI_HASH_PARTS, .pad = gimli_pad);
AGLAR_MODE(aglar_gimli_hash_2017_mode, (GIMLI_HASH_SIZES, .is_xof = true),
           (.digest = gimli_hash_2017_digest), GIMLI_HASH_PARTS, .pad = gimli_pad_2017);
