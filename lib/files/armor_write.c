#include "lib/files/armor.h"

#include "lib/push_state.h"

static int hand_out(aglar_bytes *ready, const char *text, size_t len)
{
    *ready = (aglar_bytes){(const uint8_t *)text, len};
    return AGLAR_READY;
}

static int encode_lines(aglar_armor_writer *armor, const uint8_t *bytes, size_t len,
                        aglar_bytes *ready)
{
    const aglar_platform *platform = armor->platform;
    aglar_bytes digits = {(const uint8_t *)armor->digits, (len + 2) / 3 * 4};
    size_t text_len = 0;

    if (!platform->base64_encode(platform->user, armor->digits, bytes, len)) {
        return AGLAR_ERR_PLATFORM;
    }
    while (digits.len > 0) {
        text_len += take_bytes((uint8_t *)armor->text + text_len, &digits, AGLAR_ARMOR_LINE_DIGITS);
        armor->text[text_len++] = '\n';
    }
    return hand_out(ready, armor->text, text_len);
}

static int encode_held(aglar_armor_writer *armor, aglar_bytes *ready)
{
    const size_t len = armor->held_len;

    armor->held_len = 0;
    return encode_lines(armor, armor->held, len, ready);
}

int aglar_armor_write(aglar_armor_writer *armor, aglar_bytes *in, aglar_bytes *ready)
{
    const size_t lines = in->len / AGLAR_ARMOR_LINE_BYTES;

    if (armor->platform->base64_encode == NULL) {
        return AGLAR_ERR_UNSUPPORTED;
    }
    if (!armor->has_begun) {
        armor->has_begun = true;
        return hand_out(ready, AGLAR_ARMOR_BEGIN "\n", sizeof AGLAR_ARMOR_BEGIN);
    }
    if (armor->held_len == 0 && lines > 0) {
        const size_t len =
            (lines < AGLAR_ARMOR_LINES ? lines : AGLAR_ARMOR_LINES) * AGLAR_ARMOR_LINE_BYTES;

        drop_bytes(in, len);
        return encode_lines(armor, in->data - len, len, ready);
    }
    armor->held_len +=
        take_bytes(armor->held + armor->held_len, in, sizeof armor->held - armor->held_len);
    return armor->held_len == sizeof armor->held ? encode_held(armor, ready) : AGLAR_OK;
}

int aglar_armor_write_finish(aglar_armor_writer *armor, aglar_bytes *ready)
{
    if (armor->held_len > 0) {
        return encode_held(armor, ready);
    }
    if (!armor->has_ended) {
        armor->has_ended = true;
        return hand_out(ready, AGLAR_ARMOR_END "\n", sizeof AGLAR_ARMOR_END);
    }
    return AGLAR_OK;
}
