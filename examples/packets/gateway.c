#include "gateway.h"

#include <string.h>

enum { BATCH = 128, INFO_ROOM = sizeof "device 4294967295" };

/* What is worked out for one packet. */
typedef struct work {
    gateway_packet *packet;
    uint8_t info[INFO_ROOM];
    uint8_t device_key[DEVICE_KEY_SIZE];
    uint8_t uplink_key[AGLAR_SCHWAEMM256_128_KEY_SIZE];
    uint8_t nonce[AGLAR_SCHWAEMM256_128_NONCE_SIZE];
} work;

/* Writes "device 7" at the end of the room, and returns its start. snprintf would take about as
 * long as the key. */
static const uint8_t *name_device(uint8_t room[INFO_ROOM], uint32_t id)
{
    static const char word[] = "device ";
    uint8_t *start = room + INFO_ROOM;

    do {
        *--start = (uint8_t)('0' + (id % 10));
        id /= 10;
    } while (id > 0);
    return memcpy(start - (sizeof word - 1), word, sizeof word - 1);
}

static bool derive_keys(const gateway *self, work *batch, size_t count)
{
    static const uint8_t uplink[] = "uplink";
    aglar_keyed_message devices[BATCH];
    aglar_keyed_message uplinks[BATCH];

    for (size_t i = 0; i < count; i++) {
        work *w = &batch[i];
        const uint8_t *info = name_device(w->info, get32(w->packet->bytes));

        devices[i] = (aglar_keyed_message){
            w->device_key,    sizeof w->device_key,   info, (size_t)(w->info + INFO_ROOM - info),
            self->master_key, sizeof self->master_key};
        uplinks[i] =
            (aglar_keyed_message){w->uplink_key,     sizeof w->uplink_key, uplink,
                                  sizeof uplink - 1, w->device_key,        sizeof w->device_key};
    }
    return aglar_derive_key_batch(&aglar_xoesch256, devices, count) == AGLAR_OK &&
           aglar_derive_key_batch(&aglar_xoesch256, uplinks, count) == AGLAR_OK;
}

static void open_batch(gateway *self, work *batch, size_t count)
{
    aglar_aead_message messages[BATCH];

    for (size_t i = 0; i < count; i++) {
        work *w = &batch[i];
        uint8_t *header = w->packet->bytes;
        uint8_t *sealed = header + PACKET_HEADER;

        memset(w->nonce, 0, sizeof w->nonce);
        memcpy(w->nonce, header, PACKET_HEADER);
        messages[i] =
            (aglar_aead_message){sealed,        sealed,        w->packet->len - PACKET_HEADER,
                                 header,        PACKET_HEADER, w->nonce,
                                 w->uplink_key, AGLAR_ERR_AUTH};
    }
    const bool all_genuine =
        aglar_aead_decrypt_batch(&aglar_schwaemm256_128, messages, count) == AGLAR_OK;

    /* In the order of arrival. A counter is believed only now that its tag has held. */
    for (size_t i = 0; i < count; i++) {
        gateway_packet *packet = batch[i].packet;
        uint32_t *last = &self->received[get32(packet->bytes)];
        const uint32_t counter = get32(packet->bytes + 4);

        packet->accepted = (all_genuine || messages[i].status == AGLAR_OK) && counter > *last;
        if (packet->accepted) {
            *last = counter;
        } else {
            aglar_wipe(messages[i].out, packet->len - PACKET_OVERHEAD);
        }
    }
}

void gateway_open(gateway *self, gateway_packet *packets, size_t count)
{
    for (size_t next = 0; next < count;) {
        work batch[BATCH];
        size_t taken = 0;

        for (; next < count && taken < BATCH; next++) {
            gateway_packet *packet = &packets[next];

            packet->accepted = false;
            if (packet->len >= PACKET_OVERHEAD && get32(packet->bytes) < self->device_count) {
                batch[taken++].packet = packet;
            }
        }
        if (taken > 0 && derive_keys(self, batch, taken)) {
            open_batch(self, batch, taken);
        }
        aglar_wipe(batch, taken * sizeof batch[0]);
    }
}
