/* The MAC and key derivation of docs/format.md. */
#include "lib/derive.h"
#include "lib/mac_lanes.h"

static const char mac_label[AGLAR_KEYED_LABEL_SIZE] AGLAR_IN_FLASH = "aglar v1 mac";
static const char key_label[AGLAR_KEYED_LABEL_SIZE] AGLAR_IN_FLASH = "aglar v1 key";

AGLAR_INLINE bool takes_keys(const aglar_hash_algorithm *xof)
{
    const aglar_mode *mode = xof->private_handle.private_mode;

    return mode->is_xof || mode->permutation == AGLAR_PERMUTATION_GIMLI;
}

AGLAR_INLINE bool takes_key_len(size_t len)
{
    return len >= AGLAR_MAC_MIN_KEY_SIZE && len <= AGLAR_MAC_MAX_KEY_SIZE;
}

AGLAR_INLINE bool takes_tag_len(size_t len)
{
    return len >= AGLAR_MAC_MIN_TAG_SIZE && len <= AGLAR_MAC_MAX_TAG_SIZE;
}

AGLAR_INLINE bool takes_derived_len(size_t len)
{
    return len - 1 < AGLAR_DERIVE_KEY_MAX_SIZE; /* 0 wraps round */
}

/* Everything before the data. On an error the context is finished. */
static int start_keyed(aglar_hash_ctx *ctx, const aglar_hash_algorithm *xof, const char *label,
                       bool takes_out_len, size_t out_len, const uint8_t *key, size_t key_len)
{
    const uint8_t lengths[3] = AGLAR_KEYED_LENGTHS(key_len, out_len);

    aglar_wipe(ctx, sizeof *ctx);
    if (!takes_keys(xof)) {
        return AGLAR_ERR_UNSUPPORTED;
    }
    if (!takes_out_len || !takes_key_len(key_len)) {
        return AGLAR_ERR_ARGUMENT;
    }
    derive_start(ctx, xof, label);
    aglar_hash_absorb(ctx, lengths, sizeof lengths);
    return aglar_hash_update(ctx, key, key_len);
}

int aglar_mac_init(aglar_hash_ctx *ctx, const aglar_hash_algorithm *xof, size_t tag_len,
                   const uint8_t *key, size_t key_len)
{
    const int status =
        start_keyed(ctx, xof, mac_label, takes_tag_len(tag_len), tag_len, key, key_len);

    if (hash_context_of(ctx)->phase != PHASE_FINISHED) {
        hash_context_of(ctx)->mac_size = (uint8_t)tag_len;
    }
    return status;
}

int aglar_mac_final(aglar_hash_ctx *ctx, uint8_t *tag, size_t tag_len)
{
    const sponge_context *context = hash_context_of(ctx);

    if (context->mac_size == 0 || context->phase == PHASE_SQUEEZING) {
        return AGLAR_ERR_STATE;
    }
    return tag_len == context->mac_size ? aglar_hash_finish(ctx, tag, tag_len) : AGLAR_ERR_ARGUMENT;
}

int aglar_mac_final_verify(aglar_hash_ctx *ctx, const uint8_t *tag, size_t tag_len)
{
    uint8_t expected[AGLAR_MAC_MAX_TAG_SIZE];
    int status = aglar_mac_final(ctx, expected, tag_len);

    if (status == AGLAR_OK && !aglar_equal(expected, tag, tag_len)) {
        status = AGLAR_ERR_AUTH;
    }
    aglar_wipe(expected, sizeof expected);
    return status;
}

/* An engine's failure goes on to the end, which zeroes the output. */
static bool is_refusal(int status)
{
    return status != AGLAR_OK && status != AGLAR_ERR_ENGINE;
}

int aglar_mac(const aglar_hash_algorithm *xof, uint8_t *tag, size_t tag_len, const uint8_t *in,
              size_t in_len, const uint8_t *key, size_t key_len)
{
    aglar_hash_ctx ctx;
    const int status = aglar_mac_init(&ctx, xof, tag_len, key, key_len);

    if (is_refusal(status)) {
        return status;
    }
    aglar_hash_absorb(&ctx, in, in_len);
    return aglar_hash_finish(&ctx, tag, tag_len);
}

int aglar_mac_verify(const aglar_hash_algorithm *xof, const uint8_t *tag, size_t tag_len,
                     const uint8_t *in, size_t in_len, const uint8_t *key, size_t key_len)
{
    aglar_hash_ctx ctx;
    const int status = aglar_mac_init(&ctx, xof, tag_len, key, key_len);

    if (status != AGLAR_OK) {
        return status;
    }
    aglar_hash_absorb(&ctx, in, in_len);
    return aglar_mac_final_verify(&ctx, tag, tag_len);
}

