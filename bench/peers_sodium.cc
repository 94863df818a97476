/* libsodium, for comparison. Its BLAKE2b is the unit of the x86 targets. */
#include <sodium.h>

#include <cstdlib>

#include "workload.h"

namespace
{

void blake2b(benchmark::State &state)
{
    Workload work(state);

    work.measure(state, [&] {
        return crypto_generichash(work.out(), crypto_generichash_BYTES, work.in(), work.size,
                                  nullptr, 0) == 0;
    });
}

void chacha20_poly1305(benchmark::State &state)
{
    Workload work(state);

    work.measure(state, [&] {
        return crypto_aead_chacha20poly1305_ietf_encrypt(work.out(), nullptr, work.in(), work.size,
                                                         nullptr, 0, nullptr, work.nonce,
                                                         work.key) == 0;
    });
}

[[maybe_unused]] const bool registered = [] {
    /* Without this it would run its portable code. */
    if (sodium_init() < 0) {
        std::abort();
    }
    benchmark::AddCustomContext("libsodium", sodium_version_string());
    add_all_sizes("libsodium-blake2b/hash", blake2b);
    add_all_sizes("libsodium-chacha20-poly1305/encrypt", chacha20_poly1305);
    return true;
}();

} // namespace
