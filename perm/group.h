/*
 * A template: runs a group of short messages whole, one in each lane, with their states transposed
 * from the key and nonce to the tag. It follows perm/lanes.h or perm/group_words.h. The file that
 * includes it, perm/<permutation>/group.h, then defines the steps that are declared here.
 *
 * Lanes move in step. One that has fewer blocks than the others runs on dummy data meanwhile, and
 * gets its state back afterwards. Every choice depends on lengths alone.
 *
 * A group has GROUP_PARTS parts, each as wide as a vector. GROUP_LOAD and GROUP_STORE may be
 * defined in place of lanes_load and lanes_store, for any layout in which vector i has the same
 * lanes as vector i % 4.
 */
#ifndef GROUP_IN_ASSEMBLY
#define GROUP_PARTS 1
#define GROUP_WIDTH VEC_LANES
#define GROUP_TARGET VEC_TARGET
#define GROUP_INLINE VEC_INLINE
#endif

#if !AGLAR_COPY_LANE_CODE
#undef GROUP_INLINE
#define GROUP_INLINE static AGLAR_NOINLINE __attribute__((unused)) GROUP_TARGET
#endif

#ifndef GROUP_LOAD
#define GROUP_LOAD lanes_load
#define GROUP_STORE lanes_store
#endif

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it names a variable */
#define GROUP_EACH_PART(part) for (size_t part = 0; part < GROUP_PARTS; part++)

enum { GROUP_LANES = GROUP_PARTS * GROUP_WIDTH, GROUP_WORDS = 16, GROUP_MOST_RATE = 32 };

/* Every secret that is not in registers. */
typedef struct AGLAR_MAY_ALIAS group_room {
    vec state[GROUP_PARTS][GROUP_WORDS];
    vec saved[GROUP_PARTS][GROUP_WORDS];
    uint8_t text_ends[GROUP_LANES][2 * GROUP_MOST_RATE];
    uint8_t scratch[GROUP_LANES]
                   [2 * GROUP_MOST_RATE]; /* the end of the associated data, then output */
} group_room;

_Static_assert(sizeof(group_room) == GROUP_LANES * AGLAR_GROUP_ROOM_FOR_A_LANE, "as promised");

typedef void group_permute_fn(vec *state, unsigned steps);

/* An algorithm. All but the last two are constants once the functions below are inlined. */
typedef struct group_shape {
    size_t state_words, rate, key_size, tag_size;
    unsigned slim_steps, big_steps;
    uint8_t padding;
    bool is_buffered; /* the last block may be full, and an empty message has none */
    bool pads_empty_ad;
    bool is_xof;
#ifdef GROUP_IN_ASSEMBLY
    const aglar_lanes *code;
#else
    group_permute_fn *code;
#endif
} group_shape;

/* What each permutation defines, on one part's states. `is_full` is 1 in the lanes whose last block
 * has no padding, and 0 in the others. */
GROUP_INLINE void group_start(const group_shape *shape, vec *state, const uint8_t *const *nonces,
                              const uint8_t *const *keys);
GROUP_INLINE void group_mix(const group_shape *shape, vec *state, const vec *plain);
GROUP_INLINE void group_tag(const group_shape *shape, vec *tag, const vec *state,
                            const uint8_t *const *keys);

/* And what it adds to the states at each of these. An end comes just before the last block's mix.
 */
typedef enum group_moment {
    GROUP_AFTER_START,
    GROUP_AD_END,
    GROUP_AFTER_AD,
    GROUP_TEXT_END,
    GROUP_HASH_END
} group_moment;
GROUP_INLINE void group_mark(const group_shape *shape, vec *state, group_moment moment,
                             const uint8_t *const *keys, vec is_full);

#include "perm/group_ends.h"

GROUP_INLINE void group_xor(vec *into, const vec *words, size_t count)
{
    AGLAR_UNROLL
    for (size_t i = 0; i < count; i++) {
        into[i] ^= words[i];
    }
}

/* One input of every lane: associated data, or text. */
typedef struct group_input {
    const uint8_t *in[GROUP_LANES];
    uint8_t *out[GROUP_LANES];
    size_t len[GROUP_LANES];
    const uint8_t *last[GROUP_LANES]; /* a padded copy of the last block */
    uint32_t rest[GROUP_LANES];       /* its bytes before the padding */
    size_t shortest, longest;
} group_input;

