// Measures what the first card can do at best, and the library's batch hashing. Prints one JSON object.
#include <algorithm>
#include <cstdio>

#include "device/warp.cuh"
#include "gpu/gpu.h"
#include "gpu/scan/stream_timer.h"
#include "kernels/launch.h"
#include "pow/algorithm.h"
#include "util/error.h"
#include "util/json.h"
#include "util/portable.h"

namespace ccminer {
namespace {

constexpr unsigned kLoops = 1024;
constexpr unsigned kChains = 8;
constexpr unsigned kStepsInLoop = 8;

struct PipeArgs {
    std::uint32_t* sink;
    std::uint32_t operand;
};

/// Independent chains of logic instructions, of multiply-adds, or of both in equal numbers.
template <bool Logic, bool Multiply>
__global__ void run_pipes(const PipeArgs args) {
    std::uint32_t logic[kChains];
    std::uint32_t product[kChains];
    CCM_UNROLL
    for (unsigned i = 0; i < kChains; ++i) logic[i] = product[i] = thread_index() * (2 * i + 1);
    CCM_UNROLL_BY(4)
    for (unsigned loop = 0; loop < kLoops; ++loop) {
        CCM_UNROLL
        for (unsigned step = 0; step < kStepsInLoop * kChains; ++step) {
            const unsigned i = step % kChains;
            if (Logic) logic[i] = lop3_xor(logic[i], args.operand, logic[(i + 1) % kChains]);
            if (Multiply) product[i] = multiply_add(product[i], args.operand, product[(i + 1) % kChains]);
        }
    }
    std::uint32_t sum = 0;
    CCM_UNROLL
    for (unsigned i = 0; i < kChains; ++i) sum += logic[i] ^ 3 * product[i];
    args.sink[warp_lane()] = sum;
}

/// Each warp has 1024 rows for each of its lanes, laid out as in a scratchpad.
constexpr unsigned kRows = 1024;
constexpr unsigned kWarpRowPieces = 8 * kWarpSize;

struct MemoryArgs {
    uint4* pieces;
    std::uint32_t* sink;
};

CCM_DEVICE std::uint32_t scatter(std::uint32_t x) {
    x = (x ^ x >> 16) * 0x45d9f3b;
    return (x ^ x >> 16) * 0x45d9f3b >> 8;
}

/// Writes every row in order, or reads as many 128-byte rows at random, eight lanes to a row.
template <bool Write>
__global__ void move_rows(const MemoryArgs args) {
    uint4* const own =
        args.pieces + std::uint64_t{thread_index() / kWarpSize} * kRows * kWarpRowPieces + warp_lane();
    std::uint32_t sum = thread_index();
    for (unsigned row = 0; row < kRows; ++row) {
        CCM_UNROLL
        for (unsigned k = 0; k < 8; ++k) {
            if (Write) {
                sum = sum * 0x9e3779b1 + 1;
                own[row * kWarpRowPieces + k * kWarpSize] = {sum, sum * 3, sum * 0x10001, sum * 0x45d9f3b};
            } else {
                const unsigned chosen = scatter((thread_index() / 8 * 8 + k) * kRows + row) % kRows;
                const uint4 piece = __ldcg(own + chosen * kWarpRowPieces + k * kWarpSize);
                sum ^= piece.x ^ piece.y ^ piece.z ^ piece.w;
            }
        }
    }
    args.sink[warp_lane()] = sum;
}

/// The median of the runs that fit half a second.
template <class Queue>
double median_seconds(const Queue& queue) {
    StreamTimer timer;
    std::vector<double> runs;
    for (double total = 0; total < 0.5 || runs.size() < 3; total += runs.back()) {
        timer.start(nullptr);
        queue();
        timer.stop(nullptr);
        runs.push_back(timer.await_seconds());
    }
    std::sort(runs.begin(), runs.end());
    return runs[runs.size() / 2];
}

template <class Args>
double threads_per_second(void (*kernel)(Args), Geometry geometry, Args args) {
    return static_cast<double>(geometry.threads()) /
           median_seconds([&] { launch_kernel<Args>({kernel}, {geometry}, args); });
}

/// For each algorithm of the Keccak family, whose functions are those that take any message.
json::Value keccak_permutations() {
    json::Value counts = json::object();
    for (const AlgorithmFacts& algorithm : algorithm_table()) {
        const PowFunction& function = Pow{algorithm.function}.facts();
        if (function.takes_any_message) counts.set(algorithm.name, function.hashes);
    }
    return counts;
}

void measure(const GpuInfo& gpu) {
    use_device(gpu.index);
    const auto sink = make_device_array<std::uint32_t>(kWarpSize);
    const auto pipe_rate = [&](void (*kernel)(PipeArgs)) {
        return threads_per_second(kernel, {gpu.multiprocessors * 64, 8}, {sink.get(), 0x9e3779b1}) * kLoops *
               kStepsInLoop * kChains;
    };
    std::printf(
        "{\"card\": \"%s\", \"memory_bytes\": %lu, \"multiprocessors\": %u, \"logic_ops\": %.4g, "
        "\"multiply_ops\": %.4g, \"both_ops\": %.4g, ",
        gpu.name.c_str(), gpu.memory_bytes, gpu.multiprocessors, pipe_rate(run_pipes<true, false>),
        pipe_rate(run_pipes<false, true>), 2 * pipe_rate(run_pipes<true, true>));

    std::printf("\"keccak_permutations\": %s, ", keccak_permutations().dump().c_str());

    // 32 warps on each multiprocessor, or what half the memory holds.
    constexpr std::uint64_t kBlockBytes = std::uint64_t{4} * kRows * kWarpRowPieces * sizeof(uint4);
    const auto blocks_each =
        std::clamp<std::uint64_t>(gpu.memory_bytes / 2 / kBlockBytes / gpu.multiprocessors, 1, 8);
    const Geometry geometry{static_cast<std::uint32_t>(gpu.multiprocessors * blocks_each), 4};
    const std::uint64_t bytes = geometry.blocks * kBlockBytes;
    const auto memory = make_device_array<uint4>(bytes / sizeof(uint4));
    const double write_rate = threads_per_second(move_rows<true>, geometry, {memory.get(), sink.get()});
    const double read_rate = threads_per_second(move_rows<false>, geometry, {memory.get(), sink.get()});
    std::printf("\"write_bytes\": %.4g, \"random_read_bytes\": %.4g, ", write_rate * kRows * 128,
                read_rate * kRows * 128);

    auto* const messages = reinterpret_cast<std::uint8_t*>(memory.get());
    const std::uint64_t count = std::min<std::uint64_t>(bytes / 96, 1 << 25);
    const auto hasher = make_gpu_hasher(gpu);
    const MessageBatch batch{MessageHash::keccak256, messages, 64, count, messages + 64 * count};
    std::printf("\"keccak256_of_64_bytes\": %.4g}\n", static_cast<double>(count) / median_seconds([&] {
                                                          hasher->hash(batch, nullptr, false, {});
                                                      }));
}

}  // namespace
}  // namespace ccminer

int main() {
    try {
        const ccminer::GpuInventory inventory = ccminer::find_gpus();
        if (inventory.gpus.empty()) throw ccminer::Error(ccminer::ExitCode::no_device, inventory.why_none);
        ccminer::measure(inventory.gpus.front());
    } catch (const ccminer::Error& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return static_cast<int>(error.code());
    }
}
