/* What all modes share: cutting input into blocks, and squeezing output. */
#ifndef AGLAR_MODES_SPONGE_H
#define AGLAR_MODES_SPONGE_H

#include "modes/mode.h"
#include "perm/words.h"

/* A buffered mode treats a full last block specially, so it must hold a full block back
 * until more input shows that it is not the last. */
AGLAR_INLINE bool sponge_is_buffered(const aglar_mode *mode)
{
    return mode->mix != NULL;
}

/* How many whole blocks at the start of len bytes are surely not the last. */
AGLAR_INLINE size_t sponge_inner_blocks(const aglar_mode *mode, size_t len)
{
    return len == 0 ? 0 : (len - sponge_is_buffered(mode)) / mode->rate;
}

/* Ends a full block that is not the last. */
AGLAR_INLINE void sponge_next_block(const aglar_mode *mode, aglar_sponge *sponge)
{
    if (sponge_is_buffered(mode)) {
        mode->mix(sponge);
    }
    sponge->used = 0;
    sponge->permute(sponge->state, mode->slim_steps);
}

/* Adds len bytes, which must fit, to the current block: the output is the input XOR the
 * state, and the plaintext is XORed into `target`. */
AGLAR_INLINE void sponge_take(aglar_sponge *sponge, uint32_t *target, uint8_t *out,
                              const uint8_t *in, size_t len, aglar_op op)
{
    size_t at = sponge->used;
    const size_t end = at + len;

    sponge->used = end;
    if (AGLAR_NATIVE_WORDS && at % 4 == 0) {
        for (; at + 4 <= end; at += 4, in += 4) {
            uint32_t plain = load32(in);
            if (op != AGLAR_ABSORB) {
                const uint32_t masked = plain ^ sponge->state[at / 4];
                plain = op == AGLAR_DECRYPT ? masked : plain;
                store32(out, masked);
                out += 4;
            }
            target[at / 4] ^= plain;
        }
    }
    for (; at < end; at++, in++) {
        uint8_t plain = *in;
        if (op != AGLAR_ABSORB) {
            const uint8_t masked = plain ^ *word_byte(sponge->state, at);
            plain = op == AGLAR_DECRYPT ? masked : plain;
            *out++ = masked;
        }
        *word_byte(target, at) ^= plain;
    }
}

/* Every mode's `feed`. Without a bulk loop, this is the plain loop that defines one. */
AGLAR_INLINE void sponge_feed(const aglar_mode *mode, aglar_sponge *sponge, uint8_t *out,
                              const uint8_t *in, size_t len, aglar_op op)
{
    const bool buffered = sponge_is_buffered(mode);

    while (len > 0) {
        size_t taken = mode->rate - sponge->used;
        aglar_bulk_fn *bulk = sponge->backend->bulk[op];

        if (sponge->used == 0 && len >= taken + buffered && bulk != NULL) {
            const size_t blocks = sponge_inner_blocks(mode, len);
            taken = blocks * mode->rate;
            bulk(sponge->state, out, in, blocks);
        } else {
            const bool ends_block = len >= taken + buffered;
            taken = len < taken ? len : taken;
            sponge_take(sponge, buffered ? sponge->block : sponge->state, out, in, taken, op);
            if (ends_block) {
                sponge_next_block(mode, sponge);
            }
        }
        len -= taken;
        in += taken;
        if (op != AGLAR_ABSORB) {
            out += taken;
        }
    }
}

/* Pads what was fed with `op`, and runs the big steps. */
AGLAR_INLINE void sponge_close(const aglar_mode *mode, aglar_sponge *sponge, aglar_op op)
{
    if (mode->pad(sponge, op)) {
        sponge->permute(sponge->state, mode->big_steps);
    }
}

/* A closed hash's next len bytes of output. */
AGLAR_INLINE void sponge_squeeze(const aglar_mode *mode, aglar_sponge *sponge, uint8_t *out,
                                 size_t len)
{
    size_t used = sponge->used;

    while (len > 0) {
        if (used == AGLAR_HASH_RATE) {
            sponge->permute(sponge->state, mode->slim_steps);
            used = 0;
        }
        if (used == 0 && len >= AGLAR_HASH_RATE) {
            AGLAR_UNROLL
            for (size_t i = 0; i < AGLAR_HASH_RATE / 4; i++) {
                store32(out + (4 * i), sponge->state[i]);
            }
            used = AGLAR_HASH_RATE;
            out += AGLAR_HASH_RATE;
            len -= AGLAR_HASH_RATE;
        } else {
            *out++ = *word_byte(sponge->state, used++);
            len--;
        }
    }
    sponge->used = used;
}

/* The state of an AEAD before its first permutation: the nonce, then the key. */
AGLAR_INLINE void sponge_start(const aglar_mode *mode, aglar_sponge *sponge, const uint8_t *nonce,
                               const uint8_t *key)
{
    const size_t nonce_words = mode->rate / 4;
    const size_t key_words = mode->key_size / 4;

    AGLAR_UNROLL
    for (size_t i = 0; i < nonce_words; i++) {
        sponge->state[i] = load32(nonce + (4 * i));
    }
    AGLAR_UNROLL
    for (size_t i = 0; i < key_words; i++) {
        sponge->state[nonce_words + i] = load32(key + (4 * i));
    }
    if (sponge_is_buffered(mode)) {
        wipe_words(sponge->block, nonce_words);
    }
    sponge->used = 0;
}

/* Wipes the data. This is also the state in which a hash starts. */
AGLAR_INLINE void sponge_clear(aglar_sponge *sponge)
{
    wipe_words(sponge->state, AGLAR_STATE_WORDS);
    wipe_words(sponge->block, AGLAR_BLOCK_WORDS);
    sponge->used = 0;
}

#endif
