/* The MAC and key derivation of docs/format.md. */
#include "lib/derive.h"

static const char mac_label[] AGLAR_IN_FLASH = "aglar v1 mac";
static const char key_label[] AGLAR_IN_FLASH = "aglar v1 key";

/* Everything before the data. On an error the context is finished. */
static int start_keyed(aglar_hash_ctx *ctx, const aglar_hash_algorithm *xof, const char *label,
                       bool takes_out_len, size_t out_len, const uint8_t *key, size_t key_len)
{
    const aglar_mode *mode = xof->private_handle.private_mode;
    const uint8_t lengths[3] = {(uint8_t)key_len, (uint8_t)out_len, (uint8_t)(out_len >> 8)};

    aglar_wipe(ctx, sizeof *ctx);
    if (!mode->is_xof && mode->permutation != AGLAR_PERMUTATION_GIMLI) {
        return AGLAR_ERR_UNSUPPORTED;
    }
    if (!takes_out_len || key_len < AGLAR_MAC_MIN_KEY_SIZE || key_len > AGLAR_MAC_MAX_KEY_SIZE) {
        return AGLAR_ERR_ARGUMENT;
    }
    derive_start(ctx, xof, label);
    aglar_hash_absorb(ctx, lengths, sizeof lengths);
    return aglar_hash_update(ctx, key, key_len);
}

int aglar_mac_init(aglar_hash_ctx *ctx, const aglar_hash_algorithm *xof, size_t tag_len,
                   const uint8_t *key, size_t key_len)
{
    const bool takes_tag_len =
        tag_len >= AGLAR_MAC_MIN_TAG_SIZE && tag_len <= AGLAR_MAC_MAX_TAG_SIZE;
    const int status = start_keyed(ctx, xof, mac_label, takes_tag_len, tag_len, key, key_len);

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
    const bool takes_out_len = out_len - 1 < AGLAR_DERIVE_KEY_MAX_SIZE; /* 0 wraps round */
    const int status = start_keyed(&ctx, xof, key_label, takes_out_len, out_len, key, key_len);

    if (is_refusal(status)) {
        return status;
    }
    aglar_hash_absorb(&ctx, info, info_len);
    return aglar_hash_finish(&ctx, out, out_len);
}
