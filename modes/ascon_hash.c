/* Ascon-Hash256, Ascon-XOF128 and Ascon-CXOF128 (NIST SP 800-232): one sponge with three starts. */
#include "modes/ascon.h"
#include "modes/whole.h"
#include "perm/ascon/ascon.h"
#include "perm/flash.h"

AGLAR_DECLARE_MODE(aglar_ascon_hash256_mode);
AGLAR_DECLARE_MODE(aglar_ascon_xof128_mode);
AGLAR_DECLARE_MODE(aglar_ascon_cxof128_mode);

/* Each IV, permuted. CXOF128's has also taken in an empty customization string. */
static const uint32_t ascon_hash256_state[ASCON_STATE_WORDS] AGLAR_IN_FLASH = {
    0xE934D681, 0x9B1E5494, 0x333751D2, 0x4BC3A01E, 0x6B34B81A,
    0xAE65396C, 0xD56A4DB3, 0x3C7FD4A4, 0x06C5976D, 0x1A5C4649};
static const uint32_t ascon_xof128_state[ASCON_STATE_WORDS] AGLAR_IN_FLASH = {
    0x8D9447EB, 0xDA82CE76, 0x5F1EF969, 0xCC7CE6C7, 0x80085631,
    0xE7508FD7, 0x416B58CC, 0x0EE0EA53, 0xDB6F0BDE, 0xE0547524};
static const uint32_t ascon_cxof128_state[ASCON_STATE_WORDS] AGLAR_IN_FLASH = {
    0x94E3C9E8, 0x500CCCC8, 0x8F71248D, 0x5BED06F2, 0x30AFD512,
    0x3B03A0F9, 0xAA5C698B, 0x112EF093, 0x40A347F0, 0x00C83563};

AGLAR_INLINE void ascon_start_from(aglar_sponge *sponge, const uint32_t *state)
{
    AGLAR_UNROLL
    for (size_t i = 0; i < ASCON_STATE_WORDS; i++) {
        sponge->state[i] = AGLAR_FLASH_WORD(state[i]);
    }
    sponge->used = 0;
    keep_stores(sponge->state); /* whole_digest counts on this to wipe */
}

static unsigned ascon_hash_pad(aglar_sponge *sponge, aglar_op op)
{
    (void)op;
    *word_byte(sponge->state, sponge->used) ^= 0x01;
    sponge->used = 0;
    return ASCON_BIG;
}

#if defined(AGLAR_SMALL) && defined(AGLAR_ASCON_SOLE_WHOLE_HASH)
/* No one-shot call comes to these two, and this way they take the least flash. */
static void ascon_hash_feed(aglar_sponge *sponge, uint8_t *out, const uint8_t *in, size_t len,
                            aglar_op op)
{
    while (len > 0) {
        aglar_bulk_fn *bulk = sponge->backend->bulk[AGLAR_ABSORB];

        if (sponge->used == 0 && len >= ASCON_HASH_RATE && bulk != NULL) {
            run_bulk(bulk, sponge->state, out, in, len / ASCON_HASH_RATE, op);
            in += len - (len % ASCON_HASH_RATE);
            len %= ASCON_HASH_RATE;
        } else {
            len--;
            *word_byte(sponge->state, sponge->used++) ^= *in++;
            if (sponge->used == ASCON_HASH_RATE) {
                sponge_next_block(AGLAR_PARTS(aglar_ascon_hash256_mode), sponge);
            }
        }
    }
}

static void ascon_hash_squeeze(aglar_sponge *sponge, uint8_t *out, size_t len)
{
    for (size_t i = 0; i != len; i++) {
        if (sponge->used == ASCON_HASH_RATE) {
            sponge_next_block(AGLAR_PARTS(aglar_ascon_hash256_mode), sponge);
        }
        out[i] = *word_byte(sponge->state, sponge->used++);
    }
}
#else
SPONGE_FEED(aglar_ascon_hash256_mode, ascon_hash_feed)

