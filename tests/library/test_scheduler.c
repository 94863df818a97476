/* The lane scheduler, on made-up tables that no CPU needs to have. */
#include "modes/batch.h"
#include "perm/gimli/gimli.h"
#include "support.h"

#if AGLAR_MAX_LANES >= 4
enum {
    WIDE = 4,
    NARROW = 2,
    MOST = 2 * WIDE,
    LEN = 16 * AGLAR_BINS + 4 /* too long for a group */
};

static size_t runs[WIDE + 1]; /* by width */

/* A spare lane repeats a busy one, which must run only once. */
static void run_lanes(const aglar_lane *lanes, size_t count, size_t blocks, bool absorbs)
{
    runs[count]++;
    for (size_t i = 0; i < count && (i == 0 || lanes[i].state != lanes[0].state); i++) {
        for (size_t block = 0; block < blocks; block++) {
            for (size_t word = 0; absorbs && word < 4; word++) {
                lanes[i].state[word] ^= load32(lanes[i].in + (16 * block) + (4 * word));
            }
            aglar_gimli_c(lanes[i].state, GIMLI_ROUNDS);
        }
    }
}

#define MADE_UP_LANES(permute, bulk, count)                               \
    static void permute(const aglar_lane *lanes, unsigned steps)          \
    {                                                                     \
        (void)steps;                                                      \
        run_lanes(lanes, count, 1, false);                                \
    }                                                                     \
    static void bulk(const aglar_lane *lanes, size_t blocks, aglar_op op) \
    {                                                                     \
        (void)op;                                                         \
        run_lanes(lanes, count, blocks, true);                            \
    }

MADE_UP_LANES(wide_permute, wide_bulk, WIDE)
MADE_UP_LANES(narrow_permute, narrow_bulk, NARROW)

static const aglar_lanes narrow = {narrow_permute, narrow_bulk, NULL, NULL, NARROW, NARROW, NULL};
static const aglar_lanes wide = {wide_permute, wide_bulk, NULL, NULL, WIDE, WIDE, &narrow};
static const aglar_backend without_loops = {
    .permute = aglar_gimli_c, .lanes = &wide, .id = AGLAR_ID_C};

static void a_part_filled_batch_steps_down_and_needs_no_bulk_loop(void **state)
{
    aglar_hash_algorithm hash = aglar_gimli_hash;
    uint8_t in[MOST][LEN], out[MOST][32], expected[32];
    aglar_hash_message messages[MOST];

    (void)state;
    hash.private_handle.private_backend = &without_loops;
    random_fill(in, sizeof in);
    for (size_t count = 1; count <= MOST; count++) {
        note_case("messages", count, 0);
        messages[count - 1] = (aglar_hash_message){out[count - 1], 32, in[count - 1], LEN};
        memset(runs, 0, sizeof runs);
        assert_ok(aglar_hash_batch(&hash, messages, count));
        assert_int_equal(runs[WIDE] > 0, count >= WIDE);
        assert_int_equal(runs[NARROW] > 0, count % WIDE >= NARROW);
        for (size_t i = 0; i < count; i++) {
            assert_ok(aglar_hash(&aglar_gimli_hash, expected, 32, in[i], LEN));
            assert_memory_equal(out[i], expected, 32);
        }
    }
}
#else
static void a_part_filled_batch_steps_down_and_needs_no_bulk_loop(void **state)
{
    (void)state;
    skip();
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEEDED(a_part_filled_batch_steps_down_and_needs_no_bulk_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