/* The bytes before the last block. */
GROUP_INLINE size_t group_inner(const group_shape *shape, size_t len)
{
    return (len - (shape->is_buffered && len > 0)) / shape->rate * shape->rate;
}

GROUP_INLINE void group_note_input(group_input *input, size_t lane, const uint8_t *in, size_t len)
{
    input->in[lane] = in;
    input->len[lane] = len;
    input->shortest = len < input->shortest ? len : input->shortest;
    input->longest = len > input->longest ? len : input->longest;
}

/* Best done a permutation ahead: a load that spans several recent stores must wait for them. */
GROUP_INLINE void group_take_input(const group_shape *shape, group_input *input, size_t lane,
                                   const uint8_t *in, size_t len, uint8_t *end)
{
    const size_t rest = len - group_inner(shape, len);

    group_note_input(input, lane, in, len);
    end_take(end, shape->rate, in, len, shape->padding);
    input->last[lane] = end + shape->rate - rest;
    input->rest[lane] = (uint32_t)rest;
}

GROUP_INLINE void group_permute(const group_shape *shape, group_room *room, unsigned steps)
{
#ifdef GROUP_IN_ASSEMBLY
    aglar_lane lanes[GROUP_LANES];

    AGLAR_UNROLL
    GROUP_EACH_PART (part) {
        lanes[part].state = room->state[part];
    }
    shape->code->permute(lanes, steps);
#else
    shape->code(room->state[0], steps);
#endif
}

GROUP_INLINE void group_save(const group_shape *shape, group_room *room)
{
    GROUP_EACH_PART (part) {
        AGLAR_UNROLL
        for (size_t i = 0; i < shape->state_words; i++) {
            room->saved[part][i] = room->state[part][i];
        }
    }
}

/* Gives their saved states back to the lanes with fewer than `least` bytes. */
static AGLAR_NOINLINE GROUP_TARGET void group_restore(group_room *room, size_t words,
                                                      const size_t *len, size_t least)
{
    const uint8_t *masks[GROUP_LANES];

    for (size_t lane = 0; lane < GROUP_LANES; lane++) {
        masks[lane] = end_mask(len[lane] < least ? 16 : 0);
    }
    GROUP_EACH_PART (part) {
        vec was_idle[4];

        GROUP_LOAD(was_idle, 4, masks + (part * GROUP_WIDTH), 0);
        for (size_t i = 0; i < words; i++) {
            room->state[part][i] ^= (room->state[part][i] ^ room->saved[part][i]) & was_idle[i % 4];
        }
    }
}

/* The block at an offset, which is not the last. All lanes read before any writes. */
GROUP_INLINE void group_block(const group_shape *shape, group_room *room, uint8_t *const *out,
                              const uint8_t *const *in, size_t at, aglar_op op)
{
    const size_t words = shape->rate / 4;
    vec given[GROUP_PARTS][8];

    GROUP_EACH_PART (part) {
        GROUP_LOAD(given[part], words, in + (part * GROUP_WIDTH), at);
    }
    GROUP_EACH_PART (part) {
        vec output[8];

        if (op != AGLAR_ABSORB) {
            AGLAR_UNROLL
            for (size_t i = 0; i < words; i++) {
                output[i] = given[part][i] ^ room->state[part][i];
            }
            GROUP_STORE(output, words, out + (part * GROUP_WIDTH), at);
        }
        group_mix(shape, room->state[part], op == AGLAR_DECRYPT ? output : given[part]);
    }
    group_permute(shape, room, shape->slim_steps);
}

#ifdef GROUP_IN_ASSEMBLY
/* Gives the assembly's own loop the blocks that every lane has, and returns their bytes. */
GROUP_INLINE size_t group_bulk(const group_shape *shape, group_room *room, const group_input *input,
                               size_t after, aglar_op op)
{
    const size_t blocks = input->shortest < after ? 0 : (input->shortest - after) / shape->rate;
    aglar_lane lanes[GROUP_LANES];

    if (blocks > 0) {
        GROUP_EACH_PART (part) {
            lanes[part] = (aglar_lane){
                room->state[part], op == AGLAR_ABSORB ? NULL : input->out[part], input->in[part]};
        }
        shape->code->bulk(lanes, blocks, op);
    }
    return blocks * shape->rate;
}
#else
#define group_bulk(shape, room, input, after, op) 0
#endif