static void ascon_hash_squeeze(aglar_sponge *sponge, uint8_t *out, size_t len)
{
#ifndef AGLAR_SMALL
    aglar_bulk_fn *bulk = sponge->backend->bulk[AGLAR_SQUEEZE];
    const size_t ready = ASCON_HASH_RATE - sponge->used;

    if (bulk != NULL && len >= ready + ASCON_HASH_RATE) {
        const size_t blocks = (len - ready) / ASCON_HASH_RATE;

        for (size_t i = 0; i < ready; i++) {
            out[i] = *word_byte(sponge->state, sponge->used++);
        }
        run_bulk(bulk, sponge->state, out + ready, NULL, blocks, AGLAR_SQUEEZE);
        out += ready + (blocks * ASCON_HASH_RATE);
        len -= ready + (blocks * ASCON_HASH_RATE);
    }
#endif
    sponge_squeeze(AGLAR_PARTS(aglar_ascon_hash256_mode), sponge, out, len);
}
#endif

#ifdef AGLAR_ASCON_SOLE_WHOLE_HASH
AGLAR_INTERNAL aglar_whole_hash_fn AGLAR_ASCON_SOLE_WHOLE_HASH;
#endif

AGLAR_INLINE int ascon_digest(const aglar_parts *mode, const uint32_t *state,
                              const struct aglar_handle *handle, uint8_t *out, size_t out_len,
                              const uint8_t *in, size_t in_len)
{
#ifdef AGLAR_ASCON_SOLE_WHOLE_HASH
    (void)mode;
    (void)handle;
    AGLAR_ASCON_SOLE_WHOLE_HASH(state, out, out_len, in, in_len);
    return AGLAR_OK;
#else
    const aglar_backend *backend = mode_backend(mode, handle);

#if AGLAR_SPECIALISE
    if (backend->whole_hash != NULL) {
        backend->whole_hash(state, out, out_len, in, in_len);
        return AGLAR_OK;
    }
#endif
    (void)state;
    return whole_digest(mode, backend, out, out_len, in, in_len);
#endif
}

/* Defines a mode and the two functions named. */
#define ASCON_HASH_MODE(mode, state, xof, start_fn, digest_fn)                            \
    static void start_fn(aglar_sponge *sponge, const uint8_t *nonce, const uint8_t *key)  \
    {                                                                                     \
        (void)nonce;                                                                      \
        (void)key;                                                                        \
        ascon_start_from(sponge, state);                                                  \
    }                                                                                     \
    static int digest_fn(const struct aglar_handle *handle, uint8_t *out, size_t out_len, \
                         const uint8_t *in, size_t in_len)                                \
    {                                                                                     \
        return ascon_digest(AGLAR_PARTS(mode), state, handle, out, out_len, in, in_len);  \
    }                                                                                     \
    AGLAR_MODE(mode,                                                                      \
               (.permutation = AGLAR_PERMUTATION_ASCON, .state_words = ASCON_STATE_WORDS, \
                .slim_steps = ASCON_BIG, .big_steps = ASCON_BIG, .rate = ASCON_HASH_RATE, \
                .output_size = AGLAR_ASCON_HASH256_DIGEST_SIZE, .is_xof = (xof)),         \
               (.digest = (digest_fn)), .backends = aglar_ascon_hash_backends,            \
               .start = (start_fn), .feed = ascon_hash_feed, .pad = ascon_hash_pad,       \
               .squeeze = ascon_hash_squeeze)

ASCON_HASH_MODE(aglar_ascon_hash256_mode, ascon_hash256_state, false, ascon_hash256_start,
                ascon_hash256_digest);
ASCON_HASH_MODE(aglar_ascon_xof128_mode, ascon_xof128_state, true, ascon_xof128_start,
                ascon_xof128_digest);
ASCON_HASH_MODE(aglar_ascon_cxof128_mode, ascon_cxof128_state, true, ascon_cxof128_start,
                ascon_cxof128_digest);

void aglar_ascon_customize(aglar_sponge *sponge, const uint8_t *custom, size_t len)
{
    sponge_clear(sponge);
    sponge->state[0] = ASCON_CXOF_IV_LOW;
    /* Its one byte that is not zero. As a word, it crashes gcc 12.2 on RISC-V with Zbs. */
    *word_byte(sponge->state, 5) = ASCON_CXOF_IV_HIGH >> 8;
    sponge_run(sponge, ASCON_BIG);
    sponge->state[0] ^= 8 * (uint32_t)len;
    sponge_run(sponge, ASCON_BIG);
    ascon_hash_feed(sponge, NULL, custom, len, AGLAR_ABSORB);
    sponge_close(AGLAR_PARTS(aglar_ascon_cxof128_mode), sponge, AGLAR_ABSORB);
}
