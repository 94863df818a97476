/* What the file format needs from outside: the system's randomness, and OpenSSL's scrypt and
 * X25519. Those that return an int give an exit status, and have reported any failure. */
#ifndef AGLAR_CLI_CRYPT_KEYS_PRIMITIVES_H
#define AGLAR_CLI_CRYPT_KEYS_PRIMITIVES_H

#include "cli/crypt/keys/key_file.h"

/* A recipient slot's secret: the shared secret, then the two public keys. */
enum { EPHEMERAL_AT = KEY_SIZE, RECIPIENT_AT = 2 * KEY_SIZE, SLOT_SECRET_ROOM = 3 * KEY_SIZE };

int random_bytes(uint8_t *out, size_t len);

/* Call the one before X25519 and the other before scrypt. They say what this build lacks. */
int require_openssl(void);
int require_scrypt(void);

int stretch_passphrase(uint8_t secret[KEY_SIZE], const char *passphrase, size_t len,
                       const uint8_t *salt, unsigned work);

/* The memory that takes, in bytes. */
static inline uint64_t scrypt_memory(unsigned work)
{
    return UINT64_C(1024) << work;
}

/* A private key, ready for many agreements: making one costs as much as an agreement. */
typedef struct x25519_key {
    uint8_t public_key[KEY_SIZE];
    void *exchange;
} x25519_key;

/* Call x25519_close whatever the result. */
int x25519_open(x25519_key *key, const uint8_t private_key[KEY_SIZE]);
void x25519_close(x25519_key *key);

/* *usable is false, with no report, for a peer that makes the shared secret zero. */
int x25519_agree(uint8_t shared[KEY_SIZE], bool *usable, const x25519_key *key,
                 const uint8_t peer[KEY_SIZE]);

#endif
