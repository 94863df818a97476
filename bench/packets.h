/* A gateway's work: short packets, each under its own key, with a header as associated data. */
#ifndef AGLAR_BENCH_PACKETS_H
#define AGLAR_BENCH_PACKETS_H

#include <random>

#include "workload.h"

/* The benchmark's argument is the size of every packet's data, or 0 for a mix of 8 to 128 bytes. */
struct Packets {
    static constexpr size_t count = 256, header_size = 8;

    struct Packet {
        size_t size;
        uint8_t key[32], nonce[32]; /* the nonce starts with the header */
        uint8_t data[128], sealed[128 + Workload::room];
    };

    std::vector<Packet> all{count};

    explicit Packets(const benchmark::State &state)
    {
        std::minstd_rand random(1);

        for (Packet &packet : all) {
            packet.size =
                state.range(0) > 0 ? static_cast<size_t>(state.range(0)) : 8 + (random() % 121);
            packet.key[0] = static_cast<uint8_t>(random());
        }
    }

    /* Times a call that does them all, and returns whether it succeeded. */
    template <typename Call> static void measure(benchmark::State &state, Call call)
    {
        repeat(state, call);
        state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(count));
    }
};

/* Registers name/20, name/64 and name/0. */
template <typename Run>
void add_packet_sizes([[maybe_unused]] const std::string &name, [[maybe_unused]] Run run)
{
#ifndef __clang_analyzer__ /* it takes the registry for a leak */
    benchmark::RegisterBenchmark(name.c_str(), run)->Arg(20)->Arg(64)->Arg(0);
#endif
}

#endif
