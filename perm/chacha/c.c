/* The ChaCha permutation in portable C. Every other back end is tested against this one. */
#include "perm/chacha/chacha.h"
#include "perm/stack.h"
#include "perm/words.h"

static inline void chacha_quarter_round(uint32_t *a, uint32_t *b, uint32_t *c, uint32_t *d)
{
    *a += *b;
    *d = rol32(*d ^ *a, 16);
    *c += *d;
    *b = rol32(*b ^ *c, 12);
    *a += *b;
    *d = rol32(*d ^ *a, 8);
    *c += *d;
    *b = rol32(*b ^ *c, 7);
}

static AGLAR_NOINLINE void chacha_spilling(uint32_t *state, unsigned rounds)
{
    for (unsigned pairs = chacha_double_rounds(rounds); pairs > 0; pairs--) {
        /* Four columns, then four diagonals. */
        AGLAR_UNROLL
        for (size_t i = 0; i < 8; i++) {
            const size_t slant = i / 4;

            chacha_quarter_round(&state[i % 4], &state[4 + (i + slant) % 4],
                                 &state[8 + (i + 2 * slant) % 4], &state[12 + (i + 3 * slant) % 4]);
        }
    }
}

void aglar_chacha_c(uint32_t *state, unsigned rounds)
{
    chacha_spilling(state, rounds);
    wipe_spills();
}
