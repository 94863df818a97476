/*
 * A whole message in one call, written once for every mode.
 *
 * A short message spends much of its time between permutations. So where flash allows, each mode
 * compiles these functions with its own sizes and steps as constants. Elsewhere one copy serves
 * all modes through their tables. AGLAR_SPECIALISE, in mode.h, says which.
 */
#ifndef AGLAR_MODES_WHOLE_H
#define AGLAR_MODES_WHOLE_H

#include "modes/sponge.h"

/* A secret that lingers in a general register here is saved on the stack by the next
 * permutation. So the steps that need many, such as `mix`, are not inlined. */
#ifdef AGLAR_HAVE_QUADS
#define WHOLE_STEP inline
#else
#define WHOLE_STEP AGLAR_NOINLINE
#endif

/* Gives the inner blocks to the bulk loop, if there is one. Returns the bytes taken. */
AGLAR_INLINE size_t whole_bulk(const aglar_mode *mode, aglar_sponge *sponge, uint8_t *out,
                               const uint8_t *in, size_t len, aglar_op op)
{
    const size_t blocks = sponge_inner_blocks(mode, len);

    if (blocks == 0 || sponge->backend->bulk[op] == NULL) {
        return 0;
    }
    sponge->backend->bulk[op](sponge->state, out, in, blocks, op);
    return blocks * mode->rate;
}

/* `feed` and `pad`, for input that starts a block. */
AGLAR_INLINE bool whole_feed(const aglar_mode *mode, aglar_sponge *sponge, uint8_t *out,
                             const uint8_t *in, size_t len, aglar_op op)
{
    if (!AGLAR_SPECIALISE) {
        mode->feed(sponge, out, in, len, op);
        return mode->pad(sponge, op);
    }
    if (len >= (size_t)mode->rate + sponge_is_buffered(mode)) {
        const size_t taken = whole_bulk(mode, sponge, out, in, len, op);
        if (taken == 0) {
            mode->feed(sponge, out, in, len, op);
            return mode->pad(sponge, op);
        }
        out = op == AGLAR_ABSORB ? out : out + taken;
        in += taken;
        len -= taken;
    }

#ifdef AGLAR_HAVE_QUADS
    if (len == mode->rate && len % 16 == 0) {
        /* With the output held back and a `pad` of its own, the block stays in registers. */
        aglar_quad output[2];
        AGLAR_UNROLL
        for (size_t at = 0; at < mode->rate; at += 16) {
            sponge_take_quad(mode, sponge, at / 16, (uint8_t *)output, in, at, op);
        }
        sponge->used = len;
        mode->pad(sponge, op);
        if (op != AGLAR_ABSORB) {
            __builtin_memcpy(out, output, len);
        }
        return true;
    }
#endif
    AGLAR_UNROLL
    for (size_t at = 0; at < mode->rate; at += 4) {
        if (at + 4 > len) {
            break;
        }
        sponge_take_word(mode, sponge, at / 4, out, in, at, op);
    }
    AGLAR_UNROLL
    for (size_t i = 0, at = len; i < 3; i++) {
        if (at-- % 4 == 0) {
            break;
        }
        sponge_take_byte(mode, sponge, at, out, in, at, op);
    }
    sponge->used = len;
    return mode->pad(sponge, op);
}

/* Wipes a closed sponge, whose block holds zeros already. */
AGLAR_INLINE void whole_wipe(const aglar_mode *mode, aglar_sponge *sponge)
{
    wipe_words(sponge->state, AGLAR_SPECIALISE ? sponge_state_words(mode) : AGLAR_STATE_WORDS);
}

/* Everything before the tag. */
AGLAR_INLINE void whole_crypt(const aglar_mode *mode, aglar_sponge *sponge,
                              const aglar_message *message, aglar_op op)
{
    mode->start(sponge, message->nonce, message->key);
    sponge->permute(sponge->state, mode->big_steps);
    sponge->used = 0; /* as it is already, but now the compiler knows */
    if (message->ad_len > 0) {
        /* Called from here, the bulk loop needs less stack than under `feed`. */
        const size_t taken = AGLAR_SPECIALISE ? whole_bulk(mode, sponge, NULL, message->ad,
                                                           message->ad_len, AGLAR_ABSORB)
                                              : 0;
        mode->feed(sponge, NULL, message->ad + taken, message->ad_len - taken, AGLAR_ABSORB);
    }
    sponge_close(mode, sponge, AGLAR_ABSORB);
    if (whole_feed(mode, sponge, message->out, message->in, message->len, op)) {
        sponge->permute(sponge->state, mode->big_steps);
    }
}

