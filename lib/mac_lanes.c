/* MACs and derived keys in lanes. Each is the hash of a prefix, the key and the data. */
#include "lib/mac_lanes.h"

#include "modes/batch.h"
#include "modes/sponge.h"

#if AGLAR_MAX_LANES > 1

/* A lane's pieces. The joint is a block that starts in the key and ends in the data. */
enum { PIECE_PREFIX, PIECE_KEY, PIECE_JOINT, PIECE_REST };

/* starts[piece] is the first message's state before that piece. Others may share it. */
typedef struct keyed_batch {
    aglar_batch batch;
    const char *label;
    const aglar_keyed_message *first;
    size_t shareable; /* the last of `starts` that has been worked out */
    aglar_sponge starts[PIECE_JOINT + 1];
} keyed_batch;

static void write_prefix(uint8_t *prefix, const char *label, const aglar_keyed_message *m)
{
    const uint8_t lengths[] = AGLAR_KEYED_LENGTHS(m->key_len, m->out_len);

    __builtin_memcpy(prefix, label, AGLAR_KEYED_LABEL_SIZE);
    __builtin_memcpy(prefix + AGLAR_KEYED_LABEL_SIZE, lengths, sizeof lengths);
}

/* Every hash's rate is a power of two. */
static size_t whole_blocks(const aglar_mode *mode, size_t len)
{
    return len & ~(size_t)(mode->rate - 1);
}

/* The key's bytes in blocks of their own, none of which ends the input. */
static size_t key_piece_len(const aglar_mode *mode, const aglar_keyed_message *m)
{
    return whole_blocks(mode, m->key_len - (sponge_is_buffered(mode) && m->in_len == 0));
}

/* The first piece that a message does not share with the first message. */
static size_t first_own_piece(const keyed_batch *keyed, const aglar_keyed_message *m)
{
    const aglar_keyed_message *first = keyed->first;

    if (m->key_len != first->key_len || m->out_len != first->out_len) {
        return PIECE_PREFIX;
    }
    return m->key == first->key && m->in_len > 0 ? keyed->shareable : PIECE_KEY;
}

/* Goes from one of `starts` to the next. */
static void share_piece(keyed_batch *keyed, const uint8_t *blocks, size_t len)
{
    const aglar_mode *mode = keyed->batch.mode;
    aglar_sponge *sponge = &keyed->starts[++keyed->shareable];

    *sponge = sponge[-1];
    mode->feed(sponge, NULL, blocks, len, AGLAR_ABSORB);
    if (sponge->used == mode->rate) {
        sponge_next_block(mode, sponge);
    }
}

/* Leaves only the data to absorb. */
static void start_message(const keyed_batch *keyed, aglar_sponge *sponge,
                          const aglar_keyed_message *m)
{
    const aglar_mode *mode = keyed->batch.mode;
    const size_t piece = first_own_piece(keyed, m);
    const size_t shared_len = piece > PIECE_KEY ? whole_blocks(mode, m->key_len) : 0;
    uint8_t prefix[AGLAR_KEYED_PREFIX_SIZE];

    *sponge = keyed->starts[piece];
    if (piece == PIECE_PREFIX) {
        write_prefix(prefix, keyed->label, m);
        mode->feed(sponge, NULL, prefix, sizeof prefix, AGLAR_ABSORB);
    }
    mode->feed(sponge, NULL, m->key + shared_len, m->key_len - shared_len, AGLAR_ABSORB);
}

static bool keyed_stage(const aglar_batch *batch, aglar_job *job)
{
    const aglar_keyed_message *m = job->message;

    if (job->stage > 0) {
        return aglar_job_finish_hash(batch->mode, job, m->out, m->out_len);
    }
    start_message((const keyed_batch *)batch, job->sponge, m);
    aglar_job_ask_to_absorb(batch->mode, job, m->in, m->in_len);
    return true;
}

static void keyed_alone(const aglar_batch *batch, void *message)
{
    const aglar_keyed_message *m = message;
    aglar_sponge sponge;

    start_message((const keyed_batch *)batch, &sponge, m);
    batch->mode->feed(&sponge, NULL, m->in, m->in_len, AGLAR_ABSORB);
    sponge_close(batch->mode, &sponge, AGLAR_ABSORB);
    hash_squeeze(batch->mode, &sponge, m->out, m->out_len);
    sponge_clear(&sponge);
}

