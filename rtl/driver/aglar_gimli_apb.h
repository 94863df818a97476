/* The driver of aglar_gimli_apb.v, as the `permute` of an aglar_engine. See docs/hardware.md. */
#ifndef AGLAR_GIMLI_APB_H
#define AGLAR_GIMLI_APB_H

#include <stdbool.h>
#include <stdint.h>

/* The engine's `user`. One call at a time may use a peripheral. */
typedef struct aglar_gimli_apb {
    volatile uint32_t *registers;
    uint32_t polls; /* the time-out, in reads of STATUS: 64 is enough for every core */
} aglar_gimli_apb;

/* Define both first, if a plain volatile access does not reach your bus. */
#ifndef AGLAR_GIMLI_APB_READ
#define AGLAR_GIMLI_APB_READ(device, index) ((device)->registers[index])
#define AGLAR_GIMLI_APB_WRITE(device, index, value) ((device)->registers[index] = (value))
#endif

/* Registers, as indices of 32-bit words. */
enum { AGLAR_GIMLI_APB_STATUS, AGLAR_GIMLI_APB_CONTROL, AGLAR_GIMLI_APB_DATA };

#define AGLAR_GIMLI_APB_SIGNATURE UINT32_C(0x47310000)
#define AGLAR_GIMLI_APB_READY UINT32_C(2)
#define AGLAR_GIMLI_APB_FINISHED UINT32_C(4)
#define AGLAR_GIMLI_APB_CLEAR UINT32_C(1)

/* Every bit of STATUS must match, so that a dead bus, a fault or a stray word never passes. */
static inline bool aglar_gimli_apb_await(const aglar_gimli_apb *device, uint32_t flags,
                                         uint32_t ignored)
{
    for (uint32_t poll = 0; poll < device->polls; poll++) {
        const uint32_t status = AGLAR_GIMLI_APB_READ(device, AGLAR_GIMLI_APB_STATUS);
        if ((status & ~ignored) == (AGLAR_GIMLI_APB_SIGNATURE | flags)) {
            return true;
        }
    }
    return false;
}

/* Returns 0, or -1 after it has told the peripheral to clear itself for the next call. */
static inline int aglar_gimli_apb_permute(void *user, uint32_t *state, unsigned steps)
{
    const aglar_gimli_apb *device = (const aglar_gimli_apb *)user;
    (void)steps; /* Gimli always has 24 rounds. */

    bool ok = aglar_gimli_apb_await(device, 0, AGLAR_GIMLI_APB_FINISHED);
    for (unsigned i = 0; ok && i < 12; i++) {
        AGLAR_GIMLI_APB_WRITE(device, AGLAR_GIMLI_APB_DATA, state[i]);
    }
    ok = ok && aglar_gimli_apb_await(device, AGLAR_GIMLI_APB_READY, 0);
    for (unsigned i = 0; ok && i < 12; i++) {
        state[i] = AGLAR_GIMLI_APB_READ(device, AGLAR_GIMLI_APB_DATA);
    }
    /* A reset among the reads would have given zeros. */
    if (ok && aglar_gimli_apb_await(device, AGLAR_GIMLI_APB_FINISHED, 0)) {
        return 0;
    }
    AGLAR_GIMLI_APB_WRITE(device, AGLAR_GIMLI_APB_CONTROL, AGLAR_GIMLI_APB_CLEAR);
    return -1;
}

#endif
