/* What all modes share: cutting input into blocks, and squeezing output. */
#ifndef AGLAR_MODES_SPONGE_H
#define AGLAR_MODES_SPONGE_H

#include "modes/mode.h"
#include "perm/words.h"

/* A buffered mode treats a full last block specially, so it must hold a full block back
 * until more input shows that it is not the last. */
AGLAR_INLINE bool sponge_is_buffered(const aglar_parts *mode)
{
    return mode->mix != NULL;
}

/* How many whole blocks at the start of len bytes are surely not the last. */
AGLAR_INLINE size_t sponge_inner_blocks(const aglar_parts *mode, size_t len)
{
    return len == 0 ? 0 : (len - sponge_is_buffered(mode)) / mode->rate;
}

/* Ends a full block that is not the last. */
AGLAR_INLINE void sponge_next_block(const aglar_parts *mode, aglar_sponge *sponge)
{
    if (sponge_is_buffered(mode)) {
        mode->mix(sponge);
    }
    sponge->used = 0;
    sponge->permute(sponge->state, mode->slim_steps);
}

/* Takes the word at in[from] as the block's word `index`. The output is the input XOR the state. */
AGLAR_INLINE void sponge_take_word(const aglar_parts *mode, aglar_sponge *sponge, size_t index,
                                   uint8_t *out, const uint8_t *in, size_t from, aglar_op op)
{
    const uint32_t given = load32(in + from);
    const uint32_t masked = given ^ sponge->state[index];

    if (op != AGLAR_ABSORB) {
        store32(out + from, masked);
    }
    if (sponge_is_buffered(mode)) {
        sponge->block[index] = op == AGLAR_DECRYPT ? masked : given;
    } else {
        sponge->state[index] = op == AGLAR_DECRYPT ? given : masked;
    }
}

#ifdef AGLAR_HAVE_QUADS
AGLAR_INLINE void sponge_take_quad(const aglar_parts *mode, aglar_sponge *sponge, size_t index,
                                   uint8_t *out, const uint8_t *in, size_t from, aglar_op op)
{
    const aglar_quad given = *(const aglar_quad *)(in + from);
    const aglar_quad masked = given ^ ((aglar_quad *)sponge->state)[index];

    if (op != AGLAR_ABSORB) {
        *(aglar_quad *)(out + from) = masked;
    }
    if (sponge_is_buffered(mode)) {
        ((aglar_quad *)sponge->block)[index] = op == AGLAR_DECRYPT ? masked : given;
    } else {
        ((aglar_quad *)sponge->state)[index] = op == AGLAR_DECRYPT ? given : masked;
    }
}
#endif

AGLAR_INLINE void sponge_take_byte(const aglar_parts *mode, aglar_sponge *sponge, size_t at,
                                   uint8_t *out, const uint8_t *in, size_t from, aglar_op op)
{
    const uint8_t given = in[from];
    const uint8_t masked = given ^ *word_byte(sponge->state, at);

    if (op != AGLAR_ABSORB) {
        out[from] = masked;
    }
    if (sponge_is_buffered(mode)) {
        *word_byte(sponge->block, at) = op == AGLAR_DECRYPT ? masked : given;
    } else {
        *word_byte(sponge->state, at) = op == AGLAR_DECRYPT ? given : masked;
    }
}

/* How much of the current block `feed` finds there. */
AGLAR_INLINE size_t sponge_fed(const aglar_sponge *sponge)
{
    return AGLAR_PARTS_APART ? 0 : sponge->used;
}

/* Adds len bytes, which must fit, to the current block. */
AGLAR_INLINE void sponge_take(const aglar_parts *mode, aglar_sponge *sponge, uint8_t *out,
                              const uint8_t *in, size_t len, aglar_op op)
{
    const size_t start = sponge_fed(sponge);
    size_t done = 0;

    sponge->used = start + len;
#ifdef AGLAR_HAVE_QUADS
    for (; start % 16 == 0 && done + 16 <= len; done += 16) {
        sponge_take_quad(mode, sponge, (start + done) / 16, out, in, done, op);
    }
#endif
    if (AGLAR_NATIVE_WORDS && start % 4 == 0) {
        for (size_t index = (start + done) / 4; done != len - (len % 4); done += 4) {
            sponge_take_word(mode, sponge, index++, out, in, done, op);
        }
    }
    for (; done < len; done++) {
        sponge_take_byte(mode, sponge, start + done, out, in, done, op);
    }
}

