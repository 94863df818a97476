/* Gimli in portable C. Every other back end is tested against this one. */
#include "aglar/perm.h"
#include "perm/gimli/gimli.h"

static inline void gimli_sp_boxes(uint32_t *state)
{
    AGLAR_UNROLL
    for (size_t column = 0; column < 4; column++) {
        const uint32_t x = rol32(state[column], 24);
        const uint32_t y = rol32(state[4 + column], 9);
        const uint32_t z = state[8 + column];

        state[8 + column] = x ^ (z << 1) ^ ((y & z) << 2);
        state[4 + column] = y ^ x ^ ((x | z) << 1);
        state[column] = z ^ y ^ ((x & y) << 3);
    }
}

AGLAR_INLINE void gimli_swap(uint32_t *state, size_t i, size_t j)
{
    const uint32_t word = state[i];
    state[i] = state[j];
    state[j] = word;
}

static AGLAR_NOINLINE void gimli_spilling(uint32_t *state)
{
    for (uint32_t round = GIMLI_ROUNDS; round > 0; round -= 4) {
        AGLAR_UNROLL
        for (unsigned phase = 0; phase < 4; phase++) {
            gimli_sp_boxes(state);
            if (phase == 0) {
                gimli_swap(state, 0, 1);
                gimli_swap(state, 2, 3);
                state[0] ^= GIMLI_CONSTANT ^ round;
            } else if (phase == 2) {
                gimli_swap(state, 0, 2);
                gimli_swap(state, 1, 3);
            }
        }
    }
}

void aglar_gimli_c(uint32_t *state, unsigned steps)
{
    (void)steps;
    gimli_spilling(state);
    wipe_spills();
}

const aglar_backend aglar_gimli_cipher_c = {.permute = aglar_gimli_c, .id = AGLAR_ID_C};
const aglar_backend aglar_gimli_hash_c = {.permute = aglar_gimli_c, .id = AGLAR_ID_C};

#ifndef AGLAR_TUNED_GIMLI
AGLAR_SOLE_CHOICE(aglar_gimli_cipher_backends, aglar_gimli_cipher_c);
AGLAR_SOLE_CHOICE(aglar_gimli_hash_backends, aglar_gimli_hash_c);

void aglar_gimli(uint32_t state[12])
{
    aglar_gimli_c(state, GIMLI_ROUNDS);
}
#endif
