/* The NIST LWC and SUPERCOP interface of one AEAD. */
#include "aglar.h"
#include "api.h"

/* SUPERCOP's header renames these functions; other harnesses have none. */
#ifdef __has_include
#if __has_include("crypto_aead.h")
#include "crypto_aead.h"
#endif
#endif

int crypto_aead_encrypt(unsigned char *c, unsigned long long *clen, const unsigned char *m,
                        unsigned long long mlen, const unsigned char *ad, unsigned long long adlen,
                        const unsigned char *nsec, const unsigned char *npub,
                        const unsigned char *k)
{
    (void)nsec;
    *clen = mlen + CRYPTO_ABYTES;
    return aglar_aead_encrypt(&ALGORITHM, c, m, (size_t)mlen, ad, (size_t)adlen, npub, k);
}

int crypto_aead_decrypt(unsigned char *m, unsigned long long *mlen, unsigned char *nsec,
                        const unsigned char *c, unsigned long long clen, const unsigned char *ad,
                        unsigned long long adlen, const unsigned char *npub, const unsigned char *k)
{
    const int status =
        aglar_aead_decrypt(&ALGORITHM, m, c, (size_t)clen, ad, (size_t)adlen, npub, k);

    (void)nsec;
    *mlen = status == AGLAR_OK ? clen - CRYPTO_ABYTES : 0;
    return status == AGLAR_OK ? 0 : -1;
}
