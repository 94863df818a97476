/* The device's end of a link to a gateway. docs/packets.md explains it. */
#ifndef DEVICE_H
#define DEVICE_H

#include <stdbool.h>

#include "packet.h"

enum { DEVICE_RECORD_SIZE = 16 };

/* Slots 0 and 1 each hold a record, in pages that are erased apart. `write` returns true only
 * once the record is there for good. A power cut may leave anything in the slot being written. */
typedef struct device_storage {
    void (*read)(unsigned slot, uint8_t record[DEVICE_RECORD_SIZE]);
    bool (*write)(unsigned slot, const uint8_t record[DEVICE_RECORD_SIZE]);
} device_storage;

typedef struct device {
    const device_storage *storage;
    uint8_t uplink_key[16], downlink_key[16], record_key[16];
    uint32_t id;
    uint32_t sent;      /* no higher counter has been used */
    uint32_t reserved;  /* the storage says that counters up to here may have been */
    uint32_t received;  /* the counter of the last packet accepted */
    unsigned safe_slot; /* holds a whole record, at least as new as the three above */
} device;

/* In the factory, once for each key: a second time would repeat its nonces. */
bool device_provision(const uint8_t key[DEVICE_KEY_SIZE], const device_storage *storage);

/* At every boot. False if both records are lost: then the device needs a new key. */
bool device_start(device *self, uint32_t id, const uint8_t key[DEVICE_KEY_SIZE],
                  const device_storage *storage);

/* Writes len + PACKET_OVERHEAD bytes. False if the storage fails or the counters are used up. */
bool device_seal(device *self, uint8_t *packet, const uint8_t *data, size_t len);

/* Writes packet_len - PACKET_OVERHEAD bytes. False for a forgery, a replay or failed storage. */
bool device_open(device *self, uint8_t *data, const uint8_t *packet, size_t packet_len);

#endif
