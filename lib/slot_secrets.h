/* The secrets of passphrase and recipient slots, through the platform's scrypt and X25519. */
#ifndef AGLAR_LIB_SLOT_SECRETS_H
#define AGLAR_LIB_SLOT_SECRETS_H

#include "aglar/push.h"
#include "lib/stream_format.h"

static inline int platform_status(bool succeeded)
{
    return succeeded ? AGLAR_OK : AGLAR_ERR_PLATFORM;
}

static inline bool is_symmetric_key(const aglar_key *key)
{
    return key->kind == AGLAR_KEY_SYMMETRIC || key->kind == AGLAR_KEY_BARE;
}

int aglar_platform_random(const aglar_platform *platform, uint8_t out[AGLAR_STREAM_KEY_SIZE]);

int aglar_passphrase_secret(uint8_t secret[AGLAR_STREAM_KEY_SIZE],
                            const aglar_credentials *credentials, const uint8_t *salt,
                            unsigned work, const aglar_platform *platform);

/* X25519 would reduce a value of 2^255 - 19 or more, and the identity's owner derive another. */
bool aglar_recipient_is_canonical(const aglar_key *recipient);

/* Under a fresh ephemeral key. AGLAR_ERR_RECIPIENT if anyone could compute it. */
int aglar_recipient_secret(uint8_t secret[STREAM_MAX_SECRET_SIZE], const aglar_key *recipient,
                           const aglar_platform *platform);

/* What that was for this slot, if it is the identity's. AGLAR_ERR_LOCKED if anyone could tell. */
int aglar_identity_secret(uint8_t secret[STREAM_MAX_SECRET_SIZE], const aglar_key *identity,
                          const aglar_key *recipient, const aglar_stream_slot *slot,
                          const aglar_platform *platform);

#endif
