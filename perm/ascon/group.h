/*
 * A template: Ascon-AEAD128 and the Ascon hashes for perm/group.h. They equal modes/ascon.c and
 * modes/ascon_hash.c.
 *
 * Each of Ascon's five words takes two vectors. In SIMD lanes they are its two sets of lanes, and
 * as plain words they are its halves.
 */
#include "perm/group.h"

enum { GROUP_AT_X1 = 2, GROUP_AT_X2 = 4, GROUP_AT_X3 = 6, GROUP_AT_X4 = 8, GROUP_KEY_WORDS = 4 };

GROUP_INLINE void group_constant(vec *word, uint32_t low, uint32_t high)
{
#ifdef GROUP_IN_ASSEMBLY
    word[0] = low;
    word[1] = high;
#else
    word[0] = word[1] = (vec)((ascon_word){0} + ((uint64_t)high << 32 | low));
#endif
}

GROUP_INLINE void group_start(const group_shape *shape, vec *state, const uint8_t *const *nonces,
                              const uint8_t *const *keys)
{
    group_constant(state, ASCON_AEAD_IV_LOW, ASCON_AEAD_IV_HIGH);
    GROUP_LOAD(state + GROUP_AT_X1, GROUP_KEY_WORDS, keys, 0);
    GROUP_LOAD(state + GROUP_AT_X3, shape->rate / 4, nonces, 0);
}

GROUP_INLINE void group_mix(const group_shape *shape, vec *state, const vec *plain)
{
    group_xor(state, plain, shape->rate / 4);
}

GROUP_INLINE void group_mark(const group_shape *shape, vec *state, group_moment moment,
                             const uint8_t *const *keys, vec is_full)
{
    vec words[GROUP_KEY_WORDS];

    (void)shape;
    (void)is_full;
    if (moment == GROUP_AFTER_START || moment == GROUP_TEXT_END) {
        GROUP_LOAD(words, GROUP_KEY_WORDS, keys, 0);
        group_xor(state + (moment == GROUP_TEXT_END ? GROUP_AT_X2 : GROUP_AT_X3), words,
                  GROUP_KEY_WORDS);
    } else if (moment == GROUP_AFTER_AD) {
        group_constant(words, 0, 0x80U << 24);
        group_xor(state + GROUP_AT_X4, words, 2);
    }
}

GROUP_INLINE void group_tag(const group_shape *shape, vec *tag, const vec *state,
                            const uint8_t *const *keys)
{
    (void)shape;
    GROUP_LOAD(tag, GROUP_KEY_WORDS, keys, 0);
    group_xor(tag, state + GROUP_AT_X3, GROUP_KEY_WORDS);
}

#define ASCON_GROUP_SHAPE .state_words = ASCON_STATE_WORDS, .big_steps = ASCON_BIG, .padding = 0x01
#define ASCON_AEAD_SHAPE                                                                  \
    ASCON_GROUP_SHAPE, .rate = ASCON_AEAD_RATE, .slim_steps = ASCON_SLIM, .key_size = 16, \
        .tag_size = 16
#define ASCON_HASH_SHAPE ASCON_GROUP_SHAPE, .rate = ASCON_HASH_RATE, .slim_steps = ASCON_BIG
