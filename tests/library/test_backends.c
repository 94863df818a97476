/* Each back end's vtable against the contract in perm/backend.h. */
#include "aglar/perm.h"
#include "perm/ascon/ascon.h"
#include "perm/gimli/gimli.h"
#include "perm/sparkle/sparkle.h"
#include "support.h"

#include <stdio.h>

enum { MOST_WORDS = 16, MOST_BLOCKS = 21, GUARD_WORDS = 16, GUARD = 64 };

typedef enum construction { BEETLE, ESCH, DUPLEX } construction;

typedef struct algorithm {
    const char *name;
    const aglar_choice *backends;
    aglar_permute_fn *portable;
    construction construction;
    unsigned words, rate, slim_steps, ops;
} algorithm;

#define ALGORITHM(name, permutation, ...) \
    {#name, aglar_##name##_backends, aglar_##permutation##_c, __VA_ARGS__}

static const algorithm algorithms[] = {
    ALGORITHM(schwaemm128_128, sparkle256, BEETLE, 8, 16, 7, AGLAR_OP_COUNT),
    ALGORITHM(schwaemm192_192, sparkle384, BEETLE, 12, 24, 7, AGLAR_OP_COUNT),
    ALGORITHM(schwaemm256_128, sparkle384, BEETLE, 12, 32, 7, AGLAR_OP_COUNT),
    ALGORITHM(schwaemm256_256, sparkle512, BEETLE, 16, 32, 8, AGLAR_OP_COUNT),
    ALGORITHM(esch256, sparkle384, ESCH, 12, 16, 7, 1),
    ALGORITHM(esch384, sparkle512, ESCH, 16, 16, 8, 1),
    ALGORITHM(gimli_cipher, gimli, DUPLEX, 12, 16, GIMLI_ROUNDS, AGLAR_OP_COUNT),
    ALGORITHM(gimli_hash, gimli, DUPLEX, 12, 16, GIMLI_ROUNDS, 1),
    ALGORITHM(ascon_aead128, ascon, DUPLEX, 10, 16, 8, AGLAR_OP_COUNT),
    ALGORITHM(ascon_hash, ascon, DUPLEX, 10, 8, 12, 1),
};

/* 300 is past both the table of round constants and a byte. */
static const unsigned step_counts[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                       11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 300};

static unsigned steps_for(aglar_permute_fn *portable, size_t index)
{
    return portable == aglar_ascon_c ? step_counts[index] % 17 : step_counts[index];
}

static const size_t block_counts[] = {1, 2, 3, 4, 5, 8, 9, MOST_BLOCKS};

/* ---- The plain loop, written apart from modes/ --------------------------------------- */

static uint32_t ell(uint32_t word)
{
    word ^= word << 16;
    return word >> 16 | word << 16;
}

static void mix_block(const algorithm *a, uint32_t *state, uint32_t *block)
{
    const size_t rate = a->rate / 4;

    if (a->construction == BEETLE) {
        for (size_t i = 0; i < rate; i++) {
            block[i] ^= state[(i + (rate / 2)) % rate] ^ state[rate + (i % (a->words - rate))];
            block[i] ^= i < rate / 2 ? state[i] : 0;
        }
    }
    for (size_t i = 0; a->construction == ESCH && i < a->words / 2; i++) {
        state[i] ^= i % 2 ? ell(block[0] ^ block[2]) : ell(block[1] ^ block[3]);
    }
    for (size_t i = 0; i < rate; i++) {
        state[i] ^= block[i];
    }
}

static void plain_loop(const algorithm *a, aglar_lane lane, size_t blocks, aglar_op op)
{
    for (size_t at = 0; at < blocks * a->rate;) {
        uint32_t block[MOST_WORDS] = {0};

        for (size_t i = 0; i < a->rate; i++, at++) {
            const uint8_t masked = (uint8_t)(lane.in[at] ^ (lane.state[i / 4] >> (8 * (i % 4))));
            block[i / 4] |= (uint32_t)(op == AGLAR_DECRYPT ? masked : lane.in[at]) << (8 * (i % 4));
            if (op != AGLAR_ABSORB) {
                lane.out[at] = masked;
            }
        }
        mix_block(a, lane.state, block);
        a->portable(lane.state, a->slim_steps);
    }
}

/* ---- Trials ------------------------------------------------------------------------- */

/* All that one state's call may touch, with random bytes round it. */
typedef struct arena {
    uint32_t words[GUARD_WORDS + MOST_WORDS + GUARD_WORDS];
    uint8_t in[GUARD + (32 * MOST_BLOCKS) + GUARD];
    uint8_t out[GUARD + (32 * MOST_BLOCKS) + GUARD];
} arena;

/* The back end gets one arena, and the portable code its twin. */
typedef struct trial {
    arena actual, expected;
    aglar_lane lane, twin;
} trial;

/* The state takes every multiple of 4 bytes as its alignment, and the data any. */
static void prepare(trial *t, aglar_op op, bool in_place)
{
    const size_t state_at = GUARD_WORDS - random_below(8);
    const size_t in_at = GUARD - random_below(8);
    const size_t out_at = GUARD - random_below(8);

    random_fill(&t->actual, sizeof t->actual);
    t->expected = t->actual;
    for (size_t i = 0; i < 2; i++) {
        arena *a = i == 0 ? &t->actual : &t->expected;
        uint8_t *out = in_place ? a->in + in_at : a->out + out_at;
        /* Absorbing must ignore `out`, whether it is NULL or not. */
        *(i == 0 ? &t->lane : &t->twin) = (aglar_lane){
            a->words + state_at, op == AGLAR_ABSORB && !in_place ? NULL : out, a->in + in_at};
    }
}

static void expect_twins(const trial *t)
{
    if (memcmp(&t->actual, &t->expected, sizeof t->actual) != 0) {
        assert_memory_equal(t->actual.words, t->expected.words, sizeof t->actual.words);
        assert_memory_equal(t->actual.in, t->expected.in, sizeof t->actual.in);
        assert_memory_equal(t->actual.out, t->expected.out, sizeof t->actual.out);
    }
}

static void for_each_backend(void (*check)(const algorithm *, const aglar_backend *))
{
    for (const algorithm *a = algorithms; a < algorithms + COUNT_OF(algorithms); a++) {
        for (const aglar_choice *choice = a->backends; choice->backend != NULL; choice++) {
            static char id[16];

            if (cpu_runs(choice->backend->id)) {
                snprintf(id, sizeof id, "id %u", choice->backend->id);
                note_subject(a->name, id);
                check(a, choice->backend);
            }
        }
    }
    note_subject(NULL, NULL);
}

#define BACKEND_TEST(name)                                                   \
    static void name##_on(const algorithm *a, const aglar_backend *backend); \
    static void name(void **state)                                           \
    {                                                                        \
        (void)state;                                                         \
        for_each_backend(name##_on);                                         \
    }                                                                        \
    static void name##_on(const algorithm *a, const aglar_backend *backend)

static void check_permutation(aglar_permute_fn *permute, aglar_permute_fn *portable)
{
    trial t;

    for (size_t i = 0; i < COUNT_OF(step_counts); i++) {
        note_case("steps", step_counts[i], 0);
        prepare(&t, AGLAR_ABSORB, false);
        permute(t.lane.state, steps_for(portable, i));
        portable(t.twin.state, steps_for(portable, i));
        expect_twins(&t);
    }
}

BACKEND_TEST(permutations_equal_the_portable_ones)
{
    check_permutation(backend->permute, a->portable);
}

static void public_gimli(uint32_t *state, unsigned steps)
{
    (void)steps;
    aglar_gimli(state);
}

static void public_permutations_equal_the_portable_ones(void **state)
{
    (void)state;
    check_permutation(aglar_sparkle256, aglar_sparkle256_c);
    check_permutation(aglar_sparkle384, aglar_sparkle384_c);
    check_permutation(aglar_sparkle512, aglar_sparkle512_c);
    check_permutation(public_gimli, aglar_gimli_c);
    check_permutation(aglar_ascon, aglar_ascon_c);
}

BACKEND_TEST(bulk_loops_equal_the_plain_loop)
{
    trial t;

    for (aglar_op op = AGLAR_ABSORB; op < a->ops; op++) {
        for (size_t i = 0; backend->bulk[op] != NULL && i < 4 * COUNT_OF(block_counts); i++) {
            const size_t blocks = block_counts[i / 4];

            note_case("operation and blocks", op, blocks);
            prepare(&t, op, i % 2);
            backend->bulk[op](t.lane.state, t.lane.out, t.lane.in, blocks, op);
            plain_loop(a, t.twin, blocks, op);
            expect_twins(&t);
        }
    }
}

BACKEND_TEST(squeeze_loops_permute_and_then_give_a_block)
{
    aglar_bulk_fn *squeeze = a->ops == 1 ? backend->bulk[AGLAR_SQUEEZE] : NULL;
    trial t;

    for (size_t i = 0; squeeze != NULL && i < COUNT_OF(block_counts); i++) {
        prepare(&t, AGLAR_SQUEEZE, false);
        squeeze(t.lane.state, t.lane.out, NULL, block_counts[i], AGLAR_SQUEEZE);
        for (size_t at = 0; at < block_counts[i] * a->rate; at++) {
            if (at % a->rate == 0) {
                a->portable(t.twin.state, a->slim_steps);
            }
            t.twin.out[at] = (uint8_t)(t.twin.state[at % a->rate / 4] >> (8 * (at % 4)));
        }
        expect_twins(&t);
    }
}

#if AGLAR_MAX_LANES > 1
static trial trials[AGLAR_MAX_LANES];

/* Lanes past `busy` repeat any busy one. */
static void prepare_lanes(aglar_lane *lanes, size_t count, size_t busy, aglar_op op)
{
    for (size_t i = 0; i < count; i++) {
        if (i < busy) {
            prepare(&trials[i], op, random_below(2));
        }
        lanes[i] = trials[i < busy ? i : random_below(busy)].lane;
    }
}

BACKEND_TEST(lane_permutations_equal_the_portable_ones)
{
    aglar_lane lanes[AGLAR_MAX_LANES];

    for (size_t i = 0; backend->lanes != NULL && i < 2 * COUNT_OF(step_counts); i++) {
        const size_t count = backend->lanes->count;
        const size_t busy = i % 2 ? 1 + random_below(count) : count;
        const unsigned steps =
            steps_for(a->portable, i / 2) % (a->construction == DUPLEX ? 17 : 13);

        note_case("steps and busy lanes", steps, busy);
        assert_in_range(count, 2, AGLAR_MAX_LANES);
        assert_in_range(backend->lanes->break_even, 1, count);
        prepare_lanes(lanes, count, busy, AGLAR_ABSORB);
        backend->lanes->permute(lanes, steps);
        for (size_t lane = 0; lane < busy; lane++) {
            a->portable(trials[lane].twin.state, steps);
            expect_twins(&trials[lane]);
        }
    }
}

static void check_lane_loop(const algorithm *a, const aglar_lanes *code, size_t busy, size_t blocks,
                            aglar_op op)
{
    aglar_lane lanes[AGLAR_MAX_LANES];

    note_case(op == AGLAR_ABSORB    ? "absorbing; blocks and busy lanes"
              : op == AGLAR_ENCRYPT ? "encrypting; blocks and busy lanes"
                                    : "decrypting; blocks and busy lanes",
              blocks, busy);
    prepare_lanes(lanes, code->count, busy, op);
    code->bulk(lanes, blocks, op);
    for (size_t lane = 0; lane < busy; lane++) {
        plain_loop(a, trials[lane].twin, blocks, op);
        expect_twins(&trials[lane]);
    }
}

BACKEND_TEST(lane_loops_equal_the_plain_loop)
{
    const aglar_lanes *code = backend->lanes;

    for (aglar_op op = AGLAR_ABSORB; code != NULL && op < a->ops; op++) {
        for (size_t i = 0; i < COUNT_OF(block_counts); i++) {
            check_lane_loop(a, code, code->count, block_counts[i], op);
        }
        for (size_t busy = 1; busy < code->count; busy++) {
            check_lane_loop(a, code, busy, 1 + random_below(5), op);
        }
    }
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEEDED(permutations_equal_the_portable_ones),
        SEEDED(public_permutations_equal_the_portable_ones),
        SEEDED(bulk_loops_equal_the_plain_loop),
        SEEDED(squeeze_loops_permute_and_then_give_a_block),
#if AGLAR_MAX_LANES > 1
        SEEDED(lane_permutations_equal_the_portable_ones),
        SEEDED(lane_loops_equal_the_plain_loop),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
