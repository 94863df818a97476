/* Wiping and comparing secrets, in ways that an optimiser must leave alone. */
#include "aglar.h"
#include "perm/words.h"

void aglar_wipe(void *secret, size_t len)
{
#if defined(__GNUC__) && !defined(AGLAR_SMALL)
    if (len > 0) {
        __builtin_memset(secret, 0, len);
        __asm__ volatile("" : : "r"(secret) : "memory");
    }
#else
    for (size_t i = 0; i < len; i++) {
        ((volatile uint8_t *)secret)[i] = 0;
    }
#endif
}

int aglar_equal(const void *a, const void *b, size_t len)
{
    return no_difference(bytes_difference(a, b, len));
}
