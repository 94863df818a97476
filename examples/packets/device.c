#include "device.h"

#include <aglar/sized.h>
#include <string.h>

/* Counters are reserved this many at a time, to spare the flash. A reboot skips the rest. */
#define RESERVATION UINT32_C(1024)

/* A record is `reserved`, `received`, and a MAC that exposes a torn write. */
enum { RECORD_FIELDS = 8, RECORD_MAC = DEVICE_RECORD_SIZE - RECORD_FIELDS };

static bool derive(uint8_t out[16], const char *use, const uint8_t key[DEVICE_KEY_SIZE])
{
    return aglar_derive_key(&aglar_xoesch256, out, 16, (const uint8_t *)use, strlen(use), key,
                            DEVICE_KEY_SIZE) == AGLAR_OK;
}

/* Writes both slots, the safe one last, so that a cut at any point leaves a whole record. */
static bool save(device *self, uint32_t reserved, uint32_t received)
{
    uint8_t record[DEVICE_RECORD_SIZE];
    put32(record, reserved);
    put32(record + 4, received);
    if (aglar_mac(&aglar_xoesch256, record + RECORD_FIELDS, RECORD_MAC, record, RECORD_FIELDS,
                  self->record_key, sizeof self->record_key) != AGLAR_OK) {
        return false;
    }
    for (unsigned copy = 0; copy < 2; copy++) {
        if (!self->storage->write(1 - self->safe_slot, record)) {
            return false;
        }
        self->safe_slot = 1 - self->safe_slot;
    }
    self->reserved = reserved;
    self->received = received;
    return true;
}

bool device_provision(const uint8_t key[DEVICE_KEY_SIZE], const device_storage *storage)
{
    device fresh = {.storage = storage};
    const bool saved = derive(fresh.record_key, "record", key) && save(&fresh, 0, 0);
    aglar_wipe(&fresh, sizeof fresh);
    return saved;
}

bool device_start(device *self, uint32_t id, const uint8_t key[DEVICE_KEY_SIZE],
                  const device_storage *storage)
{
    *self = (device){.storage = storage, .id = id};
    const bool keyed = derive(self->uplink_key, "uplink", key) &&
                       derive(self->downlink_key, "downlink", key) &&
                       derive(self->record_key, "record", key);
    /* Either whole record will do: nothing is acted on until both hold it. */
    for (unsigned slot = 0; keyed && slot < 2; slot++) {
        uint8_t record[DEVICE_RECORD_SIZE];
        storage->read(slot, record);
        if (aglar_mac_verify(&aglar_xoesch256, record + RECORD_FIELDS, RECORD_MAC, record,
                             RECORD_FIELDS, self->record_key,
                             sizeof self->record_key) == AGLAR_OK) {
            self->sent = self->reserved = get32(record);
            self->received = get32(record + 4);
            self->safe_slot = slot;
            return true;
        }
    }
    /* With no counter left, it neither seals nor opens, even if this result is ignored. */
    self->sent = self->reserved = self->received = UINT32_MAX;
    return false;
}

bool device_seal(device *self, uint8_t *packet, const uint8_t *data, size_t len)
{
    if (self->sent == self->reserved &&
        (self->reserved > UINT32_MAX - RESERVATION ||
         !save(self, self->reserved + RESERVATION, self->received))) {
        return false;
    }
    uint8_t nonce[AGLAR_SCHWAEMM256_128_NONCE_SIZE] = {0};
    put32(packet, self->id);
    put32(packet + 4, ++self->sent);
    memcpy(nonce, packet, PACKET_HEADER);
    return aglar_schwaemm256_128_encrypt(packet + PACKET_HEADER, data, len, packet, PACKET_HEADER,
                                         nonce, self->uplink_key) == AGLAR_OK;
}

bool device_open(device *self, uint8_t *data, const uint8_t *packet, size_t packet_len)
{
    if (packet_len < PACKET_OVERHEAD || get32(packet + 4) <= self->received) {
        return false;
    }
    uint8_t nonce[AGLAR_SCHWAEMM256_128_NONCE_SIZE] = {0};
    memcpy(nonce, packet, PACKET_HEADER);
    /* The counter is believed only once the tag holds, and stored before the data is used. */
    if (aglar_schwaemm256_128_decrypt(data, packet + PACKET_HEADER, packet_len - PACKET_HEADER,
                                      packet, PACKET_HEADER, nonce,
                                      self->downlink_key) == AGLAR_OK &&
        save(self, self->reserved, get32(packet + 4))) {
        return true;
    }
    aglar_wipe(data, packet_len - PACKET_OVERHEAD);
    return false;
}