int aglar_derive_key(const aglar_hash_algorithm *xof, uint8_t *out, size_t out_len,
                     const uint8_t *info, size_t info_len, const uint8_t *key, size_t key_len)
{
    aglar_hash_ctx ctx;
    const int status =
        start_keyed(&ctx, xof, key_label, takes_derived_len(out_len), out_len, key, key_len);

    if (is_refusal(status)) {
        return status;
    }
    aglar_hash_absorb(&ctx, info, info_len);
    return aglar_hash_finish(&ctx, out, out_len);
}

typedef int keyed_call(const aglar_hash_algorithm *xof, uint8_t *out, size_t out_len,
                       const uint8_t *in, size_t in_len, const uint8_t *key, size_t key_len);

AGLAR_INLINE int run_keyed_batch(const aglar_hash_algorithm *xof, bool derives,
                                 const aglar_keyed_message *messages, size_t count)
{
    keyed_call *const call = derives ? aglar_derive_key : aglar_mac;
    int status = AGLAR_OK;

    if (!takes_keys(xof)) {
        return AGLAR_ERR_UNSUPPORTED;
    }
    for (size_t i = 0; i < count; i++) {
        const size_t len = messages[i].out_len;

        if (!takes_key_len(messages[i].key_len) ||
            !(derives ? takes_derived_len(len) : takes_tag_len(len))) {
            return AGLAR_ERR_ARGUMENT;
        }
    }
    if (aglar_keyed_in_lanes(xof, derives ? key_label : mac_label, messages, count)) {
        return AGLAR_OK;
    }
    for (size_t i = 0; i < count && status == AGLAR_OK; i++) {
        const aglar_keyed_message *m = &messages[i];
        status = call(xof, m->out, m->out_len, m->in, m->in_len, m->key, m->key_len);
    }
    for (size_t i = 0; i < count && status != AGLAR_OK; i++) {
        aglar_wipe(messages[i].out, messages[i].out_len);
    }
    return status;
}

int aglar_mac_batch(const aglar_hash_algorithm *xof, const aglar_keyed_message *messages,
                    size_t count)
{
    return run_keyed_batch(xof, false, messages, count);
}

int aglar_derive_key_batch(const aglar_hash_algorithm *xof, const aglar_keyed_message *messages,
                           size_t count)
{
    return run_keyed_batch(xof, true, messages, count);
}

/* The right tags are secret, and wait on the stack. This many keep the lanes full. */
enum { CHECKS_AT_ONCE = AGLAR_MAX_LANES > 1 ? 4 * AGLAR_MAX_LANES : 1 };

/* Sets each status, unless it returns an error. */
static int verify_some(const aglar_hash_algorithm *xof, aglar_mac_check *checks, size_t count)
{
    uint32_t tags[CHECKS_AT_ONCE][AGLAR_MAC_MAX_TAG_SIZE / 4];
    aglar_keyed_message messages[CHECKS_AT_ONCE];

    for (size_t i = 0; i < count; i++) {
        const aglar_mac_check *c = &checks[i];
        messages[i] = (aglar_keyed_message){(uint8_t *)tags[i], c->tag_len, c->in,
                                            c->in_len,          c->key,     c->key_len};
    }
    const int status = aglar_mac_batch(xof, messages, count);
    for (size_t i = 0; i < count && status == AGLAR_OK; i++) {
        aglar_mac_check *c = &checks[i];

        c->status = aglar_equal(tags[i], c->tag, c->tag_len) ? AGLAR_OK : AGLAR_ERR_AUTH;
        wipe_words(tags[i], AGLAR_MAC_MAX_TAG_SIZE / 4);
    }
    return status;
}

int aglar_mac_verify_batch(const aglar_hash_algorithm *xof, aglar_mac_check *checks, size_t count)
{
    int error = takes_keys(xof) ? AGLAR_OK : AGLAR_ERR_UNSUPPORTED;
    int status = error;

    for (size_t done = 0; done < count && error == AGLAR_OK; done += CHECKS_AT_ONCE) {
        const size_t left = count - done;
        error = verify_some(xof, checks + done, left < CHECKS_AT_ONCE ? left : CHECKS_AT_ONCE);
    }
    for (size_t i = 0; i < count; i++) {
        checks[i].status = error != AGLAR_OK ? error : checks[i].status;
        status = status != AGLAR_OK ? status : checks[i].status;
    }
    return status;
}