/* Every block that has at least `after` bytes after it. */
GROUP_INLINE void group_blocks(const group_shape *shape, group_room *room, const group_input *input,
                               size_t after, aglar_op op)
{
    for (size_t at = group_bulk(shape, room, input, after, op);
         at + shape->rate + after <= input->longest; at += shape->rate) {
        const size_t least = at + shape->rate + after;
        const bool some_idle = input->shortest < least;
        const uint8_t *in[GROUP_LANES];
        uint8_t *out[GROUP_LANES];

        if (some_idle) {
            for (size_t lane = 0; lane < GROUP_LANES; lane++) {
                const bool is_busy = input->len[lane] >= least;

                in[lane] = is_busy ? input->in[lane] + at : end_mask(0);
                out[lane] =
                    is_busy && op != AGLAR_ABSORB ? input->out[lane] + at : room->scratch[lane];
            }
            group_save(shape, room);
        }
        group_block(shape, room, some_idle ? out : input->out, some_idle ? in : input->in,
                    some_idle ? 0 : at, op);
        if (some_idle) {
            group_restore(room, shape->state_words, input->len, least);
        }
    }
}

GROUP_INLINE void group_mark_all(const group_shape *shape, group_room *room, group_moment moment,
                                 const uint8_t *const *keys)
{
    GROUP_EACH_PART (part) {
        group_mark(shape, room->state[part], moment, keys + (part * GROUP_WIDTH), vec_splat(0));
    }
}

/* One part's last blocks. Unless absorbing, writes a whole block to each `out`. */
GROUP_INLINE void group_last_block(const group_shape *shape, vec *state, const group_input *input,
                                   size_t first, uint8_t *const *out, const uint8_t *const *keys,
                                   group_moment moment, aglar_op op)
{
    const size_t words = shape->rate / 4;
    vec plain[8];
    vec other[8];
    vec rest;

    GROUP_LOAD(plain, words, input->last + first, 0);
    if (op != AGLAR_ABSORB) {
        AGLAR_UNROLL
        for (size_t i = 0; i < words; i++) {
            other[i] = plain[i] ^ state[i];
        }
        GROUP_STORE(other, words, out + first, 0);
    }
    if (op == AGLAR_DECRYPT) {
        const uint8_t *masks[GROUP_WIDTH];

        AGLAR_UNROLL
        for (size_t lane = 0; lane < GROUP_WIDTH; lane++) {
            masks[lane] = end_mask(input->rest[first + lane]);
        }
        GROUP_LOAD(other, words, masks, 0);
        AGLAR_UNROLL
        for (size_t i = 0; i < words; i++) {
            plain[i] ^= state[i] & other[i];
        }
    }
    __builtin_memcpy(&rest, input->rest + first, sizeof rest);
    group_mark(shape, state, moment, keys + first, (vec)(rest == (uint32_t)shape->rate) & 1);
    group_mix(shape, state, plain);
}

/* The last blocks and the steps after them, which some algorithms skip if the input is empty. */
GROUP_INLINE void group_end(const group_shape *shape, group_room *room, const group_input *input,
                            uint8_t *const *out, const uint8_t *const *keys, group_moment moment,
                            aglar_op op)
{
    const bool is_ad = moment == GROUP_AD_END;
    const bool skips_empty =
        is_ad ? !shape->pads_empty_ad : moment == GROUP_TEXT_END && shape->is_buffered;
    const bool some_skip = skips_empty && input->shortest == 0;

    if (some_skip) {
        if (input->longest == 0) {
            return;
        }
        group_save(shape, room);
    }
    GROUP_EACH_PART (part) {
        group_last_block(shape, room->state[part], input, part * GROUP_WIDTH, out, keys, moment,
                         op);
    }
    group_permute(shape, room, is_ad && !shape->is_buffered ? shape->slim_steps : shape->big_steps);
    if (some_skip) {
        group_restore(room, shape->state_words, input->len, 1);
    }
}

GROUP_INLINE void group_give_tags(const group_shape *shape, const group_room *room,
                                  void *const *messages, const uint8_t *const *keys)
{
    uint8_t *tags[GROUP_LANES];

    AGLAR_UNROLL
    for (size_t lane = 0; lane < GROUP_LANES; lane++) {
        aglar_aead_message *m = messages[lane];

        tags[lane] = m->out + m->in_len;
        m->status = AGLAR_OK;
    }
    GROUP_EACH_PART (part) {
        vec tag[8];

        group_tag(shape, tag, room->state[part], keys + (part * GROUP_WIDTH));
        GROUP_STORE(tag, shape->tag_size / 4, tags + (part * GROUP_WIDTH), 0);
    }
}

