/*
 * The library's speed, from 16 B to 1 MiB. Names read algorithm/operation/bytes, with "avx2:" or
 * the like in front for one back end. Besides Google Benchmark's options it takes
 *
 *   --backend=NAME   forces a back end where a name has none
 *   --release=FILE   adds another build's shared library, as "release:"
 */
#include <aglar.h>
#include <aglar/perm.h>
#include <dlfcn.h>

#include <algorithm>
#include <cstdio>

#include "packets.h"

namespace
{

using benchmark::State;

/* A function of this build, or of the shared library `handle`. */
#define FROM(handle, function)        \
    ((handle) == nullptr ? (function) \
                         : reinterpret_cast<decltype(&(function))>(dlsym(handle, #function)))

struct Subject {
    std::string prefix;
    void *library;       /* from dlopen, or null */
    const char *backend; /* or null for the default */
};

size_t batch_count(const State &state)
{
    return state.range(0) <= 1024 ? 64 : 16;
}

void run_aead(State &state, void *library, const aglar_aead_algorithm &aead, bool decrypt,
              bool batch)
{
    Workload work(state, batch ? batch_count(state) : 1);
    const size_t tag_size = FROM(library, aglar_aead_tag_size)(&aead);
    std::vector<aglar_aead_message> messages;

    for (size_t i = 0; i < work.count; i++) {
        uint8_t *out = decrypt ? work.in(i) : work.out(i);
        messages.push_back({out, work.in(i), work.size, nullptr, 0, work.nonce, work.key, 0});
    }
    if (decrypt) {
        FROM(library, aglar_aead_encrypt_batch)(&aead, messages.data(), work.count);
        for (size_t i = 0; i < work.count; i++) {
            messages[i].out = work.out(i);
            messages[i].in_len += tag_size;
        }
    }
    if (batch) {
        const auto call = decrypt ? FROM(library, aglar_aead_decrypt_batch)
                                  : FROM(library, aglar_aead_encrypt_batch);
        work.measure(state, [&] { return call(&aead, messages.data(), work.count) == AGLAR_OK; });
    } else {
        const auto call =
            decrypt ? FROM(library, aglar_aead_decrypt) : FROM(library, aglar_aead_encrypt);
        const aglar_aead_message m = messages[0];
        work.measure(state, [&] {
            return call(&aead, m.out, m.in, m.in_len, nullptr, 0, m.nonce, m.key) == AGLAR_OK;
        });
    }
}

void run_hash(State &state, void *library, const aglar_hash_algorithm &hash, bool batch)
{
    Workload work(state, batch ? batch_count(state) : 1);
    const size_t digest_size = FROM(library, aglar_hash_digest_size)(&hash);
    const auto one = FROM(library, aglar_hash);
    const auto many = FROM(library, aglar_hash_batch);
    std::vector<aglar_hash_message> messages(work.count);

    for (size_t i = 0; i < work.count; i++) {
        messages[i] = {work.out(i), digest_size, work.in(i), work.size};
    }
    const aglar_hash_message m = messages[0];
    work.measure(state, [&] {
        return (batch ? many(&hash, messages.data(), work.count)
                      : one(&hash, m.out, m.out_len, m.in, m.in_len)) == AGLAR_OK;
    });
}

enum class PacketCall { seal, open, open_singly };

void run_packets(State &state, void *library, const aglar_aead_algorithm &aead, PacketCall what)
{
    Packets packets(state);
    const auto seal = FROM(library, aglar_aead_encrypt_batch);
    const auto open = FROM(library, aglar_aead_decrypt_batch);
    const auto open_one = FROM(library, aglar_aead_decrypt);
    const size_t tag_size = FROM(library, aglar_aead_tag_size)(&aead);
    std::vector<aglar_aead_message> plain(Packets::count), sealed(Packets::count);

    for (size_t i = 0; i < Packets::count; i++) {
        Packets::Packet &p = packets.all[i];
        plain[i] = {p.sealed, p.data, p.size, p.nonce, Packets::header_size, p.nonce, p.key, 0};
        sealed[i] = {p.data, p.sealed, p.size + tag_size, p.nonce, Packets::header_size, p.nonce,
                     p.key,  0};
    }
    seal(&aead, plain.data(), plain.size());
    Packets::measure(state, [&] {
        if (what == PacketCall::open_singly) {
            return std::all_of(sealed.begin(), sealed.end(), [&](const aglar_aead_message &m) {
                return open_one(&aead, m.out, m.in, m.in_len, m.ad, m.ad_len, m.nonce, m.key) ==
                       AGLAR_OK;
            });
        }
        return (what == PacketCall::seal ? seal(&aead, plain.data(), plain.size())
                                         : open(&aead, sealed.data(), sealed.size())) == AGLAR_OK;
    });
}

/* False if the back end serves no algorithm. */
bool add_algorithms(const Subject &subject)
{
    void *const library = subject.library;
    bool added = false;

    for (size_t i = 0; const auto *listed = FROM(library, aglar_aead_at)(i); i++) {
        aglar_aead_algorithm aead = *listed;
        const std::string name = subject.prefix + FROM(library, aglar_aead_name)(listed);
        if (subject.backend == nullptr ||
            FROM(library, aglar_aead_with_backend)(&aead, listed, subject.backend) == AGLAR_OK) {
            add_all_sizes(name + "/encrypt",
                          [=](State &s) { run_aead(s, library, aead, false, false); });
            add_all_sizes(name + "/decrypt",
                          [=](State &s) { run_aead(s, library, aead, true, false); });
            add_all_sizes(name + "/encrypt-batch",
                          [=](State &s) { run_aead(s, library, aead, false, true); });
            add_all_sizes(name + "/decrypt-batch",
                          [=](State &s) { run_aead(s, library, aead, true, true); });
            add_packet_sizes(name + "/seal-packets",
                             [=](State &s) { run_packets(s, library, aead, PacketCall::seal); });
            add_packet_sizes(name + "/open-packets",
                             [=](State &s) { run_packets(s, library, aead, PacketCall::open); });
            add_packet_sizes(name + "/open-packets-singly", [=](State &s) {
                run_packets(s, library, aead, PacketCall::open_singly);
            });
            added = true;
        }
    }
    for (size_t i = 0; const auto *listed = FROM(library, aglar_hash_at)(i); i++) {
        aglar_hash_algorithm hash = *listed;
        const std::string name = subject.prefix + FROM(library, aglar_hash_name)(listed);
        if (subject.backend == nullptr ||
            FROM(library, aglar_hash_with_backend)(&hash, listed, subject.backend) == AGLAR_OK) {
            add_all_sizes(name + "/hash", [=](State &s) { run_hash(s, library, hash, false); });
            add_all_sizes(name + "/hash-batch",
                          [=](State &s) { run_hash(s, library, hash, true); });
            added = true;
        }
    }
    return added;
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
BENCHMARK_CAPTURE(permute, ascon, aglar_ascon)->Arg(8)->Arg(12);
BENCHMARK_CAPTURE(permute, chacha, aglar_chacha)->Arg(8)->Arg(12)->Arg(20);
BENCHMARK_CAPTURE(speedy, encrypt, aglar_speedy_encrypt)->DenseRange(5, 7);
BENCHMARK_CAPTURE(speedy, decrypt, aglar_speedy_decrypt)->DenseRange(5, 7);

/* Removes an option from the arguments, and returns its value or null. */
const char *take_option(int &argc, char **argv, const std::string &option)
{
    for (int i = 1; i < argc; i++) {
        if (std::string(argv[i]).rfind(option, 0) == 0) {
            const char *value = argv[i] + option.size();
            argv[i] = argv[--argc];
            return value;
        }
    }
    return nullptr;
}

} // namespace

int main(int argc, char **argv)
{
    benchmark::Initialize(&argc, argv);
    const char *backend = take_option(argc, argv, "--backend=");
    const char *release = take_option(argc, argv, "--release=");

    if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 2;
    }
    if (!add_algorithms({"", nullptr, backend})) {
        std::fprintf(stderr, "no back end named %s runs on this CPU\n", backend);
        return 2;
    }
    for (size_t i = 0; const char *name = aglar_backend_at(i); i++) {
        add_algorithms({name + std::string(":"), nullptr, name});
    }
    if (release != nullptr) {
        void *library = dlopen(release, RTLD_NOW);
        if (library == nullptr || dlsym(library, "aglar_aead_at") == nullptr) {
            std::fprintf(stderr, "%s\n", dlerror());
            return 2;
        }
        add_algorithms({"release:", library, nullptr});
    }
    benchmark::AddCustomContext(
        "aglar_backend", backend != nullptr ? backend : aglar_hash_backend(&aglar_esch256).batch);
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return 0;
}
