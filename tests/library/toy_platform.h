/* A platform with no dependency. Its base64 and UTF-16 are real. Its scrypt and X25519 are toys
 * with the right shape, so they open only files that they wrote. */
#ifndef AGLAR_TESTS_TOY_PLATFORM_H
#define AGLAR_TESTS_TOY_PLATFORM_H

#include "aglar/push.h"

typedef struct toy_calls {
    size_t count;    /* to any entry */
    size_t fails_at; /* the call that fails, counting from 1 */
    size_t scrypt, x25519;
} toy_calls;

aglar_platform toy_platform(toy_calls *calls);

aglar_key random_key(int kind);

static inline aglar_bytes bytes_of_text(const char *text)
{
    size_t len = 0;

    while (text[len] != '\0') {
        len++;
    }
    return (aglar_bytes){(const uint8_t *)text, len};
}

/* Bytes in memory that grow, and are read in pieces of random size. Free `bytes`. */
typedef struct memory_file {
    uint8_t *bytes;
    size_t len, at;
    size_t calls, fails_at;
} memory_file;

bool memory_write(void *file, const uint8_t *data, size_t len);
bool memory_read(void *file, uint8_t *out, size_t len, size_t *got);
bool memory_seek(void *file, uint64_t offset);
bool memory_measure(void *file, uint64_t *size);

#endif
