#include "toy_platform.h"

#include "support.h"

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static bool succeeds(void *user)
{
    toy_calls *calls = user;

    return ++calls->count != calls->fails_at;
}

static bool toy_random(void *user, uint8_t *out, size_t len)
{
    random_fill(out, len);
    return succeeds(user);
}

static bool toy_scrypt(void *user, uint8_t out[32], const uint8_t *passphrase,
                       size_t passphrase_len, const uint8_t *salt, size_t salt_len, unsigned work)
{
    ((toy_calls *)user)->scrypt++;
    assert_memory_equal(salt, "aglar v1 scrypt", salt_len - AGLAR_STREAM_SALT_SIZE);
    assert_ok(aglar_mac(&aglar_xoesch256, out, 32, passphrase, passphrase_len, salt, salt_len));
    out[0] ^= (uint8_t)work;
    return succeeds(user);
}

/* Both sides get the same, and the point zero gives zero. */
static bool toy_x25519(void *user, uint8_t out[32], const uint8_t scalar[32],
                       const uint8_t point[32])
{
    const bool is_void = is_filled(point, 0, 32);

    ((toy_calls *)user)->x25519++;
    for (size_t i = 0; i < 32; i++) {
        out[i] = is_void ? 0 : scalar[i] ^ point[i];
    }
    out[31] &= 0x3F;
    return succeeds(user);
}

static bool encode_base64(void *user, char *text, const uint8_t *bytes, size_t len)
{
    for (size_t i = 0; i < (len + 2) / 3 * 4; i++) {
        const size_t at = i * 6 / 8;
        const unsigned pair = at < len ? bytes[at] * 256U + (at + 1 < len ? bytes[at + 1] : 0U) : 0;

        text[i] = (char)(at < len ? alphabet[(pair >> (10 - (i * 6 % 8))) & 63] : '=');
    }
    text[(len + 2) / 3 * 4] = '\0';
    return succeeds(user);
}

static bool decode_base64(void *user, uint8_t *bytes, const char *text, size_t len)
{
    uint32_t group = 0;

    assert_int_equal(len % 4, 0);
    for (size_t i = 0; i < len; i++) {
        const char *digit = strchr(alphabet, text[i]);

        assert_non_null(digit);
        group = (group & 0xFFFFFF) << 6 | (uint32_t)(digit - alphabet);
        if (i % 4 > 0) {
            *bytes++ = (uint8_t)(group >> (2 * (3 - (i % 4))));
        }
    }
    return succeeds(user);
}

static size_t put_utf8(char *out, uint32_t code)
{
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    const size_t more = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);

    out[0] = (char)(leads[more] | code >> (6 * more));
    for (size_t i = 1; i <= more; i++) {
        out[i] = (char)(0x80 | ((code >> (6 * (more - i))) & 63));
    }
    return more + 1;
}

static bool decode_utf16(void *user, char *out, size_t *out_len, const uint8_t *in, size_t len,
                         bool big_endian)
{
    uint32_t high = 0;
    bool is_valid = len % 2 == 0;

    *out_len = 0;
    for (size_t i = 0; is_valid && i < len; i += 2) {
        const uint32_t unit = (uint32_t)in[i + !big_endian] << 8 | in[i + big_endian];
        const uint32_t code = high > 0 ? ((high - 0xD7C0) << 10) + (unit & 0x3FF) : unit;

        is_valid = (high > 0) == (unit >> 10 == 0xDC00 >> 10);
        high = unit >> 10 == 0xD800 >> 10 ? unit : 0;
        *out_len += is_valid && high == 0 ? put_utf8(out + *out_len, code) : 0;
    }
    *out_len = is_valid && high == 0 ? *out_len : SIZE_MAX;
    return succeeds(user);
}

aglar_platform toy_platform(toy_calls *calls)
{
    *calls = (toy_calls){0};
    return (aglar_platform){calls,         toy_random,    toy_scrypt,  toy_x25519,
                            encode_base64, decode_base64, decode_utf16};
}

aglar_key random_key(int kind)
{
    aglar_key key = {.kind = kind};

    random_fill(key.bytes, sizeof key.bytes);
    return key;
}

bool memory_write(void *file, const uint8_t *data, size_t len)
{
    memory_file *memory = file;

    if (++memory->calls == memory->fails_at) {
        return false;
    }
    uint8_t *grown = realloc(memory->bytes, memory->len + len + 1);
    assert_non_null(grown);
    memcpy(grown + memory->len, data, len);
    memory->bytes = grown;
    memory->len += len;
    return true;
}

bool memory_read(void *file, uint8_t *out, size_t len, size_t *got)
{
    memory_file *memory = file;
    const size_t left = memory->at < memory->len ? memory->len - memory->at : 0;
    const size_t most = len < left ? len : left;

    if (++memory->calls == memory->fails_at) {
        return false;
    }
    *got = most > 0 && random_below(2) ? 1 + random_below(most) : most;
    if (*got > 0) {
        memcpy(out, memory->bytes + memory->at, *got);
    }
    memory->at += *got;
    return true;
}

bool memory_seek(void *file, uint64_t offset)
{
    memory_file *memory = file;

    if (++memory->calls == memory->fails_at) {
        return false;
    }
    memory->at = (size_t)offset;
    return true;
}

bool memory_measure(void *file, uint64_t *size)
{
    memory_file *memory = file;

    *size = memory->len;
    return ++memory->calls != memory->fails_at;
}
