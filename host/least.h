/* The lesser of two sizes. */
#ifndef AGLAR_HOST_LEAST_H
#define AGLAR_HOST_LEAST_H

#include <stddef.h>

static inline size_t aglar_least(size_t a, size_t b)
{
    return a < b ? a : b;
}

#endif