GROUP_INLINE void group_check_tags(const group_shape *shape, group_room *room,
                                   void *const *messages, const group_input *text,
                                   const uint8_t *const *keys)
{
    const size_t words = shape->tag_size / 4;
    const uint8_t *tags[GROUP_LANES];
    uint8_t *differences[GROUP_LANES];

    AGLAR_UNROLL
    for (size_t lane = 0; lane < GROUP_LANES; lane++) {
        tags[lane] = text->in[lane] + text->len[lane];
        differences[lane] = room->scratch[lane];
    }
    GROUP_EACH_PART (part) {
        vec right[8];
        vec given[8];

        group_tag(shape, right, room->state[part], keys + (part * GROUP_WIDTH));
        GROUP_LOAD(given, words, tags + (part * GROUP_WIDTH), 0);
        AGLAR_UNROLL
        for (size_t i = 0; i < words; i++) {
            given[i % 4] = (given[i] ^ right[i]) | (i < 4 ? vec_splat(0) : given[i % 4]);
        }
        GROUP_STORE(given, 4, differences + (part * GROUP_WIDTH), 0);
    }
    for (size_t lane = 0; lane < GROUP_LANES; lane++) {
        aglar_aead_message *m = messages[lane];
        const end_pair *pairs = (const end_pair *)room->scratch[lane];
        const uint64_t difference = pairs[0] | pairs[1];

        m->status = AGLAR_OK;
        if (!no_difference((uint32_t)(difference | (difference >> 32)))) {
            m->status = AGLAR_ERR_AUTH;
            aglar_wipe(text->out[lane], text->len[lane]);
        }
    }
}

/* The text's last blocks. */
GROUP_INLINE void group_end_text(const group_shape *shape, group_room *room,
                                 const group_input *text, const uint8_t *const *keys, aglar_op op)
{
    /* What passes the end of the text lands where the tag is still to come. */
    const bool has_room = op == AGLAR_ENCRYPT && shape->rate <= shape->tag_size;
    uint8_t *out[GROUP_LANES];

    for (size_t lane = 0; lane < GROUP_LANES; lane++) {
        if (has_room) {
            out[lane] = text->out[lane] + (text->len[lane] - text->rest[lane]);
        } else {
            out[lane] = room->scratch[lane] + shape->rate;
            end_prepare(room->scratch[lane], shape->rate, text->out[lane], text->len[lane],
                        text->rest[lane]);
        }
    }
    group_end(shape, room, text, out, keys, GROUP_TEXT_END, op);
    for (size_t lane = 0; lane < GROUP_LANES && !has_room; lane++) {
        end_give(room->scratch[lane], shape->rate, text->out[lane], text->len[lane],
                 text->rest[lane]);
    }
}

/* All that differs between the directions. */
GROUP_INLINE void group_text(const group_shape *shape, group_room *room, void *const *messages,
                             const group_input *text, const uint8_t *const *keys, aglar_op op)
{
    group_blocks(shape, room, text, shape->is_buffered, op);
    group_end_text(shape, room, text, keys, op);
    if (op == AGLAR_ENCRYPT) {
        group_give_tags(shape, room, messages, keys);
    } else {
        group_check_tags(shape, room, messages, text, keys);
    }
}

GROUP_INLINE void group_aead(const group_shape *shape, group_room *room, void *const *messages,
                             aglar_op op)
{
    const size_t tag_len = op == AGLAR_DECRYPT ? shape->tag_size : 0;
    const uint8_t *nonces[GROUP_LANES];
    const uint8_t *keys[GROUP_LANES];
    group_input ad;
    group_input text;

    ad.shortest = text.shortest = SIZE_MAX;
    ad.longest = text.longest = 0;
    for (size_t lane = 0; lane < GROUP_LANES; lane++) {
        const aglar_aead_message *m = messages[lane];

        nonces[lane] = m->nonce;
        keys[lane] = m->key;
        group_take_input(shape, &ad, lane, m->ad, m->ad_len, room->scratch[lane]);
    }
    GROUP_EACH_PART (part) {
        group_start(shape, room->state[part], nonces + (part * GROUP_WIDTH),
                    keys + (part * GROUP_WIDTH));
    }
    group_permute(shape, room, shape->big_steps);
    for (size_t lane = 0; lane < GROUP_LANES; lane++) {
        const aglar_aead_message *m = messages[lane];

        text.out[lane] = m->out;
        group_take_input(shape, &text, lane, m->in, m->in_len - tag_len, room->text_ends[lane]);
    }
    group_mark_all(shape, room, GROUP_AFTER_START, keys);
    group_blocks(shape, room, &ad, shape->is_buffered, AGLAR_ABSORB);
    group_end(shape, room, &ad, NULL, keys, GROUP_AD_END, AGLAR_ABSORB);
    group_mark_all(shape, room, GROUP_AFTER_AD, keys);
#if !AGLAR_COPY_LANE_CODE
    group_text(shape, room, messages, &text, keys, op);
#else
    if (op == AGLAR_DECRYPT) {
        group_text(shape, room, messages, &text, keys, AGLAR_DECRYPT);
    } else {
        group_text(shape, room, messages, &text, keys, AGLAR_ENCRYPT);
    }
#endif
}

