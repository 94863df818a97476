/* A template: Gimli-Cipher and Gimli-Hash for perm/group.h. They equal modes/gimli.c. */
#include "perm/group.h"

GROUP_INLINE void group_start(const group_shape *shape, vec *state, const uint8_t *const *nonces,
                              const uint8_t *const *keys)
{
    (void)shape;
    GROUP_LOAD(state, 4, nonces, 0);
    GROUP_LOAD(state + 4, 8, keys, 0);
}

GROUP_INLINE void group_mix(const group_shape *shape, vec *state, const vec *plain)
{
    group_xor(state, plain, shape->rate / 4);
}

/* The XOF is the hash of 2017, which marks the end of the rate and not of the state. */
GROUP_INLINE void group_mark(const group_shape *shape, vec *state, group_moment moment,
                             const uint8_t *const *keys, vec is_full)
{
    (void)keys;
    (void)is_full;
    if (shape->is_xof) {
        state[3] ^= 0x80U << 24;
    } else if (moment != GROUP_AFTER_START && moment != GROUP_AFTER_AD) {
        state[11] ^= 0x01U << 24;
    }
}

GROUP_INLINE void group_tag(const group_shape *shape, vec *tag, const vec *state,
                            const uint8_t *const *keys)
{
    (void)keys;
    AGLAR_UNROLL
    for (size_t i = 0; i < shape->tag_size / 4; i++) {
        tag[i] = state[i];
    }
}

#define GIMLI_GROUP_SHAPE \
    .state_words = 12, .rate = 16, .slim_steps = GIMLI_ROUNDS, .big_steps = GIMLI_ROUNDS

#define GIMLI_GROUPS(cipher, hash, lane_code)                                              \
    GROUP_AEAD(cipher, GIMLI_GROUP_SHAPE, .key_size = 32, .tag_size = 16, .padding = 0x01, \
               .pads_empty_ad = true, .code = (lane_code))                                 \
    GROUP_HASH(hash, GIMLI_GROUP_SHAPE, .padding = is_xof ? 0x1F : 0x01, .code = (lane_code))
