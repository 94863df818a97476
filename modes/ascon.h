/* What lib/ needs of Ascon beyond its modes. */
#ifndef AGLAR_MODES_ASCON_H
#define AGLAR_MODES_ASCON_H

#include "modes/mode.h"

extern const aglar_mode aglar_ascon_cxof128_mode;

/* Starts Ascon-CXOF128 with a customization string, in a sponge that has its back end. */
void aglar_ascon_customize(aglar_sponge *sponge, const uint8_t *custom, size_t len);

#endif