AGLAR_INLINE void whole_seal(const aglar_mode *mode, aglar_sponge *sponge,
                             const aglar_message *message, uint8_t *tag)
{
    whole_crypt(mode, sponge, message, AGLAR_ENCRYPT);
    mode->tag(sponge, tag, message->key);
    whole_wipe(mode, sponge);
}

/* Zero if the tags are equal. */
AGLAR_INLINE uint32_t whole_tag_difference(const uint8_t *expected, const uint8_t *tag,
                                           size_t tag_size)
{
#ifdef AGLAR_HAVE_QUADS
    /* The first 16 bytes and the last, which may overlap. */
    const size_t last = tag_size - sizeof(aglar_quad);
    const aglar_quad both =
        (*(const aglar_quad *)expected ^ *(const aglar_quad *)tag) |
        (*(const aglar_quad *)(expected + last) ^ *(const aglar_quad *)(tag + last));
    const aglar_quad halves = both | (aglar_quad){both[2], both[3], both[0], both[1]};
    return halves[0] | halves[1];
#else
    uint32_t difference = 0;

#if AGLAR_SPECIALISE
    AGLAR_UNROLL
#endif
    for (size_t at = 0; at < tag_size; at += 4) {
        difference = add_difference(difference, expected + at, tag + at);
    }
    return difference;
#endif
}

AGLAR_INLINE bool whole_open(const aglar_mode *mode, aglar_sponge *sponge,
                             const aglar_message *message, const uint8_t *tag)
{
    uint8_t *expected = (uint8_t *)sponge->block;
    const size_t tag_size = mode->output_size;

    whole_crypt(mode, sponge, message, AGLAR_DECRYPT);
    mode->tag(sponge, expected, message->key);
    const uint32_t difference = whole_tag_difference(expected, tag, tag_size);
    wipe_words(sponge->block, AGLAR_SPECIALISE ? tag_size / 4 : AGLAR_BLOCK_WORDS);
    whole_wipe(mode, sponge);
    return no_difference(difference);
}

AGLAR_INLINE void whole_digest(const aglar_mode *mode, aglar_sponge *sponge, uint8_t *out,
                               size_t out_len, const uint8_t *in, size_t in_len)
{
    whole_wipe(mode, sponge);
    if (!AGLAR_SPECIALISE || sponge_is_buffered(mode)) {
        wipe_words(sponge->block, AGLAR_HASH_RATE / 4);
    }
    sponge->used = 0;
    if (whole_feed(mode, sponge, NULL, in, in_len, AGLAR_ABSORB)) {
        sponge->permute(sponge->state, mode->big_steps);
    }
    if (AGLAR_SPECIALISE && !mode->is_xof) {
        AGLAR_UNROLL
        for (size_t at = 0; at < mode->output_size; at += AGLAR_HASH_RATE) {
            if (at > 0) {
                sponge->permute(sponge->state, mode->slim_steps);
            }
            sponge_copy_rate(sponge, out + at);
        }
    } else {
        sponge_squeeze(mode, sponge, out, out_len);
    }
    whole_wipe(mode, sponge);
}

/* For a mode's file: the copies for aglar_<name>_mode, and their entries in its table. */
#if AGLAR_SPECIALISE
#define WHOLE_AEAD(name)                                                                      \
    static void name##_seal(aglar_sponge *sponge, const aglar_message *message, uint8_t *tag) \
    {                                                                                         \
        whole_seal(&aglar_##name##_mode, sponge, message, tag);                               \
    }                                                                                         \
    static bool name##_open(aglar_sponge *sponge, const aglar_message *message,               \
                            const uint8_t *tag)                                               \
    {                                                                                         \
        return whole_open(&aglar_##name##_mode, sponge, message, tag);                        \
    }
#define WHOLE_HASH(name)                                                          \
    static void name##_digest(aglar_sponge *sponge, uint8_t *out, size_t out_len, \
                              const uint8_t *in, size_t in_len)                   \
    {                                                                             \
        whole_digest(&aglar_##name##_mode, sponge, out, out_len, in, in_len);     \
    }
#define WHOLE_AEAD_ENTRIES(name) .seal = name##_seal, .open = name##_open
#define WHOLE_HASH_ENTRIES(name) .digest = name##_digest
#else
#define WHOLE_AEAD(name)
#define WHOLE_HASH(name)
#define WHOLE_AEAD_ENTRIES(name)
#define WHOLE_HASH_ENTRIES(name)
#endif

/* Runs `seal`, `open` or `digest` on a sponge that has only its back end and permutation. */
#if AGLAR_SPECIALISE
#define WHOLE_CALL(function, mode, ...) (mode)->function(__VA_ARGS__)
#else
#define WHOLE_CALL(function, mode, ...) whole_##function(mode, __VA_ARGS__)
#endif

#endif
