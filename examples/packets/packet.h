/* What both ends of the link know of a packet. docs/packets.md explains it. */
#ifndef PACKET_H
#define PACKET_H

#include <aglar.h>

/* A packet is a header (the device's id and a counter), the ciphertext and a tag. */
enum { PACKET_HEADER = 8, PACKET_OVERHEAD = PACKET_HEADER + AGLAR_SCHWAEMM256_128_TAG_SIZE };

enum { DEVICE_KEY_SIZE = 32 };

static inline void put32(uint8_t *out, uint32_t value)
{
    for (unsigned i = 0; i < 4; i++) {
        out[i] = (uint8_t)(value >> (24 - (8 * i)));
    }
}

static inline uint32_t get32(const uint8_t *in)
{
    return (uint32_t)in[0] << 24 | (uint32_t)in[1] << 16 | (uint32_t)in[2] << 8 | in[3];
}

#endif
