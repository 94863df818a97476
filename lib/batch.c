/* Batch calls: the stages of each for the lane scheduler, or a loop where there are no lanes. */
#include "modes/batch.h"

#include "lib/context.h"
#include "modes/whole.h"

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
    aglar_aead_message *message = (aglar_aead_message *)batch->user + job->message;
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

static bool hash_stage(const aglar_batch *batch, aglar_job *job)
{
    enum { BLOCKS, END };
    const aglar_hash_message *message = (const aglar_hash_message *)batch->user + job->message;

    if (job->stage == BLOCKS) {
        hash_start(batch->mode, job->sponge);
        aglar_job_ask_blocks(batch->mode, job, NULL, message->in, message->in_len, AGLAR_ABSORB);
        return true;
    }
    if (job->stage == END) {
        job_close(batch->mode, job);
        job->out = message->out;
        job->len = message->out_len;
        return true;
    }
    /* Each later stage gives one block of output. */
    const size_t len = job->len < batch->mode->rate ? job->len : batch->mode->rate;
    job->sponge->used = 0;
    hash_squeeze(batch->mode, job->sponge, job->out, len);
    if (len == job->len) {
        return false;
    }
    job->out += len;
    job->len -= len;
    job->stage = END; /* the scheduler moves it on, so it never wraps */
    job_ask_steps(job, AGLAR_SLIM_STEPS);
    return true;
}

static bool update_stage(const aglar_batch *batch, aglar_job *job)
{
    const aglar_mode *mode = batch->mode;
    const aglar_hash_piece *piece = (const aglar_hash_piece *)batch->user + job->message;
    aglar_sponge *sponge = &hash_context_of(piece->ctx)->sponge;

    if (job->stage > 0) {
        job_feed_rest(mode, job);
        return false;
    }
    /* Lanes start on a block boundary, so first complete the block in progress. */
    const size_t room = sponge->used == 0 ? 0 : mode->rate - sponge->used;
    const bool has_own_permutation = sponge->backend->id == AGLAR_ID_COUNT;
    if (piece->in_len <= room || has_own_permutation) {
        mode->feed(sponge, NULL, piece->in, piece->in_len, AGLAR_ABSORB);
        return false;
    }
    mode->feed(sponge, NULL, piece->in, room, AGLAR_ABSORB);
    if (sponge->used == mode->rate) {
        sponge_next_block(mode, sponge);
    }
    job->sponge = sponge;
    aglar_job_ask_blocks(mode, job, NULL, piece->in + room, piece->in_len - room, AGLAR_ABSORB);
    return true;
}

/* False, with nothing done, if there are no lanes or too few messages for them. */
static bool run_in_lanes(const struct aglar_handle *handle,
                         bool (*stage)(const aglar_batch *, aglar_job *), const void *messages,
                         size_t count)
{
    const aglar_backend *backend = batch_backend(handle);
    const aglar_lanes *lanes = backend != NULL ? backend->lanes : NULL;

    while (lanes != NULL && count < lanes->break_even) {
        lanes = lanes->narrower;
    }
    if (lanes == NULL) {
        return false;
    }
    aglar_batch_run(&(aglar_batch){
        .mode = handle->private_mode,
        .backend = mode_backend(handle->private_mode, handle),
        .lanes = lanes,
        .count = count,
        .advance = stage,
        .user = messages,
    });
    return true;
}

/* The same, and also false if no message is long enough to repay the scheduler. */
static bool run_aead_in_lanes(const struct aglar_handle *handle,
                              bool (*stage)(const aglar_batch *, aglar_job *),
                              const aglar_aead_message *messages, size_t count)
{
    const aglar_backend *backend = batch_backend(handle);

    for (size_t i = 0; backend != NULL && i < count; i++) {
        if (messages[i].in_len + messages[i].ad_len >= backend->lanes_from_bytes) {
            return run_in_lanes(handle, stage, messages, count);
        }
    }
    return false;
}

#else
#define run_in_lanes(handle, stage, messages, count) false
#define run_aead_in_lanes run_in_lanes
#endif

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
    if (!run_aead_in_lanes(&aead->private_handle, encrypt_stage, messages, count) &&
        !run_one_by_one(aead, aglar_aead_encrypt, messages, count)) {
        return fail_every_message(aead, messages, count, AGLAR_ENCRYPT);
    }
    return AGLAR_OK;
}

int aglar_aead_decrypt_batch(const aglar_aead_algorithm *aead, aglar_aead_message *messages,
                             size_t count)
{
    if (!run_aead_in_lanes(&aead->private_handle, decrypt_stage, messages, count) &&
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
    if (!run_in_lanes(&hash->private_handle, hash_stage, messages, count)) {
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
    if (!run_in_lanes(&hash->private_handle, update_stage, pieces, count)) {
        for (size_t i = 0; i < count; i++) {
            aglar_hash_absorb(pieces[i].ctx, pieces[i].in, pieces[i].in_len);
        }
    }
    for (size_t i = 0; i < count; i++) {
        status = context_status(hash_context_of(pieces[i].ctx), status, NULL, 0);
    }
    return status;
}