/* Keys are left out: they are seldom of different lengths, and a job would take its key alone. */
static inline size_t weigh_keyed(const aglar_batch *batch, const void *message)
{
    const aglar_keyed_message *m = message;

    return batch_blocks(batch, m->in_len) + batch_blocks(batch, m->out_len);
}

/* The last two pieces, for a key whose last `tail_len` bytes are in no piece yet. */
static void join_key_and_data(const aglar_mode *mode, aglar_hash_lane *lane, uint8_t *joint,
                              const aglar_keyed_message *m, size_t tail_len)
{
    const size_t room = mode->rate - tail_len;
    const size_t taken = m->in_len < room ? m->in_len : room;
    const bool ends_input = m->in_len < room + sponge_is_buffered(mode);

    for (size_t i = 0; i < tail_len + taken; i++) {
        joint[i] = i < tail_len ? m->key[m->key_len - tail_len + i] : m->in[i - tail_len];
    }
    lane->in[PIECE_JOINT] = joint;
    lane->in_len[PIECE_JOINT] = ends_input ? 0 : mode->rate;
    lane->in[PIECE_REST] = ends_input ? joint : m->in + taken;
    lane->in_len[PIECE_REST] = ends_input ? tail_len + taken : m->in_len - taken;
}

static void keyed_group(const aglar_batch *batch, const aglar_lanes *lanes, void *room,
                        void *const *messages)
{
    const keyed_batch *keyed = (const keyed_batch *)batch;
    aglar_hash_lane group[AGLAR_MAX_LANES];
    uint8_t prefixes[AGLAR_MAX_LANES][AGLAR_KEYED_PREFIX_SIZE];
    uint32_t joints[AGLAR_MAX_LANES][AGLAR_USUAL_HASH_RATE / 4];
    size_t first_piece = PIECE_REST;

    for (size_t i = 0; i < lanes->count; i++) {
        const aglar_keyed_message *m = messages[i];
        const size_t key_len = key_piece_len(batch->mode, m);
        size_t piece = first_own_piece(keyed, m);

        group[i] = (aglar_hash_lane){
            keyed->starts[piece].state,
            {prefixes[i], m->key, NULL, m->in},
            {piece > PIECE_PREFIX ? 0 : sizeof prefixes[i], piece > PIECE_KEY ? 0 : key_len, 0,
             m->in_len},
            m->out,
            m->out_len,
        };
        if (piece == PIECE_PREFIX) {
            write_prefix(prefixes[i], keyed->label, m);
        }
        if (key_len < m->key_len) {
            join_key_and_data(batch->mode, &group[i], (uint8_t *)joints[i], m,
                              m->key_len - key_len);
        } else if (piece == PIECE_JOINT) {
            piece = PIECE_REST;
        }
        first_piece = piece < first_piece ? piece : first_piece;
    }
    lanes->hash_group(room, group, first_piece, batch->mode->is_xof);
    for (size_t i = 0; i < lanes->count; i++) {
        wipe_words(joints[i], AGLAR_USUAL_HASH_RATE / 4);
    }
}

bool aglar_keyed_in_lanes(const aglar_hash_algorithm *xof, const char *label,
                          const aglar_keyed_message *messages, size_t count)
{
    static const aglar_batch_kind kind = {sizeof *messages, weigh_keyed, keyed_alone, keyed_group,
                                          keyed_stage};
    uint8_t prefix[AGLAR_KEYED_PREFIX_SIZE];
    keyed_batch keyed;

    if (!batch_prepare(&keyed.batch, &kind, &xof->private_handle, messages, count)) {
        return false;
    }
    const aglar_mode *mode = keyed.batch.mode;
    keyed.label = label;
    keyed.first = messages;
    keyed.shareable = PIECE_PREFIX;
    sponge_bind(&keyed.starts[PIECE_PREFIX], keyed.batch.backend);
    hash_start(mode, &keyed.starts[PIECE_PREFIX]);
    write_prefix(prefix, label, messages);
    share_piece(&keyed, prefix, sizeof prefix);
    if (messages[1].key == messages->key || messages[count - 1].key == messages->key) {
        share_piece(&keyed, messages->key, whole_blocks(mode, messages->key_len));
    }
    batch_run(&keyed.batch, &kind);
    sponge_clear(&keyed.starts[PIECE_JOINT]);
    return true;
}

#endif
