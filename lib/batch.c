/* Batch calls: what the lane scheduler needs of each, or a loop where there are no lanes. */
#include "modes/batch.h"

#include "lib/context.h"
#include "modes/whole.h"

typedef int aead_call(const aglar_aead_algorithm *aead, uint8_t *out, const uint8_t *in,
                      size_t in_len, const uint8_t *ad, size_t ad_len, const uint8_t *nonce,
                      const uint8_t *key);

/* False, at once, if an engine fails. */
AGLAR_INLINE bool run_one_by_one(const aglar_aead_algorithm *aead, aead_call *call,
                                 aglar_aead_message *messages, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        aglar_aead_message *m = &messages[i];

        m->status = call(aead, m->out, m->in, m->in_len, m->ad, m->ad_len, m->nonce, m->key);
        if (m->status == AGLAR_ERR_ENGINE) {
            return false;
        }
    }
    return true;
}

#if AGLAR_MAX_LANES > 1

static void aead_job_finish(const aglar_mode *mode, aglar_job *job, aglar_aead_message *message,
                            size_t len, aglar_op op)
{
    uint8_t *expected = (uint8_t *)job->sponge->block;

    mode->tag(job->sponge, op == AGLAR_ENCRYPT ? message->out + len : expected, message->key);
    message->status = AGLAR_OK;
    if (op == AGLAR_DECRYPT &&
        !no_difference(whole_tag_difference(expected, message->in + len, mode->output_size))) {
        aglar_wipe(message->out, len);
        message->status = AGLAR_ERR_AUTH;
    }
}

/* The steps of modes/aead.h, cut where a job waits for the lanes. */
AGLAR_INLINE bool aead_stage(const aglar_batch *batch, aglar_job *job, aglar_op op)
{
    enum { START, AD_BLOCKS, AD_END, MESSAGE_BLOCKS, MESSAGE_END };
    const aglar_mode *mode = batch->mode;
    aglar_aead_message *message = job->message;
    const size_t tag_len = op == AGLAR_DECRYPT ? mode->output_size : 0;

    switch (job->stage) {
    case START:
        if (message->in_len < tag_len) {
            message->status = AGLAR_ERR_AUTH;
            return false;
        }
        mode->start(job->sponge, message->nonce, message->key);
        job_ask_steps(job, AGLAR_BIG_STEPS);
        return true;
    case AD_BLOCKS:
        aead_after_steps(mode, job->sponge, AGLAR_AFTER_START);
        if (message->ad_len > 0 || mode->pads_empty_ad) {
            aglar_job_ask_blocks(mode, job, NULL, message->ad, message->ad_len, AGLAR_ABSORB);
            return true;
        }
        job->stage = MESSAGE_BLOCKS;
        __attribute__((fallthrough));
    case MESSAGE_BLOCKS:
        aead_after_steps(mode, job->sponge, AGLAR_AFTER_AD);
        aglar_job_ask_blocks(mode, job, message->out, message->in, message->in_len - tag_len, op);
        return true;
    case AD_END:
    case MESSAGE_END:
        job_close(mode, job);
        return true;
    default:
        aead_job_finish(mode, job, message, message->in_len - tag_len, op);
        return false;
    }
}

static bool encrypt_stage(const aglar_batch *batch, aglar_job *job)
{
    return aead_stage(batch, job, AGLAR_ENCRYPT);
}

static bool decrypt_stage(const aglar_batch *batch, aglar_job *job)
{
    return aead_stage(batch, job, AGLAR_DECRYPT);
}

/* An input shorter than its tag wraps round, and counts as long. */
AGLAR_INLINE size_t weigh_aead(const aglar_batch *batch, const aglar_aead_message *m,
                               size_t tag_len)
{
    return batch_blocks(batch, m->ad_len) + batch_blocks(batch, m->in_len - tag_len);
}

static inline size_t weigh_plain(const aglar_batch *batch, const void *message)
{
    return weigh_aead(batch, message, 0);
}

static inline size_t weigh_sealed(const aglar_batch *batch, const void *message)
{
    return weigh_aead(batch, message, batch->mode->output_size);
}

static void encrypt_alone(const aglar_batch *batch, void *message)
{
    run_one_by_one((const aglar_aead_algorithm *)batch->handle, aglar_aead_encrypt, message, 1);
}

