/* The receiving half of a gateway for device.c, in C. docs/packets.md explains it. */
#ifndef GATEWAY_H
#define GATEWAY_H

#include <stdbool.h>

#include "packet.h"

typedef struct gateway {
    uint8_t master_key[32];
    uint32_t *received; /* for each id, the counter of the last packet accepted; 0 at first */
    size_t device_count;
} gateway;

typedef struct gateway_packet {
    uint8_t *bytes;
    size_t len;
    bool accepted; /* set by gateway_open */
} gateway_packet;

/* Opens packets in place. An accepted one then has its len - PACKET_OVERHEAD bytes of data after
 * its header; no other holds any plaintext. Store `received` for good before you act on the data.
 */
void gateway_open(gateway *self, gateway_packet *packets, size_t count);

#endif
