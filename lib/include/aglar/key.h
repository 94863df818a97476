/* Keys as text with check digits, as in the command's key files (docs/format.md). No branch or
 * address depends on a key's digits. */
#ifndef AGLAR_KEY_H
#define AGLAR_KEY_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    AGLAR_KEY_SYMMETRIC = 1, /* aglar-key-... */
    AGLAR_KEY_IDENTITY = 2,  /* aglar-identity-...: an X25519 private key */
    AGLAR_KEY_RECIPIENT = 3, /* aglar-recipient-...: its public key */
    AGLAR_KEY_BARE = 4       /* just 64 hex digits: a symmetric key, if its file holds no other */
};

typedef struct aglar_key {
    int kind;
    uint8_t bytes[32];
} aglar_key;

/* Room for any key's text and a terminating zero. */
#define AGLAR_KEY_TEXT_SIZE 96

/* Takes one key, in any letter case, with nothing around it. On an error `bytes` holds zeros, and
 * `kind` is that of the prefix, or 0 with AGLAR_ERR_KEY_PREFIX. */
AGLAR_API AGLAR_MUST_CHECK int aglar_key_parse(aglar_key *key, const char *text, size_t len);

/* Writes the text and a terminating zero. Returns the text's length: 0 for an unknown kind. */
AGLAR_API size_t aglar_key_format(char text[AGLAR_KEY_TEXT_SIZE], const aglar_key *key);

/* Between len bytes and 2 * len hex digits, for keys of other sizes. Encoding gives lower case and
 * no terminator. Decoding takes either case, or returns AGLAR_ERR_KEY_DIGITS and leaves zeros. */
AGLAR_API void aglar_hex_encode(char *digits, const uint8_t *bytes, size_t len);
AGLAR_API AGLAR_MUST_CHECK int aglar_hex_decode(uint8_t *bytes, const char *digits, size_t len);

#ifdef __cplusplus
}
#endif

#endif
