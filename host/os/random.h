/* The system's randomness. */
#ifndef AGLAR_HOST_OS_RANDOM_H
#define AGLAR_HOST_OS_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool aglar_os_random(uint8_t *out, size_t len);

#endif
