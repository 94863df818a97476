/* A template: all that Ascon does in the lanes of one x86 vector type. */
#include "perm/ascon/x86_lanes.h"

/* In a group, vector 2i + set is word i of that set. `count` is even. */
VEC_INLINE void sets_load(vec *words, size_t count, const uint8_t *const *lanes, size_t at)
{
    AGLAR_UNROLL
    for (size_t i = 0; i < count; i += 4) {
        const size_t start = count == 2 ? 0 : lanes_group_start(i, count);
        AGLAR_UNROLL
        for (size_t set = 0; set < 2; set++) {
            ascon_word first;
            ascon_word second;

            if (count == 2) {
                words[set] = (vec)set_gather(lanes, set, at);
            } else {
                set_load(&first, &second, lanes, set, at + (4 * start));
                words[start + set] = (vec)first;
                words[start + 2 + set] = (vec)second;
            }
        }
    }
}

/* `count` is four. */
VEC_INLINE void sets_store(const vec *words, size_t count, uint8_t *const *lanes, size_t at)
{
    (void)count;
    set_store((ascon_word)words[0], (ascon_word)words[2], lanes, 0, at);
    set_store((ascon_word)words[1], (ascon_word)words[3], lanes, 1, at);
}

#define GROUP_LOAD sets_load
#define GROUP_STORE sets_store
#include "perm/ascon/group.h"

/* With one set, the other is its copy. */
VEC_INLINE void group_sets_permute(vec *words, size_t sets, unsigned rounds)
{
    ascon_words s[2];

    AGLAR_UNROLL_ALWAYS
    for (size_t set = 0; set < sets; set++) {
        const vec *w = words + set;
        s[set] = (ascon_words){(ascon_word)w[0], (ascon_word)w[2], (ascon_word)w[4],
                               (ascon_word)w[6], (ascon_word)w[8]};
    }
    ascon_sets_permute(s, sets, rounds, ASCON_ROUNDS_AT_ONCE);
    AGLAR_UNROLL_ALWAYS
    for (size_t set = 0; set < 2; set++) {
        const ascon_words *from = &s[set % sets];

        words[set] = (vec)from->x0;
        words[2 + set] = (vec)from->x1;
        words[4 + set] = (vec)from->x2;
        words[6 + set] = (vec)from->x3;
        words[8 + set] = (vec)from->x4;
    }
}

static AGLAR_NOINLINE VEC_TARGET void group_two_sets(vec *words, unsigned rounds)
{
    group_sets_permute(words, 2, rounds);
}

#if VEC_LANES == 4
GROUP_AEAD(two_sets_aead, ASCON_AEAD_SHAPE, .code = group_two_sets)
GROUP_HASH(two_sets_hash, ASCON_HASH_SHAPE, .code = group_two_sets)

#define ASCON_AEAD_LANES LANES_TABLE(two_sets_permute, two_sets_duplex, two_sets_aead, NULL, NULL)
#define ASCON_HASH_LANES LANES_TABLE(two_sets_permute, two_sets_sponge, NULL, two_sets_hash, NULL)
#else
static AGLAR_NOINLINE VEC_TARGET void group_one_set(vec *words, unsigned rounds)
{
    group_sets_permute(words, 1, rounds);
}

/* One set and two share all but the permutation. */
static AGLAR_NOINLINE VEC_TARGET void sets_aead(void *room, void *const *messages, aglar_op op,
                                                group_permute_fn *permute)
{
    group_aead(&(const group_shape){ASCON_AEAD_SHAPE, .code = permute}, room, messages, op);
}

static AGLAR_NOINLINE VEC_TARGET void sets_hash(void *room, const aglar_hash_lane *lanes,
                                                size_t first_piece, group_permute_fn *permute)
{
    group_hash(&(const group_shape){ASCON_HASH_SHAPE, .code = permute}, room, lanes, first_piece);
}

static void two_sets_aead(void *room, void *const *messages, aglar_op op)
{
    sets_aead(room, messages, op, group_two_sets);
}

static void two_sets_hash(void *room, const aglar_hash_lane *lanes, size_t first_piece, bool is_xof)
{
    (void)is_xof;
    sets_hash(room, lanes, first_piece, group_two_sets);
}

static void one_set_aead(void *room, void *const *messages, aglar_op op)
{
    void *twice[VEC_LANES];

    for (size_t i = 0; i < VEC_LANES; i++) {
        twice[i] = messages[one_set_lane(i)];
    }
    sets_aead(room, twice, op, group_one_set);
}

static void one_set_hash(void *room, const aglar_hash_lane *lanes, size_t first_piece, bool is_xof)
{
    aglar_hash_lane twice[VEC_LANES];

    (void)is_xof;
    for (size_t i = 0; i < VEC_LANES; i++) {
        twice[i] = lanes[one_set_lane(i)];
    }
    sets_hash(room, twice, first_piece, group_one_set);
}

static const aglar_lanes one_set_aead_lanes = {
    one_set_permute, one_set_duplex, one_set_aead, NULL, VEC_LANES / 2, 3, NULL};
static const aglar_lanes one_set_hash_lanes = {
    one_set_permute, one_set_sponge, NULL, one_set_hash, VEC_LANES / 2, 3, NULL};

#define ASCON_AEAD_LANES                                              \
    {two_sets_permute, two_sets_duplex,     two_sets_aead,      NULL, \
     VEC_LANES,        (VEC_LANES / 2) + 1, &one_set_aead_lanes}
#define ASCON_HASH_LANES                                                      \
    {two_sets_permute,    two_sets_sponge,    NULL, two_sets_hash, VEC_LANES, \
     (VEC_LANES / 2) + 1, &one_set_hash_lanes}
#endif
