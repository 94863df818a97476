/* Keys as text: a prefix, the key in hex, and check digits. */
#include "aglar/key.h"
#include "lib/context.h"
#include "lib/name.h"
#include "perm/flash.h"

enum {
    KEY_TEXT_BYTES = sizeof(((aglar_key *)NULL)->bytes),
    KEY_TEXT_DIGITS = 2 * KEY_TEXT_BYTES,
    KEY_CHECK_BYTES = 4,
    KEY_CHECK_DIGITS = 2 * KEY_CHECK_BYTES,
    KEY_PREFIX_ROOM = 17
};

/* Returns its length. A bare key's is empty. */
static size_t write_key_prefix(char *text, int kind)
{
    static const char prefixes[][KEY_PREFIX_ROOM] AGLAR_IN_FLASH = {"aglar-key-", "aglar-identity-",
                                                                    "aglar-recipient-", ""};
    size_t len = 0;

    while ((text[len] = (char)AGLAR_FLASH_BYTE(prefixes[kind - AGLAR_KEY_SYMMETRIC][len])) != 0) {
        len++;
    }
    return len;
}

static void compute_key_check(uint8_t check[KEY_CHECK_BYTES], const char *prefix, size_t prefix_len,
                              const aglar_key *key)
{
    aglar_hash_ctx ctx;

    aglar_hash_init(&ctx, &aglar_esch256);
    aglar_hash_absorb(&ctx, (const uint8_t *)prefix, prefix_len);
    aglar_hash_absorb(&ctx, key->bytes, KEY_TEXT_BYTES);
    aglar_hash_finish(&ctx, check, KEY_CHECK_BYTES);
}

static int parse_checked_digits(aglar_key *key, const char *prefix, size_t prefix_len,
                                const char *digits)
{
    uint8_t given[KEY_CHECK_BYTES];
    uint8_t expected[KEY_CHECK_BYTES];

    if (aglar_hex_decode(given, digits + KEY_TEXT_DIGITS, KEY_CHECK_BYTES) != AGLAR_OK ||
        aglar_hex_decode(key->bytes, digits, KEY_TEXT_BYTES) != AGLAR_OK) {
        return AGLAR_ERR_KEY_DIGITS;
    }
    compute_key_check(expected, prefix, prefix_len, key);
    if (!aglar_equal(given, expected, KEY_CHECK_BYTES)) {
        aglar_wipe(key->bytes, KEY_TEXT_BYTES);
        return AGLAR_ERR_KEY_CHECK;
    }
    return AGLAR_OK;
}

int aglar_key_parse(aglar_key *key, const char *text, size_t len)
{
    aglar_wipe(key, sizeof *key);
    /* First, since matching a prefix would branch on a bare key's digits. */
    if (len == KEY_TEXT_DIGITS && aglar_hex_decode(key->bytes, text, KEY_TEXT_BYTES) == AGLAR_OK) {
        key->kind = AGLAR_KEY_BARE;
        return AGLAR_OK;
    }
    for (int kind = AGLAR_KEY_SYMMETRIC; kind < AGLAR_KEY_BARE; kind++) {
        char prefix[KEY_PREFIX_ROOM];
        const size_t prefix_len = write_key_prefix(prefix, kind);
        size_t matched = 0;

        while (matched < prefix_len && matched < len &&
               lower_case(text[matched]) == prefix[matched]) {
            matched++;
        }
        if (matched == prefix_len) {
            key->kind = kind;
            return len - prefix_len == KEY_TEXT_DIGITS + KEY_CHECK_DIGITS
                       ? parse_checked_digits(key, prefix, prefix_len, text + prefix_len)
                       : AGLAR_ERR_KEY_LENGTH;
        }
    }
    return AGLAR_ERR_KEY_PREFIX;
}

size_t aglar_key_format(char text[AGLAR_KEY_TEXT_SIZE], const aglar_key *key)
{
    size_t len = 0;

    if (key->kind >= AGLAR_KEY_SYMMETRIC && key->kind <= AGLAR_KEY_BARE) {
        const size_t prefix_len = write_key_prefix(text, key->kind);

        aglar_hex_encode(text + prefix_len, key->bytes, KEY_TEXT_BYTES);
        len = prefix_len + KEY_TEXT_DIGITS;
        if (key->kind != AGLAR_KEY_BARE) {
            uint8_t check[KEY_CHECK_BYTES];

            compute_key_check(check, text, prefix_len, key);
            aglar_hex_encode(text + len, check, KEY_CHECK_BYTES);
            len += KEY_CHECK_DIGITS;
        }
    }
    text[len] = '\0';
    return len;
}
