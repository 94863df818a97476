/*
 * aglar_aead_encrypt and aglar_aead_decrypt for one AEAD each, with the sizes in the parameters:
 *
 *   int aglar_ascon_aead128_encrypt(out, in, in_len, ad, ad_len, nonce[16], key[16]);
 *   int aglar_ascon_aead128_decrypt(out, in, in_len, ad, ad_len, nonce[16], key[16]);
 *
 * In C, gcc 11 and later and clang then warn of a nonce or key array that is too short. They
 * cannot see the size behind a pointer. The calls are inline, and cost nothing.
 */
#ifndef AGLAR_SIZED_H
#define AGLAR_SIZED_H

#include "../aglar.h"

#if defined(__cplusplus) || defined(_MSC_VER)
#define AGLAR_AT_LEAST(size) size
#else
#define AGLAR_AT_LEAST(size) static size
#endif

#define AGLAR_SIZED_CALL(name, call, aead, nonce_size, key_size)                              \
    static inline int name(uint8_t *out, const uint8_t *in, size_t in_len, const uint8_t *ad, \
                           size_t ad_len, const uint8_t nonce[AGLAR_AT_LEAST(nonce_size)],    \
                           const uint8_t key[AGLAR_AT_LEAST(key_size)])                       \
    {                                                                                         \
        return call(&(aead), out, in, in_len, ad, ad_len, nonce, key);                        \
    }

#define AGLAR_SIZED_CALLS(encrypt, decrypt, aead, nonce_size, key_size)       \
    AGLAR_SIZED_CALL(encrypt, aglar_aead_encrypt, aead, nonce_size, key_size) \
    AGLAR_MUST_CHECK AGLAR_SIZED_CALL(decrypt, aglar_aead_decrypt, aead, nonce_size, key_size)

AGLAR_SIZED_CALLS(aglar_schwaemm128_128_encrypt, aglar_schwaemm128_128_decrypt,
                  aglar_schwaemm128_128, AGLAR_SCHWAEMM128_128_NONCE_SIZE,
                  AGLAR_SCHWAEMM128_128_KEY_SIZE)
AGLAR_SIZED_CALLS(aglar_schwaemm192_192_encrypt, aglar_schwaemm192_192_decrypt,
                  aglar_schwaemm192_192, AGLAR_SCHWAEMM192_192_NONCE_SIZE,
                  AGLAR_SCHWAEMM192_192_KEY_SIZE)
AGLAR_SIZED_CALLS(aglar_schwaemm256_128_encrypt, aglar_schwaemm256_128_decrypt,
                  aglar_schwaemm256_128, AGLAR_SCHWAEMM256_128_NONCE_SIZE,
                  AGLAR_SCHWAEMM256_128_KEY_SIZE)
AGLAR_SIZED_CALLS(aglar_schwaemm256_256_encrypt, aglar_schwaemm256_256_decrypt,
                  aglar_schwaemm256_256, AGLAR_SCHWAEMM256_256_NONCE_SIZE,
                  AGLAR_SCHWAEMM256_256_KEY_SIZE)
AGLAR_SIZED_CALLS(aglar_gimli_cipher_encrypt, aglar_gimli_cipher_decrypt, aglar_gimli_cipher,
                  AGLAR_GIMLI_CIPHER_NONCE_SIZE, AGLAR_GIMLI_CIPHER_KEY_SIZE)
AGLAR_SIZED_CALLS(aglar_ascon_aead128_encrypt, aglar_ascon_aead128_decrypt, aglar_ascon_aead128,
                  AGLAR_ASCON_AEAD128_NONCE_SIZE, AGLAR_ASCON_AEAD128_KEY_SIZE)

#undef AGLAR_SIZED_CALLS
#undef AGLAR_SIZED_CALL
#undef AGLAR_AT_LEAST

#endif
