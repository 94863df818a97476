/* What encrypted files need from the program around them, and what may open one. */
#ifndef AGLAR_PLATFORM_H
#define AGLAR_PLATFORM_H

#include <stdbool.h>

#include "key.h"

/* Each entry is one call to a library that the platform has, and returns whether it succeeded.
 * If it did not, the call that needed it returns AGLAR_ERR_PLATFORM. Leave out what you do not
 * need: a call that needs a missing entry returns AGLAR_ERR_UNSUPPORTED. */
typedef struct aglar_platform {
    void *user;

    /* For writing any file: bytes from a cryptographic generator, 32 at a time. */
    bool (*random)(void *user, uint8_t *out, size_t len);

    /* For passphrases: RFC 7914, with N = 2^work, r = 8 and p = 1. */
    bool (*scrypt)(void *user, uint8_t out[32], const uint8_t *passphrase, size_t passphrase_len,
                   const uint8_t *salt, size_t salt_len, unsigned work);

    /* For recipients and identities: RFC 7748. Where your library refuses a point because the
     * result is zero, write zeros and succeed. */
    bool (*x25519)(void *user, uint8_t out[32], const uint8_t scalar[32], const uint8_t point[32]);

    /* For armor: RFC 4648, with no line breaks. Encoding pads, and `text` has room for a
     * terminator. Decoding gets only whole groups of four valid digits, with no padding. */
    bool (*base64_encode)(void *user, char *text, const uint8_t *bytes, size_t len);
    bool (*base64_decode)(void *user, uint8_t *bytes, const char *text, size_t len);

    /* For text that was saved as UTF-16. `out` has room for 2 * len bytes of UTF-8, and a
     * byte-order mark is an ordinary character. For invalid text, give SIZE_MAX and succeed. */
    bool (*decode_utf16)(void *user, char *out, size_t *out_len, const uint8_t *in, size_t len,
                         bool big_endian);
} aglar_platform;

/* A writer takes keys and recipients, and a reader keys and identities. */
typedef struct aglar_credentials {
    const aglar_key *keys;
    size_t key_count;
    const uint8_t *passphrase; /* UTF-8 */
    size_t passphrase_len;     /* 0 for none */
} aglar_credentials;

#endif
