#include "cli/crypt/keys/key_text.h"

#include "cli/text/hex.h"

#include <aglar.h>
#include <string.h>
#include <strings.h>

enum { CHECK_SIZE = 4, BARE_DIGITS = 2 * KEY_SIZE, DIGITS = 2 * (KEY_SIZE + CHECK_SIZE) };

static const char *const prefixes[] = {
    [KEY_SYMMETRIC] = "aglar-key-",
    [KEY_IDENTITY] = "aglar-identity-",
    [KEY_RECIPIENT] = "aglar-recipient-",
};

static void compute_check(uint8_t digest[AGLAR_ESCH256_DIGEST_SIZE], const key_value *key)
{
    const size_t prefix_len = strlen(prefixes[key->kind]);
    uint8_t input[KEY_TEXT_ROOM];

    memcpy(input, prefixes[key->kind], prefix_len);
    memcpy(input + prefix_len, key->bytes, KEY_SIZE);
    const int always_ok =
        aglar_hash(&aglar_esch256, digest, AGLAR_ESCH256_DIGEST_SIZE, input, prefix_len + KEY_SIZE);
    (void)always_ok;
    aglar_wipe(input, sizeof input);
}

static key_verdict parse_digits(key_value *key, const char *digits, size_t len)
{
    uint8_t check[CHECK_SIZE];
    uint8_t digest[AGLAR_ESCH256_DIGEST_SIZE];

    if (len != DIGITS) {
        return KEY_TEXT_WRONG_LENGTH;
    }
    if (!cli_hex_decode(key->bytes, digits, KEY_SIZE) ||
        !cli_hex_decode(check, digits + BARE_DIGITS, CHECK_SIZE)) {
        return KEY_TEXT_NOT_HEX;
    }
    compute_check(digest, key);
    return memcmp(check, digest, CHECK_SIZE) == 0 ? KEY_TEXT_VALID : KEY_TEXT_WRONG_CHECK;
}

key_verdict key_text_parse(key_value *key, const char *text, size_t len)
{
    for (key_kind kind = KEY_SYMMETRIC; kind <= KEY_RECIPIENT; kind++) {
        const size_t prefix_len = strlen(prefixes[kind]);

        if (len >= prefix_len && strncasecmp(text, prefixes[kind], prefix_len) == 0) {
            key->kind = kind;
            return parse_digits(key, text + prefix_len, len - prefix_len);
        }
    }
    key->kind = KEY_SYMMETRIC;
    return len == BARE_DIGITS && cli_hex_decode(key->bytes, text, KEY_SIZE) ? KEY_TEXT_BARE
                                                                            : KEY_TEXT_FOREIGN;
}

size_t key_text_format(char line[KEY_TEXT_ROOM], const key_value *key)
{
    uint8_t digest[AGLAR_ESCH256_DIGEST_SIZE];
    char *digits = stpcpy(line, prefixes[key->kind]);

    compute_check(digest, key);
    cli_hex_encode(digits, key->bytes, KEY_SIZE, CLI_HEX_LOWER);
    cli_hex_encode(digits + BARE_DIGITS, digest, CHECK_SIZE, CLI_HEX_LOWER);
    digits[DIGITS] = '\n';
    return (size_t)(digits - line) + DIGITS + 1;
}
