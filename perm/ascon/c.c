/* Ascon in portable C. Every other back end is tested against this one. */
#include "aglar/perm.h"
#include "perm/ascon/ascon.h"

typedef struct ascon_words {
    uint64_t x0, x1, x2, x3, x4;
} ascon_words;

AGLAR_INLINE uint64_t ascon_join(uint32_t low, uint32_t high)
{
    return low | (uint64_t)high << 32;
}

AGLAR_INLINE ascon_words ascon_words_load(const uint32_t *state)
{
    return (ascon_words){ascon_join(state[0], state[1]), ascon_join(state[2], state[3]),
                         ascon_join(state[4], state[5]), ascon_join(state[6], state[7]),
                         ascon_join(state[8], state[9])};
}

AGLAR_INLINE void ascon_split(uint32_t *halves, uint64_t word)
{
    halves[0] = (uint32_t)word;
    halves[1] = (uint32_t)(word >> 32);
}

AGLAR_INLINE void ascon_words_store(uint32_t *state, const ascon_words *s)
{
    ascon_split(state, s->x0);
    ascon_split(state + 2, s->x1);
    ascon_split(state + 4, s->x2);
    ascon_split(state + 6, s->x3);
    ascon_split(state + 8, s->x4);
}

/* word ^ ror(word, a) ^ ror(word, b) */
AGLAR_INLINE uint64_t ascon_diffuse(uint64_t word, unsigned a, unsigned b)
{
#if SIZE_MAX > UINT32_MAX
    return word ^ (word >> a | word << (64 - a)) ^ (word >> b | word << (64 - b));
#else
    /* As XORs of shifted halves, which compilers for 32 bits fold better than a long rotation. */
    const uint32_t half[2] = {(uint32_t)word, (uint32_t)(word >> 32)};
    uint32_t sum[2];

    AGLAR_UNROLL_ALWAYS
    for (unsigned i = 0; i < 2; i++) {
        sum[i] = half[i] ^ half[i ^ (a / 32)] >> (a % 32) ^ half[i ^ (b / 32)] >> (b % 32) ^
                 half[i ^ 1 ^ (a / 32)] << (32 - (a % 32)) ^
                 half[i ^ 1 ^ (b / 32)] << (32 - (b % 32));
    }
    return ascon_join(sum[0], sum[1]);
#endif
}

/* The S-box takes 15 operations, where the standard's description takes 17. */
AGLAR_INLINE void ascon_words_round(ascon_words *s, unsigned constant)
{
    const uint64_t x2 = s->x2 ^ constant;
    const uint64_t x1_x2 = s->x1 ^ x2;
    const uint64_t x0_x4 = s->x0 ^ s->x4;
    const uint64_t x3_x4 = s->x3 ^ s->x4;
    const uint64_t y2 = x1_x2 ^ (s->x3 | ~s->x4);
    const uint64_t y3 = x1_x2 ^ (s->x0 | x3_x4);
    const uint64_t y4 = x3_x4 ^ (s->x1 & ~x0_x4);
    const uint64_t y1 = x0_x4 ^ (x1_x2 | (s->x1 ^ s->x3));
    const uint64_t y0 = x0_x4 ^ (x2 & ~s->x1) ^ y4;

    s->x0 = ascon_diffuse(y0, 19, 28);
    s->x1 = ascon_diffuse(y1, 61, 39);
    s->x2 = ascon_diffuse(y2, 1, 6);
    s->x3 = ascon_diffuse(y3, 10, 17);
    s->x4 = ascon_diffuse(y4, 7, 41);
}

static AGLAR_NOINLINE void ascon_spilling(uint32_t *state, unsigned rounds)
{
    ascon_words s = ascon_words_load(state);

    for (; rounds > 0; rounds--) {
        ascon_words_round(&s, ascon_round_constant(rounds));
    }
    ascon_words_store(state, &s);
}

void aglar_ascon_c(uint32_t *state, unsigned steps)
{
    ascon_spilling(state, steps);
    wipe_spills();
}

