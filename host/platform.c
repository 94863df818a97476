#include "host/platform.h"

#include "host/os/random.h"
#include "host/os/utf16.h"

#include <errno.h>
#include <string.h>

static bool system_random(void *user, uint8_t *out, size_t len)
{
    aglar_host_platform *platform = user;

    if (aglar_os_random(out, len)) {
        return true;
    }
    aglar_error_system(&platform->failure, AGLAR_FILE_ABOUT_NEITHER,
                       "cannot get random bytes from the system", errno);
    return false;
}

static bool decode_utf16(void *user, char *out, size_t *out_len, const uint8_t *in, size_t len,
                         bool big_endian)
{
    aglar_host_platform *platform = user;
    const aglar_os_converted result = aglar_os_utf16_to_utf8(out, in, len, big_endian);

    if (result.error == 0 || result.error == EILSEQ) {
        *out_len = result.used == len ? result.written : SIZE_MAX;
        return true;
    }
    aglar_error_system(&platform->failure, AGLAR_FILE_ABOUT_INPUT,
                       "is UTF-16, which this system's iconv cannot convert", result.error);
    return false;
}

#ifdef AGLAR_HAVE_OPENSSL

#include <openssl/crypto.h>
#include <openssl/err.h>
#include <openssl/evp.h>

static bool openssl_starts(aglar_host_platform *platform)
{
#if OPENSSL_VERSION_NUMBER >= 0x30000000L
    /* Left to start by itself, OpenSSL 3.0 crashes if it lacks the memory. */
    if (OSSL_LIB_CTX_get0_global_default() == NULL) {
        aglar_error_system(&platform->failure, AGLAR_FILE_ABOUT_NEITHER, "OpenSSL cannot start",
                           ENOMEM);
        return false;
    }
#endif
    (void)platform;
    return true;
}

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

/* It empties the error queue, which the program's own use of OpenSSL would trip over. */
static const char *openssl_reason(void)
{
    const char *reason = ERR_reason_error_string(ERR_get_error());

    ERR_clear_error();
    if (in_fips_mode()) {
        return "OpenSSL is in FIPS mode, which forbids it; key files work here, but not "
               "passphrases, recipients or identities";
    }
    return reason != NULL ? reason : "OpenSSL gives no reason";
}

static bool take_scalar(aglar_host_platform *platform, const uint8_t scalar[32])
{
    if (platform->exchange != NULL && aglar_equal(platform->scalar, scalar, 32)) {
        return true;
    }
    EVP_PKEY *pair = EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, NULL, scalar, 32);

    EVP_PKEY_CTX_free(platform->exchange);
    platform->exchange = pair != NULL ? EVP_PKEY_CTX_new(pair, NULL) : NULL;
    EVP_PKEY_free(pair);
    memcpy(platform->scalar, scalar, 32);
    return platform->exchange != NULL && EVP_PKEY_derive_init(platform->exchange) == 1;
}

static bool agree(EVP_PKEY_CTX *exchange, uint8_t out[32], const uint8_t point[32])
{
    static const uint8_t base_point[32] = {9};
    size_t len = 32;

    if (memcmp(point, base_point, 32) == 0) {
        return EVP_PKEY_get_raw_public_key(EVP_PKEY_CTX_get0_pkey(exchange), out, &len) == 1;
    }
    EVP_PKEY *peer = EVP_PKEY_new_raw_public_key(EVP_PKEY_X25519, NULL, point, 32);
    const bool ready = peer != NULL && EVP_PKEY_derive_set_peer(exchange, peer) == 1;

    /* OpenSSL itself refuses a zero result. */
    if (ready && EVP_PKEY_derive(exchange, out, &len) != 1) {
        ERR_clear_error();
        memset(out, 0, 32);
    }
    EVP_PKEY_free(peer);
    return ready;
}

static bool x25519(void *user, uint8_t out[32], const uint8_t scalar[32], const uint8_t point[32])
{
    aglar_host_platform *platform = user;

    if (!openssl_starts(platform)) {
        return false;
    }
    if (take_scalar(platform, scalar) && agree(platform->exchange, out, point)) {
        return true;
    }
    aglar_error_say(&platform->failure, AGLAR_ERR_PLATFORM, AGLAR_FILE_ABOUT_NEITHER,
                    "X25519 failed: %s", openssl_reason());
    aglar_host_platform_close(platform);
    return false;
}

static bool base64_encode(void *user, char *text, const uint8_t *bytes, size_t len)
{
    (void)user;
    return EVP_EncodeBlock((uint8_t *)text, bytes, (int)len) >= 0;
}

static bool base64_decode(void *user, uint8_t *bytes, const char *text, size_t len)
{
    (void)user;
    return EVP_DecodeBlock(bytes, (const uint8_t *)text, (int)len) >= 0;
}

#endif

#ifdef AGLAR_HAVE_EVP_PBE_SCRYPT

static bool scrypt(void *user, uint8_t out[32], const uint8_t *passphrase, size_t passphrase_len,
                   const uint8_t *salt, size_t salt_len, unsigned work)
{
    aglar_host_platform *platform = user;

    if (!openssl_starts(platform)) {
        return false;
    }
    if (EVP_PBE_scrypt((const char *)passphrase, passphrase_len, salt, salt_len,
                       UINT64_C(1) << work, 8, 1, SIZE_MAX, out, 32) == 1) {
        return true;
    }
    aglar_error_say(&platform->failure, AGLAR_ERR_PLATFORM, AGLAR_FILE_ABOUT_NEITHER,
                    "scrypt failed (%s); work factor %u needs %lu %s of memory", openssl_reason(),
                    work, 1UL << (work % 10), (const char *[]){"KiB", "MiB", "GiB"}[work / 10]);
    return false;
}

#endif

void aglar_host_platform_open(aglar_host_platform *platform)
{
    *platform = (aglar_host_platform){
        .table = {.user = platform, .random = system_random, .decode_utf16 = decode_utf16},
    };
#ifdef AGLAR_HAVE_OPENSSL
    platform->table.x25519 = x25519;
    platform->table.base64_encode = base64_encode;
    platform->table.base64_decode = base64_decode;
#endif
#ifdef AGLAR_HAVE_EVP_PBE_SCRYPT
    platform->table.scrypt = scrypt;
#endif
}

void aglar_host_platform_close(aglar_host_platform *platform)
{
#ifdef AGLAR_HAVE_OPENSSL
    EVP_PKEY_CTX_free(platform->exchange);
#endif
    platform->exchange = NULL;
    aglar_wipe(platform->scalar, sizeof platform->scalar);
}

int aglar_host_platform_lacks(aglar_file_error *error)
{
    return aglar_error_say(
        error, AGLAR_ERR_UNSUPPORTED, AGLAR_FILE_ABOUT_NEITHER,
#ifdef AGLAR_HAVE_OPENSSL
        "this build has no passphrases, since its libcrypto lacks scrypt, as LibreSSL's does; use "
        "keys or recipients, or build with OpenSSL"
#else
        "this build lacks OpenSSL, so it has key files but no passphrases, recipients, identities "
        "or armor"
#endif
    );
}

int aglar_host_platform_explain(aglar_file_error *error, int status, int about,
                                const aglar_problem *problem, const aglar_host_platform *platform)
{
    if (status == AGLAR_ERR_PLATFORM && platform->failure.status != AGLAR_OK) {
        return aglar_error_copy(error, &platform->failure);
    }
    return status == AGLAR_ERR_UNSUPPORTED && platform->table.scrypt == NULL
               ? aglar_host_platform_lacks(error)
               : aglar_error_from_problem(error, status, about, problem);
}
