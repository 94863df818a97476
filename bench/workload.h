/* What Aglar's benchmarks and those of its peers share: the sizes, the buffers, the loop. */
#ifndef AGLAR_BENCH_WORKLOAD_H
#define AGLAR_BENCH_WORKLOAD_H

#include <benchmark/benchmark.h>

#include <cstdint>
#include <string>
#include <vector>

/* Times a call that returns whether it succeeded. */
template <typename Call> void repeat(benchmark::State &state, Call call)
{
    while (state.KeepRunning()) {
        if (!call()) {
            state.SkipWithError("the call failed");
            break;
        }
        benchmark::ClobberMemory();
    }
}

/* `count` messages of the benchmark's size, each with room for a tag or a digest. */
struct Workload {
    static constexpr size_t room = 64;

    size_t size;
    size_t count;
    std::vector<uint8_t> input;
    std::vector<uint8_t> output;
    uint8_t key[32] = {1};
    uint8_t nonce[32] = {2};

    explicit Workload(const benchmark::State &state, size_t messages = 1)
        : size(static_cast<size_t>(state.range(0))), count(messages),
          input(count * (size + room), 0x5A), output(input.size())
    {
    }

    uint8_t *in(size_t message = 0)
    {
        return &input[message * (size + room)];
    }

    uint8_t *out(size_t message = 0)
    {
        return &output[message * (size + room)];
    }

    template <typename Call> void measure(benchmark::State &state, Call call) const
    {
        repeat(state, call);
        state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(count * size));
    }
};

/* Registers name/16 up to name/1048576. */
template <typename Run>
void add_all_sizes([[maybe_unused]] const std::string &name, [[maybe_unused]] Run run)
{
#ifndef __clang_analyzer__ /* it takes the registry for a leak */
    benchmark::RegisterBenchmark(name.c_str(), run)->RangeMultiplier(4)->Range(16, 1 << 20);
#endif
}

#endif
