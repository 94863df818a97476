/* A template: Schwaemm and Esch for perm/group.h. They equal modes/beetle.c and modes/esch.c. */
#include "perm/group.h"

GROUP_INLINE void group_start(const group_shape *shape, vec *state, const uint8_t *const *nonces,
                              const uint8_t *const *keys)
{
    GROUP_LOAD(state, shape->rate / 4, nonces, 0);
    GROUP_LOAD(state + (shape->rate / 4), shape->key_size / 4, keys, 0);
}

GROUP_INLINE vec group_ell(vec word)
{
    return vec_ror(word ^ (word << 16), 16);
}

GROUP_INLINE void group_mix(const group_shape *shape, vec *state, const vec *plain)
{
    const size_t half = shape->rate / 8;
    const size_t capacity_words = shape->key_size / 4;
    const vec *capacity = state + (2 * half);

    if (capacity_words == 0) {
        const vec spread[2] = {group_ell(plain[1] ^ plain[3]), group_ell(plain[0] ^ plain[2])};

        AGLAR_UNROLL
        for (size_t i = 0; i < shape->state_words / 2; i++) {
            state[i] ^= i < 4 ? plain[i] ^ spread[i % 2] : spread[i % 2];
        }
        return;
    }
    AGLAR_UNROLL
    for (size_t i = 0; i < half; i++) {
        const vec left = state[i];

        state[i] = state[half + i] ^ plain[i] ^ capacity[i];
        state[half + i] ^= left ^ plain[half + i] ^ capacity[(half + i) % capacity_words];
    }
}

GROUP_INLINE void group_mark(const group_shape *shape, vec *state, group_moment moment,
                             const uint8_t *const *keys, vec is_full)
{
    (void)keys;
    if (moment == GROUP_HASH_END) {
        state[(shape->state_words / 2) - 1] ^= (is_full + (shape->is_xof ? 5U : 1U)) << 24;
    } else if (moment == GROUP_AD_END || moment == GROUP_TEXT_END) {
        const uint32_t domain = (moment == GROUP_AD_END ? 0 : 2) ^ (1U << (shape->key_size / 8));

        state[shape->state_words - 1] ^= (is_full ^ domain) << 24;
    }
}

GROUP_INLINE void group_tag(const group_shape *shape, vec *tag, const vec *state,
                            const uint8_t *const *keys)
{
    GROUP_LOAD(tag, shape->key_size / 4, keys, 0);
    AGLAR_UNROLL
    for (size_t i = 0; i < shape->key_size / 4; i++) {
        tag[i] ^= state[(shape->rate / 4) + i];
    }
}

#define SPARKLE_SHAPE(bits, rate_bytes)                                                   \
    .state_words = (bits) / 32, .rate = (rate_bytes), .slim_steps = SPARKLE##bits##_SLIM, \
    .big_steps = SPARKLE##bits##_BIG, .padding = 0x80, .is_buffered = true

#define SCHWAEMM_GROUP(name, bits, rate_bytes, lane_code)                                      \
    GROUP_AEAD(name, SPARKLE_SHAPE(bits, rate_bytes), .key_size = ((bits) / 8) - (rate_bytes), \
               .tag_size = ((bits) / 8) - (rate_bytes), .code = (lane_code))
#define ESCH_GROUP(name, bits, lane_code) \
    GROUP_HASH(name, SPARKLE_SHAPE(bits, 16), .code = (lane_code))
