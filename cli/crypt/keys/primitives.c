#include "cli/crypt/keys/primitives.h"

#include "cli/console/report.h"
#include "cli/text/number.h"
#include "host/least.h"

#include <aglar/stream.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#ifdef __APPLE__
#include <sys/random.h>
#endif

int random_bytes(uint8_t *out, size_t len)
{
    enum { MOST = 256 }; /* in one call */

    for (size_t at = 0; at < len; at += MOST) {
        if (getentropy(out + at, aglar_least(len - at, MOST)) != 0) {
            return cli_error("cannot get random bytes from the system: %s", strerror(errno));
        }
    }
    return CLI_OK;
}

#ifdef AGLAR_HAVE_OPENSSL

#include <openssl/crypto.h>
#include <openssl/err.h>
#include <openssl/evp.h>

int require_openssl(void)
{
#if OPENSSL_VERSION_NUMBER >= 0x30000000L
    /* Left to start by itself, OpenSSL 3.0 crashes if it lacks the memory. */
    if (OSSL_LIB_CTX_get0_global_default() == NULL) {
        return cli_error("OpenSSL cannot start: out of memory");
    }
#endif
    return CLI_OK;
}

static const char *openssl_reason(void)
{
    const char *reason = ERR_reason_error_string(ERR_get_error());

    return reason != NULL ? reason : "OpenSSL gives no reason";
}

#define FIPS_CAUSE "OpenSSL is in FIPS mode, which forbids it; key files work here, but not "

static bool in_fips_mode(void)
{
#if defined(LIBRESSL_VERSION_NUMBER)
    return false;
#elif OPENSSL_VERSION_NUMBER >= 0x30000000L
    return EVP_default_properties_is_fips_enabled(NULL) != 0;
#else
    return FIPS_mode() != 0;
#endif
}

static int x25519_status(bool succeeded)
{
    if (succeeded) {
        return CLI_OK;
    }
    return cli_error("X25519 failed: %s",
                     in_fips_mode() ? FIPS_CAUSE "recipients or identities" : openssl_reason());
}

int x25519_open(x25519_key *key, const uint8_t private_key[KEY_SIZE])
{
    EVP_PKEY *pair = EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, NULL, private_key, KEY_SIZE);
    size_t len = KEY_SIZE;

    *key = (x25519_key){.exchange = pair != NULL ? EVP_PKEY_CTX_new(pair, NULL) : NULL};
    const bool ready = key->exchange != NULL && EVP_PKEY_derive_init(key->exchange) == 1 &&
                       EVP_PKEY_get_raw_public_key(pair, key->public_key, &len) == 1;
    EVP_PKEY_free(pair);
    return x25519_status(ready);
}

void x25519_close(x25519_key *key)
{
    EVP_PKEY_CTX_free(key->exchange);
}

int x25519_agree(uint8_t shared[KEY_SIZE], bool *usable, const x25519_key *key,
                 const uint8_t peer[KEY_SIZE])
{
    EVP_PKEY *theirs = EVP_PKEY_new_raw_public_key(EVP_PKEY_X25519, NULL, peer, KEY_SIZE);
    size_t len = KEY_SIZE;
    const bool ready = theirs != NULL && EVP_PKEY_derive_set_peer(key->exchange, theirs) == 1;

    /* OpenSSL itself refuses a zero result. */
    *usable = ready && EVP_PKEY_derive(key->exchange, shared, &len) == 1;
    if (ready && !*usable) {
        ERR_clear_error();
    }
    EVP_PKEY_free(theirs);
    return x25519_status(ready);
}

#else

int require_openssl(void)
{
    return cli_error("this build lacks OpenSSL, so it has key files but no passphrases (-p, "
                     "--passphrase-file), recipients (-r) or identities (keygen --pair)");
}

int x25519_open(x25519_key *key, const uint8_t private_key[KEY_SIZE])
{
    (void)private_key;
    *key = (x25519_key){.exchange = NULL};
    return require_openssl();
}

void x25519_close(x25519_key *key)
{
    (void)key;
}

int x25519_agree(uint8_t shared[KEY_SIZE], bool *usable, const x25519_key *key,
                 const uint8_t peer[KEY_SIZE])
{
    (void)shared, (void)usable, (void)key, (void)peer;
    return require_openssl();
}

#endif

#ifdef AGLAR_HAVE_EVP_PBE_SCRYPT

int require_scrypt(void)
{
    return require_openssl();
}

int stretch_passphrase(uint8_t secret[KEY_SIZE], const char *passphrase, size_t len,
                       const uint8_t *salt, unsigned work)
{
    static const char label[] = "aglar v1 scrypt";
    uint8_t labelled[sizeof label - 1 + AGLAR_STREAM_SALT_SIZE];

    memcpy(labelled, label, sizeof label - 1);
    memcpy(labelled + sizeof label - 1, salt, AGLAR_STREAM_SALT_SIZE);
    if (EVP_PBE_scrypt(passphrase, len, labelled, sizeof labelled, UINT64_C(1) << work, 8, 1,
                       SIZE_MAX, secret, KEY_SIZE) != 1) {
        if (in_fips_mode()) {
            return cli_error("scrypt failed: " FIPS_CAUSE "passphrases");
        }
        return cli_error("scrypt failed (%s); work factor %u needs %s of memory", openssl_reason(),
                         work, cli_format_size(scrypt_memory(work)).text);
    }
    return CLI_OK;
}

#else

int require_scrypt(void)
{
    return require_openssl() != CLI_OK
               ? CLI_FAILURE
               : cli_error("this build has no passphrases, since its libcrypto lacks scrypt, as "
                           "LibreSSL's does; use keys or recipients, or build with OpenSSL");
}

int stretch_passphrase(uint8_t secret[KEY_SIZE], const char *passphrase, size_t len,
                       const uint8_t *salt, unsigned work)
{
    (void)secret, (void)passphrase, (void)len, (void)salt, (void)work;
    return require_scrypt();
}

#endif
