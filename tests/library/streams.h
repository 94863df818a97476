/* What the tests of <aglar/stream.h> share. */
#ifndef AGLAR_TESTS_STREAMS_H
#define AGLAR_TESTS_STREAMS_H

#include <string.h>

#include "aglar/stream.h"
#include "lib/algorithm_list.h"

#define COUNT_STREAM_CIPHER(id, descriptor, aead, xof) COUNTED_STREAM_CIPHER_##id,
enum { AGLAR_EACH_STREAM_CIPHER(COUNT_STREAM_CIPHER) STREAM_CIPHER_COUNT };

#define LIST_STREAM_CIPHER(id, descriptor, aead, xof) &(descriptor),
static const aglar_stream_cipher *const stream_ciphers[] = {
    AGLAR_EACH_STREAM_CIPHER(LIST_STREAM_CIPHER)};

typedef struct unread_bytes {
    const uint8_t *at;
    size_t len;
} unread_bytes;

static inline size_t read_bytes(void *user, uint8_t *out, size_t len)
{
    unread_bytes *unread = user;

    len = len < unread->len ? len : unread->len;
    memcpy(out, unread->at, len);
    unread->at += len;
    unread->len -= len;
    return len;
}

/* A source that accepts every cipher. */
static inline aglar_stream_source source_of(unread_bytes *unread)
{
    return (aglar_stream_source){read_bytes, unread, stream_ciphers, STREAM_CIPHER_COUNT};
}

/* The stream cipher of this AEAD, on the descriptor given. */
static inline aglar_stream_cipher stream_cipher_on(const aglar_aead_algorithm *aead)
{
    size_t i = 0;

    while (stream_ciphers[i]->aead != aglar_aead_find(aglar_aead_name(aead))) {
        i++;
    }
    return (aglar_stream_cipher){aead, stream_ciphers[i]->xof, stream_ciphers[i]->id};
}

#endif
