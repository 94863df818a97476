/* The file format's ciphers, on the back end that the user chose. */
#ifndef AGLAR_CLI_CRYPT_HEADER_CIPHERS_H
#define AGLAR_CLI_CRYPT_HEADER_CIPHERS_H

#include <aglar/stream.h>

enum { FILE_CIPHER_COUNT = 5 };

/* The first is the default. */
extern const aglar_stream_cipher *const file_ciphers[FILE_CIPHER_COUNT];

/* NULL if the format has no id for it. */
const aglar_stream_cipher *file_cipher_of(const aglar_aead_algorithm *aead);

/* It points into itself, so do not move it. */
typedef struct bound_cipher {
    aglar_stream_cipher cipher;
    aglar_aead_algorithm aead;
    aglar_hash_algorithm xof;
} bound_cipher;

/* `backend` may be NULL. Returns an exit status. */
int bind_cipher(bound_cipher *bound, const aglar_stream_cipher *cipher, const char *backend);

#endif