/* Every mode's `feed`. Without a bulk loop, this is the plain loop that defines one. */
AGLAR_INLINE void sponge_feed(const aglar_parts *mode, aglar_sponge *sponge, uint8_t *out,
                              const uint8_t *in, size_t len, aglar_op op)
{
    const bool buffered = sponge_is_buffered(mode);

    while (len > 0) {
        size_t taken = mode->rate - sponge_fed(sponge);
        aglar_bulk_fn *bulk = sponge->backend->bulk[op];

        if (sponge_fed(sponge) == 0 && len >= taken + buffered && bulk != NULL) {
            const size_t blocks = sponge_inner_blocks(mode, len);
            taken = blocks * mode->rate;
            run_bulk(bulk, sponge->state, out, in, blocks, op);
        } else {
            const bool ends_block = len >= taken + buffered;
            taken = len < taken ? len : taken;
            sponge_take(mode, sponge, out, in, taken, op);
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

#if AGLAR_PARTS_APART
/* `feed`, for input at any place in a block. Only incremental calls need this. */
AGLAR_INLINE void sponge_resume(const aglar_parts *mode, aglar_sponge *sponge, uint8_t *out,
                                const uint8_t *in, size_t len, aglar_op op)
{
    size_t done = 0;

    while (sponge->used != 0) {
        if (sponge->used == mode->rate && (done < len || !sponge_is_buffered(mode))) {
            sponge_next_block(mode, sponge);
        } else if (done < len) {
            sponge_take_byte(mode, sponge, sponge->used++, out, in, done++, op);
        } else {
            return;
        }
    }
    if (done < len) {
        mode->feed(sponge, op == AGLAR_ABSORB ? out : out + done, in + done, len - done, op);
    }
}
#else
AGLAR_INLINE void sponge_resume(const aglar_parts *mode, aglar_sponge *sponge, uint8_t *out,
                                const uint8_t *in, size_t len, aglar_op op)
{
    mode->feed(sponge, out, in, len, op);
}
#endif

AGLAR_INLINE void sponge_run(aglar_sponge *sponge, unsigned steps)
{
    if (steps != 0) {
        sponge->permute(sponge->state, steps);
    }
}

/* Pads what was fed with `op`, and runs the steps that follow. */
AGLAR_INLINE void sponge_close(const aglar_parts *mode, aglar_sponge *sponge, aglar_op op)
{
    sponge_run(sponge, mode->pad(sponge, op));
}

/* A block of a hash's output, or Gimli's tag. */
AGLAR_INLINE void sponge_copy_rate(size_t rate, const aglar_sponge *sponge, uint8_t *out)
{
    AGLAR_UNROLL_WORDS
    for (size_t i = 0; i < rate / 4; i++) {
        store32(out + (4 * i), sponge->state[i]);
    }
}

/* The next len bytes of output. The rate comes apart, so that it can be a constant. */
AGLAR_INLINE void sponge_squeeze_at(size_t rate, const aglar_parts *mode, aglar_sponge *sponge,
                                    uint8_t *out, size_t len)
{
    size_t used = sponge->used;

    while (len > 0) {
        if (used == rate) {
            sponge->permute(sponge->state, mode->slim_steps);
            used = 0;
        }
        if (used == 0 && len >= rate) {
            sponge_copy_rate(rate, sponge, out);
            used = rate;
            out += rate;
            len -= rate;
        } else {
            *out++ = *word_byte(sponge->state, used++);
            len--;
        }
    }
    sponge->used = used;
}

AGLAR_INLINE void sponge_squeeze(const aglar_parts *mode, aglar_sponge *sponge, uint8_t *out,
                                 size_t len)
{
    sponge_squeeze_at(mode->rate, mode, sponge, out, len);
}

/* For any hash. Most have no `squeeze` of their own, which a one-shot call would link in vain. */
AGLAR_INLINE void hash_squeeze(const aglar_parts *mode, aglar_sponge *sponge, uint8_t *out,
                               size_t len)
{
    if (mode->squeeze != NULL) {
        mode->squeeze(sponge, out, len);
    } else {
        sponge_squeeze_at(AGLAR_USUAL_HASH_RATE, mode, sponge, out, len);
    }
}

/* The usual start of an AEAD: the nonce, then the key. */
AGLAR_INLINE void sponge_start(const aglar_parts *mode, aglar_sponge *sponge, const uint8_t *nonce,
                               const uint8_t *key)
{
    const size_t nonce_words = mode->rate / 4;
    const size_t key_words = mode->key_size / 4;

    load_words(sponge->state, nonce, nonce_words);
    load_words(sponge->state + nonce_words, key, key_words);
    if (sponge_is_buffered(mode)) {
        wipe_words(sponge->block, nonce_words);
    }
    sponge->used = 0;
}

/* For a mode's file: defines its `feed`, with its sizes as constants. */
#define SPONGE_FEED(mode, feed)                                                            \
    static AGLAR_NOINLINE void feed(aglar_sponge *sponge, uint8_t *out, const uint8_t *in, \
                                    size_t len, aglar_op op)                               \
    {                                                                                      \
        sponge_feed(AGLAR_PARTS(mode), sponge, out, in, len,                               \
                    AGLAR_PARTS(mode)->key_size == 0 ? AGLAR_ABSORB : op);                 \
    }

/* Wipes the data. */
AGLAR_INLINE void sponge_clear(aglar_sponge *sponge)
{
    wipe_words(sponge->state, AGLAR_STATE_WORDS);
    wipe_words(sponge->block, AGLAR_BLOCK_WORDS);
    sponge->used = 0;
}

AGLAR_INLINE void hash_start(const aglar_parts *mode, aglar_sponge *sponge)
{
    if (mode->start != NULL) {
        mode->start(sponge, NULL, NULL);
    } else {
        sponge_clear(sponge);
    }
}

#endif