static void decrypt_alone(const aglar_batch *batch, void *message)
{
    run_one_by_one((const aglar_aead_algorithm *)batch->handle, aglar_aead_decrypt, message, 1);
}

static void encrypt_group(const aglar_batch *batch, const aglar_lanes *lanes, void *room,
                          void *const *messages)
{
    (void)batch;
    lanes->aead_group(room, messages, AGLAR_ENCRYPT);
}

static void decrypt_group(const aglar_batch *batch, const aglar_lanes *lanes, void *room,
                          void *const *messages)
{
    (void)batch;
    lanes->aead_group(room, messages, AGLAR_DECRYPT);
}

static const aglar_batch_kind encrypting = {sizeof(aglar_aead_message), weigh_plain, encrypt_alone,
                                            encrypt_group, encrypt_stage};
static const aglar_batch_kind decrypting = {sizeof(aglar_aead_message), weigh_sealed, decrypt_alone,
                                            decrypt_group, decrypt_stage};

/* Like the two after it: false, with nothing done, if the messages are better run one by one. */
AGLAR_INLINE bool crypt_in_lanes(const aglar_aead_algorithm *aead, aglar_op op,
                                 aglar_aead_message *messages, size_t count)
{
    const aglar_batch_kind *kind = op == AGLAR_ENCRYPT ? &encrypting : &decrypting;
    aglar_batch batch;

    if (!batch_prepare(&batch, kind, &aead->private_handle, messages, count)) {
        return false;
    }
    batch_run(&batch, kind);
    return true;
}

static bool hash_stage(const aglar_batch *batch, aglar_job *job)
{
    const aglar_hash_message *message = job->message;

    if (job->stage > 0) {
        return aglar_job_finish_hash(batch->mode, job, message->out, message->out_len);
    }
    hash_start(batch->mode, job->sponge);
    aglar_job_ask_blocks(batch->mode, job, NULL, message->in, message->in_len, AGLAR_ABSORB);
    return true;
}

static inline size_t weigh_hashed(const aglar_batch *batch, const void *message)
{
    const aglar_hash_message *m = message;

    return batch_blocks(batch, m->in_len) + batch_blocks(batch, m->out_len);
}

static void hash_alone(const aglar_batch *batch, void *message)
{
    const aglar_hash_message *m = message;

    batch->handle->private_calls->digest(batch->handle, m->out, m->out_len, m->in, m->in_len);
}

static void hash_group(const aglar_batch *batch, const aglar_lanes *lanes, void *room,
                       void *const *messages)
{
    enum { LAST = AGLAR_HASH_PIECES - 1 };
    aglar_hash_lane group[AGLAR_MAX_LANES];
    aglar_sponge start;

    hash_start(batch->mode, &start);
    for (size_t i = 0; i < lanes->count; i++) {
        const aglar_hash_message *m = messages[i];

        group[i].start = start.state;
        group[i].in[LAST] = m->in;
        group[i].in_len[LAST] = m->in_len;
        group[i].out = m->out;
        group[i].out_len = m->out_len;
    }
    lanes->hash_group(room, group, LAST, batch->mode->is_xof);
}

static bool hash_in_lanes(const aglar_hash_algorithm *hash, const aglar_hash_message *messages,
                          size_t count)
{
    static const aglar_batch_kind hashing = {sizeof *messages, weigh_hashed, hash_alone, hash_group,
                                             hash_stage};
    aglar_batch batch;

    if (!batch_prepare(&batch, &hashing, &hash->private_handle, messages, count)) {
        return false;
    }
    batch_run(&batch, &hashing);
    return true;
}

static bool update_stage(const aglar_batch *batch, aglar_job *job)
{
    const aglar_hash_piece *piece = job->message;
    aglar_sponge *sponge = &hash_context_of(piece->ctx)->sponge;

    if (job->stage > 0) {
        job_feed_rest(batch->mode, job);
        return false;
    }
    if (sponge->backend->id == AGLAR_ID_COUNT) { /* an application's permutation */
        aglar_hash_absorb(piece->ctx, piece->in, piece->in_len);
        return false;
    }
    job->sponge = sponge;
    aglar_job_ask_to_absorb(batch->mode, job, piece->in, piece->in_len);
    return true;
}