#if defined(AGLAR_SMALL) || defined(__AVR__)
const aglar_backend aglar_ascon_aead128_c = {.permute = aglar_ascon_c, .id = AGLAR_ID_C};
const aglar_backend aglar_ascon_hash_c = {.permute = aglar_ascon_c, .id = AGLAR_ID_C};
#else

/* Two rounds at a time: all of them would not fit a small instruction cache. */
AGLAR_INLINE void ascon_words_permute(ascon_words *s, unsigned rounds)
{
    for (unsigned constant = ascon_round_constant(rounds); constant > ascon_round_constant(0);
         constant -= 0x1E) {
        ascon_words_round(s, constant);
        ascon_words_round(s, constant - 0x0F);
    }
}

AGLAR_INLINE void ascon_write(uint8_t *out, uint64_t word)
{
    store32(out, (uint32_t)word);
    store32(out + 4, (uint32_t)(word >> 32));
}

/* Returns the state's word once it has taken the eight bytes at an offset. */
AGLAR_INLINE uint64_t ascon_take(uint64_t word, uint8_t *out, const uint8_t *in, size_t at,
                                 aglar_op op)
{
    const uint64_t given = ascon_join(load32(in + at), load32(in + at + 4));

    if (op != AGLAR_ABSORB) {
        ascon_write(out + at, word ^ given);
    }
    return op == AGLAR_DECRYPT ? given : word ^ given;
}

static AGLAR_NOINLINE void ascon_duplex_spilling(uint32_t *state, uint8_t *out, const uint8_t *in,
                                                 size_t blocks, aglar_op op)
{
    ascon_words s = ascon_words_load(state);

    for (size_t at = 0; at < ASCON_AEAD_RATE * blocks; at += ASCON_AEAD_RATE) {
        s.x0 = ascon_take(s.x0, out, in, at, op);
        s.x1 = ascon_take(s.x1, out, in, at + 8, op);
        ascon_words_permute(&s, ASCON_SLIM);
    }
    ascon_words_store(state, &s);
}

static AGLAR_NOINLINE void ascon_sponge_spilling(uint32_t *state, uint8_t *out, const uint8_t *in,
                                                 size_t blocks, aglar_op op)
{
    ascon_words s = ascon_words_load(state);

    for (size_t at = 0; at < ASCON_HASH_RATE * blocks; at += ASCON_HASH_RATE) {
        if (op == AGLAR_ABSORB) {
            s.x0 = ascon_take(s.x0, NULL, in, at, AGLAR_ABSORB);
        }
        ascon_words_permute(&s, ASCON_BIG);
        if (op == AGLAR_SQUEEZE) {
            ascon_write(out + at, s.x0);
        }
    }
    ascon_words_store(state, &s);
}

static void ascon_duplex_c(uint32_t *state, uint8_t *out, const uint8_t *in, size_t blocks,
                           aglar_op op)
{
    ascon_duplex_spilling(state, out, in, blocks, op);
    wipe_spills();
}

static void ascon_sponge_c(uint32_t *state, uint8_t *out, const uint8_t *in, size_t blocks,
                           aglar_op op)
{
    ascon_sponge_spilling(state, out, in, blocks, op);
    wipe_spills();
}

const aglar_backend aglar_ascon_aead128_c = {
    .permute = aglar_ascon_c,
    .bulk = {ascon_duplex_c, ascon_duplex_c, ascon_duplex_c},
    .id = AGLAR_ID_C};
const aglar_backend aglar_ascon_hash_c = {
    .permute = aglar_ascon_c, .bulk = {ascon_sponge_c, ascon_sponge_c}, .id = AGLAR_ID_C};
#endif

#ifndef AGLAR_TUNED_ASCON
AGLAR_SOLE_CHOICE(aglar_ascon_aead128_backends, aglar_ascon_aead128_c);
AGLAR_SOLE_CHOICE(aglar_ascon_hash_backends, aglar_ascon_hash_c);

void aglar_ascon(uint32_t state[10], unsigned rounds)
{
    aglar_ascon_c(state, rounds);
}
#endif
