/* OpenSSL, for comparison. Contexts and key schedules are set up outside the timing. */
#include <openssl/crypto.h>
#include <openssl/evp.h>

#include "workload.h"

namespace
{

void seal(benchmark::State &state, const EVP_CIPHER *cipher)
{
    Workload work(state);
    EVP_CIPHER_CTX *ctx = EVP_CIPHER_CTX_new();
    const bool keyed = EVP_EncryptInit_ex(ctx, cipher, nullptr, work.key, nullptr) == 1;
    int len = 0;

    work.measure(state, [&] {
        uint8_t *tag = work.out() + work.size;
        return keyed && EVP_EncryptInit_ex(ctx, nullptr, nullptr, nullptr, work.nonce) == 1 &&
               EVP_EncryptUpdate(ctx, work.out(), &len, work.in(), static_cast<int>(work.size)) ==
                   1 &&
               EVP_EncryptFinal_ex(ctx, tag, &len) == 1 &&
               EVP_CIPHER_CTX_ctrl(ctx, EVP_CTRL_AEAD_GET_TAG, 16, tag) == 1;
    });
    EVP_CIPHER_CTX_free(ctx);
}

void digest(benchmark::State &state, const EVP_MD *hash)
{
    Workload work(state);
    EVP_MD_CTX *ctx = EVP_MD_CTX_new();
    const bool chosen = EVP_DigestInit_ex(ctx, hash, nullptr) == 1;

    work.measure(state, [&] {
        return chosen && EVP_DigestInit_ex(ctx, nullptr, nullptr) == 1 &&
               EVP_DigestUpdate(ctx, work.in(), work.size) == 1 &&
               EVP_DigestFinal_ex(ctx, work.out(), nullptr) == 1;
    });
    EVP_MD_CTX_free(ctx);
}

[[maybe_unused]] const bool registered = [] {
    using benchmark::State;
    benchmark::AddCustomContext("openssl", OpenSSL_version(OPENSSL_VERSION_STRING));
    add_all_sizes("openssl-chacha20-poly1305/encrypt",
                  [](State &s) { seal(s, EVP_chacha20_poly1305()); });
    add_all_sizes("openssl-aes-128-gcm/encrypt", [](State &s) { seal(s, EVP_aes_128_gcm()); });
    add_all_sizes("openssl-sha-256/hash", [](State &s) { digest(s, EVP_sha256()); });
    add_all_sizes("openssl-sha3-256/hash", [](State &s) { digest(s, EVP_sha3_256()); });
    return true;
}();

} // namespace