static bool update_in_lanes(const aglar_hash_algorithm *hash, const aglar_hash_piece *pieces,
                            size_t count)
{
    static const aglar_batch_kind updating = {.message_size = sizeof *pieces,
                                              .advance = update_stage};
    aglar_batch batch;

    if (!batch_prepare(&batch, &updating, &hash->private_handle, pieces, count)) {
        return false;
    }
    aglar_batch_run_jobs(&batch, count);
    return true;
}

#else
#define crypt_in_lanes(aead, op, messages, count) false
#define hash_in_lanes(hash, messages, count) false
#define update_in_lanes(hash, pieces, count) false
#endif

static int fail_every_message(const aglar_aead_algorithm *aead, aglar_aead_message *messages,
                              size_t count, aglar_op op)
{
    const size_t tag_size = aglar_aead_tag_size(aead);

    for (aglar_aead_message *m = messages; m < messages + count; m++) {
        if (op == AGLAR_ENCRYPT || m->in_len > tag_size) {
            aglar_wipe(m->out, op == AGLAR_ENCRYPT ? m->in_len + tag_size : m->in_len - tag_size);
        }
        m->status = AGLAR_ERR_ENGINE;
    }
    return AGLAR_ERR_ENGINE;
}

int aglar_aead_encrypt_batch(const aglar_aead_algorithm *aead, aglar_aead_message *messages,
                             size_t count)
{
    if (!crypt_in_lanes(aead, AGLAR_ENCRYPT, messages, count) &&
        !run_one_by_one(aead, aglar_aead_encrypt, messages, count)) {
        return fail_every_message(aead, messages, count, AGLAR_ENCRYPT);
    }
    return AGLAR_OK;
}

int aglar_aead_decrypt_batch(const aglar_aead_algorithm *aead, aglar_aead_message *messages,
                             size_t count)
{
    if (!crypt_in_lanes(aead, AGLAR_DECRYPT, messages, count) &&
        !run_one_by_one(aead, aglar_aead_decrypt, messages, count)) {
        return fail_every_message(aead, messages, count, AGLAR_DECRYPT);
    }
    for (size_t i = 0; i < count; i++) {
        if (messages[i].status != AGLAR_OK) {
            return AGLAR_ERR_AUTH;
        }
    }
    return AGLAR_OK;
}

int aglar_hash_batch(const aglar_hash_algorithm *hash, const aglar_hash_message *messages,
                     size_t count)
{
    int status = AGLAR_OK;

    for (size_t i = 0; i < count; i++) {
        if (!hash_gives_length(hash->private_handle.private_mode, messages[i].out_len)) {
            return AGLAR_ERR_ARGUMENT;
        }
    }
    if (!hash_in_lanes(hash, messages, count)) {
        for (size_t i = 0; i < count && status == AGLAR_OK; i++) {
            const aglar_hash_message *m = &messages[i];
            status = aglar_hash(hash, m->out, m->out_len, m->in, m->in_len);
        }
    }
    for (size_t i = 0; i < count && status != AGLAR_OK; i++) {
        aglar_wipe(messages[i].out, messages[i].out_len);
    }
    return status;
}

int aglar_hash_update_batch(const aglar_hash_algorithm *hash, const aglar_hash_piece *pieces,
                            size_t count)
{
    int status = AGLAR_OK;

    for (size_t i = 0; i < count; i++) {
        const sponge_context *context = hash_context_of(pieces[i].ctx);
        if (context->phase != PHASE_ABSORBING) {
            return context->phase == PHASE_FAILED ? AGLAR_ERR_ENGINE : AGLAR_ERR_STATE;
        }
        if (context->mode != hash->private_handle.private_mode) {
            return AGLAR_ERR_ARGUMENT;
        }
    }
    if (!update_in_lanes(hash, pieces, count)) {
        for (size_t i = 0; i < count; i++) {
            aglar_hash_absorb(pieces[i].ctx, pieces[i].in, pieces[i].in_len);
        }
    }
    for (size_t i = 0; i < count; i++) {
        status = context_status(hash_context_of(pieces[i].ctx), status, NULL, 0);
    }
    return status;
}
