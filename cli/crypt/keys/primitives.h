/* What the file format needs from outside: the system's randomness, and OpenSSL's scrypt and
 * X25519. Those that return an int give an exit status, and have reported any failure. */
#ifndef AGLAR_CLI_CRYPT_KEYS_PRIMITIVES_H
#define AGLAR_CLI_CRYPT_KEYS_PRIMITIVES_H

#include "cli/crypt/keys/key_text.h"

/* A recipient slot's secret: the shared secret, then the two public keys. */
enum { EPHEMERAL_AT = KEY_SIZE, RECIPIENT_AT = 2 * KEY_SIZE, SLOT_SECRET_ROOM = 3 * KEY_SIZE };

int random_bytes(uint8_t *out, size_t len);

/* Call it before the rest. In a build without OpenSSL, it says which options are missing. */
int require_openssl(void);

int stretch_passphrase(uint8_t secret[KEY_SIZE], const char *passphrase, size_t len,
                       const uint8_t *salt, unsigned work);

/* The memory that takes, in bytes. */
static inline uint64_t scrypt_memory(unsigned work)
{
    return UINT64_C(1024) << work;
}

int x25519_public_key(uint8_t public_key[KEY_SIZE], const uint8_t private_key[KEY_SIZE]);

/* *usable is false, with no report, for a peer that makes the shared secret zero. */
int x25519_agree(uint8_t shared[KEY_SIZE], bool *usable, const uint8_t private_key[KEY_SIZE],
                 const uint8_t peer[KEY_SIZE]);

#endif
