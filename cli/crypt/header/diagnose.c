#include "cli/crypt/header/diagnose.h"

#include <stdbool.h>
#include <string.h>

#define NOT_AGLAR "not an Aglar file"

static const char an_age_file[] = NOT_AGLAR ", but an age file; try 'age --decrypt'";
static const char an_openpgp_file[] = NOT_AGLAR ", but an OpenPGP file; try 'gpg --decrypt'";

static const struct {
    const char *start;
    const char *message;
} signatures[] = {
    {"age-encryption.org/", an_age_file},
    {"-----BEGIN AGE ENCRYPTED FILE", an_age_file},
    {"-----BEGIN PGP ", an_openpgp_file},
    {"-----BEGIN AGLAR ", NOT_AGLAR ": its BEGIN line is damaged, or does not stand alone"},
    {"iUFHTEFS", NOT_AGLAR ", but the base64 of one, without the armor's BEGIN line"},
    {"Salted__", NOT_AGLAR ", but the output of 'openssl enc'"},
    {"aglar-key-", NOT_AGLAR ", but a key; it goes after -k"},
    {"aglar-identity-", NOT_AGLAR ", but an identity; it goes after -k, and 'aglar keygen "
                                  "--recipient-of FILE' prints its recipient"},
    {"aglar-recipient-", NOT_AGLAR ", but a recipient; it goes after encrypt -r"},
};

/* Whether `text` starts at an offset from `first` to `last`. */
static bool found_between(const uint8_t *data, size_t len, const char *text, size_t text_len,
                          size_t first, size_t last)
{
    for (size_t at = first; at <= last && at + text_len <= len; at++) {
        if (memcmp(data + at, text, text_len) == 0) {
            return true;
        }
    }
    return false;
}

/* An encrypted message starts with a session key packet: tag 1 (public key) or 3 (passphrase),
 * then a length of one to five bytes, then a version from 3 to 6. */
static bool is_openpgp_message(const uint8_t *data, size_t len)
{
    if (len < 8 || data[0] < 0x80) {
        return false;
    }

    const bool old_format = data[0] < 0xC0;
    const unsigned tag = old_format ? (data[0] >> 2) & 15U : data[0] & 63U;
    size_t length_size = data[1] < 192 ? 1 : 2;
    if (old_format) {
        length_size = (size_t)1 << (data[0] & 3);
    } else if (data[1] == 255) {
        length_size = 5;
    }
    return (tag == 1 || tag == 3) && length_size <= 5 && data[1 + length_size] >= 3 &&
           data[1 + length_size] <= 6;
}

const char *diagnose_foreign_file(const uint8_t *start, size_t len)
{
    /* A conversion turns the first byte into up to three, and may put a byte-order mark first. */
    enum { LATEST_NAME = 6 };
    static const char wide_name[] = "A\0G\0L\0A\0R";

    for (size_t i = 0; i < sizeof signatures / sizeof signatures[0]; i++) {
        if (found_between(start, len, signatures[i].start, strlen(signatures[i].start), 0, 0)) {
            return signatures[i].message;
        }
    }
    if (found_between(start, len, wide_name, sizeof wide_name - 1, 2, LATEST_NAME)) {
        return "an Aglar file mangled into UTF-16, as PowerShell's '>' does; that cannot be "
               "undone, so encrypt again with -o";
    }
    if (found_between(start, len, "AGLAR\r", 6, 0, LATEST_NAME) ||
        found_between(start, len, "AGLAR\n", 6, 0, LATEST_NAME)) {
        return "an Aglar file mangled by a text-mode transfer, which changed its line endings or "
               "encoding; copy it again as binary";
    }
    return is_openpgp_message(start, len) ? an_openpgp_file : NOT_AGLAR;
}
