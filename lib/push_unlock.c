/* The order in which credentials are tried on a header's slots: the cheapest first. */
#include "lib/push_state.h"
#include "lib/slot_secrets.h"

/* Each of these returns AGLAR_ERR_LOCKED to have the next one tried. */

static int try_secret(aglar_reader *reader, const aglar_stream_slot *slot, const uint8_t *secret)
{
    return aglar_stream_unseal(reader->stream.private_keys, reader->stream.cipher,
                               reader->private_chunks.private_bytes, slot->type,
                               slot->private_sealed, secret);
}

static int try_key(aglar_reader *reader, const aglar_key *key)
{
    const aglar_stream_slot *slot = NULL;
    int status = AGLAR_ERR_LOCKED;

    while (status == AGLAR_ERR_LOCKED && aglar_reader_next_slot(reader, AGLAR_SLOT_KEY, &slot)) {
        status = try_secret(reader, slot, key->bytes);
    }
    return status;
}

static int try_identity(aglar_reader *reader, const aglar_key *identity,
                        const aglar_platform *platform)
{
    const aglar_stream_slot *slot = NULL;
    uint8_t secret[STREAM_MAX_SECRET_SIZE];
    aglar_key recipient;

    if (!aglar_reader_next_slot(reader, AGLAR_SLOT_RECIPIENT, &slot)) {
        return AGLAR_ERR_LOCKED;
    }
    int status = aglar_key_recipient(&recipient, identity, platform);
    if (status != AGLAR_OK) {
        return status;
    }
    do {
        status = aglar_identity_secret(secret, identity, &recipient, slot, platform);
        if (status == AGLAR_OK) {
            status = try_secret(reader, slot, secret);
        }
    } while (status == AGLAR_ERR_LOCKED &&
             aglar_reader_next_slot(reader, AGLAR_SLOT_RECIPIENT, &slot));
    aglar_wipe(secret, sizeof secret);
    return status;
}

static int try_passphrase(aglar_reader *reader, const aglar_credentials *given,
                          const aglar_platform *platform)
{
    const uint8_t *salt = reader->private_chunks.private_bytes + STREAM_SALT_AT;
    const aglar_stream_slot *slot = NULL;
    uint8_t secret[AGLAR_STREAM_KEY_SIZE];

    if (!aglar_reader_next_slot(reader, AGLAR_SLOT_PASSPHRASE, &slot)) {
        return AGLAR_ERR_LOCKED;
    }
    int status = aglar_passphrase_secret(secret, given, salt, slot->work, platform);
    if (status == AGLAR_OK) {
        status = try_secret(reader, slot, secret);
    }
    aglar_wipe(secret, sizeof secret);
    return status;
}

bool aglar_reader_next_slot(const aglar_reader *reader, uint8_t type,
                            const aglar_stream_slot **slot)
{
    const aglar_stream_slot *slots = reader->private_setup->slots;

    for (size_t i = *slot == NULL ? 0 : (size_t)(*slot - slots) + 1; i < reader->slot_count; i++) {
        if (slots[i].type == type) {
            *slot = &slots[i];
            return true;
        }
    }
    return false;
}

int aglar_reader_unlock(aglar_reader *reader, const aglar_credentials *credentials,
                        const aglar_platform *platform)
{
    chunk_buffer *buffer = &reader->private_chunks;
    int status = AGLAR_ERR_LOCKED;

    if (buffer->private_status != AGLAR_NEEDS_UNLOCK) {
        return buffer->private_status < 0 ? buffer->private_status : AGLAR_ERR_STATE;
    }
    for (size_t i = 0; status == AGLAR_ERR_LOCKED && i < credentials->key_count; i++) {
        if (is_symmetric_key(&credentials->keys[i])) {
            status = try_key(reader, &credentials->keys[i]);
        }
    }
    for (size_t i = 0; status == AGLAR_ERR_LOCKED && i < credentials->key_count; i++) {
        if (credentials->keys[i].kind == AGLAR_KEY_IDENTITY) {
            status = try_identity(reader, &credentials->keys[i], platform);
        }
    }
    if (status == AGLAR_ERR_LOCKED && credentials->passphrase_len > 0) {
        status = try_passphrase(reader, credentials, platform);
    }
    if (status == AGLAR_OK) {
        buffer->private_flags |= READER_HAS_FILE_KEY;
        status = aglar_reader_open_header(reader);
        buffer->private_status = (int8_t)status;
    } else if (status == AGLAR_ERR_ENGINE) {
        buffer->private_status = AGLAR_ERR_ENGINE;
    }
    return status;
}