GROUP_INLINE void group_squeeze(const group_shape *shape, group_room *room,
                                const aglar_hash_lane *lanes)
{
    for (size_t at = 0;; at += shape->rate) {
        uint8_t *blocks[GROUP_LANES];
        bool wants_more = false;

        AGLAR_UNROLL
        for (size_t lane = 0; lane < GROUP_LANES; lane++) {
            blocks[lane] = room->scratch[lane];
        }
        GROUP_EACH_PART (part) {
            GROUP_STORE(room->state[part], 4, blocks + (part * GROUP_WIDTH), 0);
        }
        for (size_t lane = 0; lane < GROUP_LANES; lane++) {
            const aglar_hash_lane *l = &lanes[lane];

            if (l->out_len >= at + shape->rate) {
                end_copy_exactly(l->out + at, room->scratch[lane], shape->rate);
                wants_more |= l->out_len > at + shape->rate;
            } else if (l->out_len > at) {
                end_copy_under(shape->rate, l->out + at, room->scratch[lane], l->out_len - at);
            }
        }
        if (!wants_more) {
            return;
        }
        group_permute(shape, room, shape->slim_steps);
    }
}

GROUP_INLINE void group_hash(const group_shape *shape, group_room *room,
                             const aglar_hash_lane *lanes, size_t first_piece)
{
    enum { LAST = AGLAR_HASH_PIECES - 1 };
    const uint8_t *starts[GROUP_LANES];
    group_input input;

    AGLAR_UNROLL
    for (size_t lane = 0; lane < GROUP_LANES; lane++) {
        starts[lane] = (const uint8_t *)lanes[lane].start;
    }
    GROUP_EACH_PART (part) {
        GROUP_LOAD(room->state[part], shape->state_words, starts + (part * GROUP_WIDTH), 0);
    }
    for (size_t piece = first_piece < LAST ? first_piece : LAST; piece <= LAST; piece++) {
        input.shortest = SIZE_MAX;
        input.longest = 0;
        for (size_t lane = 0; lane < GROUP_LANES; lane++) {
            const aglar_hash_lane *l = &lanes[lane];

            if (piece < LAST) {
                group_note_input(&input, lane, l->in[piece], l->in_len[piece]);
            } else {
                group_take_input(shape, &input, lane, l->in[LAST], l->in_len[LAST],
                                 room->text_ends[lane]);
            }
        }
        group_blocks(shape, room, &input, piece == LAST && shape->is_buffered, AGLAR_ABSORB);
    }
    group_end(shape, room, &input, NULL, starts, GROUP_HASH_END, AGLAR_ABSORB);
    group_squeeze(shape, room, lanes);
}

/* These define an aglar_aead_group_fn and an aglar_hash_group_fn, from the fields of a shape. */
#define GROUP_AEAD(name, ...)                                                     \
    static GROUP_TARGET void name(void *room, void *const *messages, aglar_op op) \
    {                                                                             \
        const group_shape shape = {__VA_ARGS__};                                  \
        group_aead(&shape, room, messages, op);                                   \
    }
#define GROUP_HASH(name, ...)                                                                   \
    static GROUP_TARGET void name(void *room, const aglar_hash_lane *lanes, size_t first_piece, \
                                  bool is_xof)                                                  \
    {                                                                                           \
        const group_shape shape = {.is_xof = is_xof, __VA_ARGS__};                              \
        group_hash(&shape, room, lanes, first_piece);                                           \
    }
