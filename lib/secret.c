/* Wiping and comparing secrets, in ways that an optimiser must leave alone. */
#include "lib/secret.h"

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

bool aglar_secrets_equal(const uint8_t *a, const uint8_t *b, size_t len)
{
    uint32_t difference = 0;

    for (size_t at = 0; at < len; at += 4) {
        difference = add_difference(difference, a + at, b + at);
    }
    return no_difference(difference);
}
