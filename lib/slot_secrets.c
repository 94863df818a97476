#include "lib/slot_secrets.h"

int aglar_platform_random(const aglar_platform *platform, uint8_t out[AGLAR_STREAM_KEY_SIZE])
{
    return platform->random == NULL
               ? AGLAR_ERR_UNSUPPORTED
               : platform_status(platform->random(platform->user, out, AGLAR_STREAM_KEY_SIZE));
}

int aglar_passphrase_secret(uint8_t secret[AGLAR_STREAM_KEY_SIZE],
                            const aglar_credentials *credentials, const uint8_t *salt,
                            unsigned work, const aglar_platform *platform)
{
    static const char scrypt_label[] AGLAR_IN_FLASH = "aglar v1 scrypt";
    const size_t label_len = sizeof scrypt_label - 1;
    uint8_t labelled[sizeof scrypt_label - 1 + AGLAR_STREAM_SALT_SIZE];

    if (platform->scrypt == NULL) {
        return AGLAR_ERR_UNSUPPORTED;
    }
    for (size_t i = 0; i < label_len; i++) {
        labelled[i] = (uint8_t)AGLAR_FLASH_BYTE(scrypt_label[i]);
    }
    stream_copy(labelled + label_len, salt, AGLAR_STREAM_SALT_SIZE);
    return platform_status(platform->scrypt(platform->user, secret, credentials->passphrase,
                                            credentials->passphrase_len, labelled, sizeof labelled,
                                            work));
}

static int platform_x25519(const aglar_platform *platform, uint8_t *out, const uint8_t *scalar,
                           const uint8_t *point)
{
    return platform->x25519 == NULL
               ? AGLAR_ERR_UNSUPPORTED
               : platform_status(platform->x25519(platform->user, out, scalar, point));
}

static int derive_public_key(const aglar_platform *platform, uint8_t *out, const uint8_t *scalar)
{
    uint8_t base_point[STREAM_X25519_SIZE] = {0};

    base_point[0] = 9; /* not in the initializer, which AVR would keep in RAM */
    return platform_x25519(platform, out, scalar, base_point);
}

int aglar_key_recipient(aglar_key *recipient, const aglar_key *identity,
                        const aglar_platform *platform)
{
    aglar_key made = {.kind = AGLAR_KEY_RECIPIENT};
    const int status = identity->kind == AGLAR_KEY_IDENTITY
                           ? derive_public_key(platform, made.bytes, identity->bytes)
                           : AGLAR_ERR_ARGUMENT;

    *recipient = status == AGLAR_OK ? made : (aglar_key){0};
    return status;
}

bool aglar_recipient_is_canonical(const aglar_key *recipient)
{
    const uint8_t *value = recipient->bytes;
    size_t top = STREAM_X25519_SIZE - 1;

    if (value[top] != 0x7F) {
        return value[top] < 0x7F;
    }
    do {
        top--;
    } while (top > 0 && value[top] == 0xFF);
    return top > 0 || value[0] < 0xED;
}

int aglar_recipient_secret(uint8_t secret[STREAM_MAX_SECRET_SIZE], const aglar_key *recipient,
                           const aglar_platform *platform)
{
    uint8_t ephemeral[STREAM_X25519_SIZE];
    int status = aglar_platform_random(platform, ephemeral);

    if (status == AGLAR_OK) {
        status = derive_public_key(platform, secret + STREAM_EPHEMERAL_AT, ephemeral);
    }
    if (status == AGLAR_OK) {
        status = platform_x25519(platform, secret, ephemeral, recipient->bytes);
    }
    aglar_wipe(ephemeral, sizeof ephemeral);
    stream_copy(secret + STREAM_RECIPIENT_AT, recipient->bytes, STREAM_X25519_SIZE);
    return status == AGLAR_OK && stream_secret_is_void(AGLAR_SLOT_RECIPIENT, secret)
               ? AGLAR_ERR_RECIPIENT
               : status;
}

int aglar_identity_secret(uint8_t secret[STREAM_MAX_SECRET_SIZE], const aglar_key *identity,
                          const aglar_key *recipient, const aglar_stream_slot *slot,
                          const aglar_platform *platform)
{
    const int status = platform_x25519(platform, secret, identity->bytes, slot->ephemeral);

    stream_copy(secret + STREAM_EPHEMERAL_AT, slot->ephemeral, STREAM_X25519_SIZE);
    stream_copy(secret + STREAM_RECIPIENT_AT, recipient->bytes, STREAM_X25519_SIZE);
    return status == AGLAR_OK && stream_secret_is_void(AGLAR_SLOT_RECIPIENT, secret)
               ? AGLAR_ERR_LOCKED
               : status;
}
