/* The NIST LWC and SUPERCOP interface of one hash. */
#include "aglar.h"
#include "api.h"

/* SUPERCOP's header renames this function; other harnesses have none. */
#ifdef __has_include
#if __has_include("crypto_hash.h")
#include "crypto_hash.h"
#endif
#endif

int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen)
{
    return aglar_hash(&ALGORITHM, out, CRYPTO_BYTES, in, (size_t)inlen);
}
