/*
 * The library's speed, from 16 B to 1 MiB. It takes Google Benchmark's options, and
 * --backend=NAME to force a back end. Names read algorithm/operation/bytes.
 */
#include <aglar.h>
#include <aglar/perm.h>

#include <cstdio>

#include "workload.h"

namespace
{

using benchmark::State;

/* Fills the lanes twice over, or more with short messages. */
size_t batch_count(const State &state, const aglar_backend_info &backend)
{
    return backend.lane_count * (state.range(0) <= 1024 ? 8 : 2);
}

void run_aead(State &state, const aglar_aead_algorithm &aead, bool decrypt, bool batch)
{
    Workload work(state, batch ? batch_count(state, aglar_aead_backend(&aead)) : 1);
    std::vector<aglar_aead_message> messages;

    for (size_t i = 0; i < work.count; i++) {
        size_t len = work.size;
        if (decrypt) {
            aglar_aead_encrypt(&aead, work.in(i), work.in(i), len, nullptr, 0, work.nonce,
                               work.key);
            len += aglar_aead_tag_size(&aead);
        }
        messages.push_back({work.out(i), work.in(i), len, nullptr, 0, work.nonce, work.key, 0});
    }
    if (batch) {
        const auto call = decrypt ? aglar_aead_decrypt_batch : aglar_aead_encrypt_batch;
        work.measure(state, [&] { return call(&aead, messages.data(), work.count) == AGLAR_OK; });
    } else {
        const auto call = decrypt ? aglar_aead_decrypt : aglar_aead_encrypt;
        const aglar_aead_message m = messages[0];
        work.measure(state, [&] {
            return call(&aead, m.out, m.in, m.in_len, nullptr, 0, m.nonce, m.key) == AGLAR_OK;
        });
    }
}

void run_hash(State &state, const aglar_hash_algorithm &hash, bool batch)
{
    Workload work(state, batch ? batch_count(state, aglar_hash_backend(&hash)) : 1);
    std::vector<aglar_hash_message> messages(work.count);

    for (size_t i = 0; i < work.count; i++) {
        messages[i] = {work.out(i), aglar_hash_digest_size(&hash), work.in(i), work.size};
    }
    const aglar_hash_message m = messages[0];
    work.measure(state, [&] {
        return (batch ? aglar_hash_batch(&hash, messages.data(), work.count)
                      : aglar_hash(&hash, m.out, m.out_len, m.in, m.in_len)) == AGLAR_OK;
    });
}

bool add_algorithms(const char *backend)
{
    for (size_t i = 0; aglar_aead_at(i) != nullptr; i++) {
        aglar_aead_algorithm aead = *aglar_aead_at(i);
        const std::string name = aglar_aead_name(&aead);
        if (backend != nullptr && aglar_aead_with_backend(&aead, &aead, backend) != AGLAR_OK) {
            return false;
        }
        add_all_sizes(name + "/encrypt", [=](State &s) { run_aead(s, aead, false, false); });
        add_all_sizes(name + "/decrypt", [=](State &s) { run_aead(s, aead, true, false); });
        add_all_sizes(name + "/encrypt-batch", [=](State &s) { run_aead(s, aead, false, true); });
        add_all_sizes(name + "/decrypt-batch", [=](State &s) { run_aead(s, aead, true, true); });
    }
    for (size_t i = 0; aglar_hash_at(i) != nullptr; i++) {
        aglar_hash_algorithm hash = *aglar_hash_at(i);
        const std::string name = aglar_hash_name(&hash);
        if (backend != nullptr && aglar_hash_with_backend(&hash, &hash, backend) != AGLAR_OK) {
            return false;
        }
        add_all_sizes(name + "/hash", [=](State &s) { run_hash(s, hash, false); });
        add_all_sizes(name + "/hash-batch", [=](State &s) { run_hash(s, hash, true); });
    }
    return true;
}

/* For the primitives, the argument is the number of steps or rounds. */
void permute(State &state, void (*permutation)(uint32_t *, unsigned))
{
    uint32_t words[16] = {1};

    while (state.KeepRunning()) {
        permutation(words, static_cast<unsigned>(state.range(0)));
    }
}

void gimli(uint32_t *words, unsigned /* rounds */)
{
    aglar_gimli(words);
}

void speedy(State &state, decltype(aglar_speedy_encrypt) *cipher)
{
    uint8_t block[AGLAR_SPEEDY_BLOCK_SIZE] = {1};
    aglar_speedy keys;

    if (aglar_speedy_init(&keys, block, static_cast<unsigned>(state.range(0))) != AGLAR_OK) {
        state.SkipWithError("no such round count");
    }
    while (state.KeepRunning()) {
        cipher(&keys, block, block);
    }
}

BENCHMARK_CAPTURE(permute, sparkle256, aglar_sparkle256)->Arg(7)->Arg(10);
BENCHMARK_CAPTURE(permute, sparkle384, aglar_sparkle384)->Arg(7)->Arg(11);
BENCHMARK_CAPTURE(permute, sparkle512, aglar_sparkle512)->Arg(8)->Arg(12);
BENCHMARK_CAPTURE(permute, gimli, gimli)->Arg(24);
BENCHMARK_CAPTURE(permute, chacha, aglar_chacha)->Arg(8)->Arg(12)->Arg(20);
BENCHMARK_CAPTURE(speedy, encrypt, aglar_speedy_encrypt)->DenseRange(5, 7);
BENCHMARK_CAPTURE(speedy, decrypt, aglar_speedy_decrypt)->DenseRange(5, 7);

} // namespace

int main(int argc, char **argv)
{
    const std::string option = "--backend=";
    const char *backend = nullptr;

    benchmark::Initialize(&argc, argv);
    if (argc == 2 && std::string(argv[1]).rfind(option, 0) == 0) {
        backend = argv[1] + option.size();
    } else if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 2;
    }
    if (!add_algorithms(backend)) {
        std::fprintf(stderr, "no back end named %s runs on this CPU\n", backend);
        return 2;
    }
    benchmark::AddCustomContext(
        "aglar_backend", backend != nullptr ? backend : aglar_hash_backend(&aglar_esch256).single);
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return 0;
}
