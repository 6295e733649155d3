// The CUDA back end as the rest of the program sees it, without any CUDA types. A build without CUDA finds no
// GPU.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/backend.h"
#include "kernels/launch_config.h"
#include "pow/merkle.h"
#include "pow/message_hash.h"

namespace ccminer {

struct GpuInfo {
    int index = 0;  ///< the card's number in CUDA
    std::string name;
    std::string pci_address;  ///< "0000:3b:00.0"
    ComputeCapability capability;
    unsigned multiprocessors = 0;
    std::uint64_t memory_bytes = 0;
    unsigned clock_mhz = 0;  ///< Both clocks are the rated ones, not the present ones.
    unsigned memory_clock_mhz = 0;
    bool drives_display = false;  ///< A display's watchdog limits how long a launch may run.
    bool is_integrated = false;   ///< The card's memory is the host's.
};

struct GpuInventory {
    std::vector<GpuInfo> gpus;
    std::string why_none;  ///< the cause and the remedy, if there are no GPUs
};

/// Returns the cards that CUDA finds. The first call starts CUDA, which does not survive a fork.
[[nodiscard]] GpuInventory find_gpus();

/// Returns a text such as "13.0", or an empty string in a build without CUDA. It does not start CUDA.
[[nodiscard]] std::string cuda_toolkit_version();

/// The default latency cap, which is the longest that one hash may take.
constexpr Seconds kLatencyCap{40};

struct GpuOptions {
    LaunchRequest launch;                            ///< -l
    std::optional<std::uint32_t> lookup_gap;         ///< -L, from 1
    TextureMode texture = TextureMode::off;          ///< -C
    std::optional<std::uint32_t> batch_size;         ///< --batchsize: the most ROMix steps in a launch
    std::optional<bool> interactive;                 ///< by default, whether the card drives a display
    std::optional<std::uint64_t> hashes_per_launch;  ///< -i
    bool autotune = true;                            ///< If false, what -l leaves open is computed.
    double max_hash_seconds = kLatencyCap.count();   ///< --max-hash-time, the latency cap
    unsigned workers_on_card = 1;                    ///< They get equal parts of its memory.
    std::optional<std::uint64_t> max_bytes;          ///< --max-memory, for those workers together
    std::uint64_t host_bytes = 0;                    ///< this worker's part of --host-memory
    std::uint64_t spare_host_bytes = 0;              ///< what the log may suggest for --host-memory
    /// Whether tuning may choose a hash time well below the latency cap, so that clean jobs cut fewer hashes
    /// short.
    bool tunes_for_useful_work = true;
    CleanJobPace pace;  ///< how often clean jobs are expected
    /// Whether a back end has started with these options. If so, a larger N widens the gap of a given
    /// geometry instead of being refused. All copies point to one flag, so it outlasts a worker's restart.
    std::shared_ptr<std::atomic<bool>> has_started = std::make_shared<std::atomic<bool>>();
};

/// Returns a back end that does not touch the card before Backend::prepare. Its errors and log lines start
/// with "GPU #n: ".
[[nodiscard]] std::unique_ptr<Backend> make_gpu_backend(const GpuInfo& gpu, const GpuOptions& options);

/// The resources that one letter's main kernel for a function uses on a card, with no lookup gap.
struct KernelUsage {
    unsigned registers = 0;
    std::uint64_t shared_bytes = 0;  ///< of a block of four warps
    std::uint64_t local_bytes = 0;
    /// The resident warps as a fraction of the most that the card allows. It is 0 if the build has no code.
    double occupancy = 0;
};

[[nodiscard]] KernelUsage inspect_kernel(const GpuInfo& gpu, const KernelTraits& kernel, const Pow& pow);

/// Returns the config that the options give on this card now, without tuning. Throws UsageError if it does
/// not fit.
[[nodiscard]] LaunchConfig untuned_config(const GpuInfo& gpu, const GpuOptions& options, const Pow& pow);

struct TuningTrial {
    LaunchConfig config;
    double hashes_per_second = 0;
    double seconds_per_launch = 0;  ///< how long a hash takes from start to end
};

/// Tunes afresh within what `options` leaves open, and stores the winner in the cache. Returns the trials
/// with the winner first and the others by rank. An exhaustive search tries far more configs, without a
/// deadline, and stores nothing.
[[nodiscard]] std::vector<TuningTrial> autotune_gpu(const GpuInfo& gpu, const GpuOptions& options,
                                                    const Pow& pow, bool exhaustive,
                                                    const std::stop_token& stop);

struct SelfTestResult {
    std::string kernel;     ///< "A"
    std::string algorithm;  ///< as Pow::name()
    std::string options;    ///< "-l A3x2 -L 3 -C 1"
    std::string failure;    ///< empty if the results agreed with the reference
};

/// Compares each combination of a usable letter, function, lookup gap and texture mode with the reference,
/// and calls `report` for each. `options` and `only` narrow the combinations.
void self_test_gpu(const GpuInfo& gpu, const GpuOptions& options, std::optional<HashFunction> only,
                   const std::function<void(const SelfTestResult&)>& report, const std::stop_token& stop);

/// Hashes batches of messages and builds Merkle trees on one card, for one thread at a time. It keeps its
/// buffers for the next call until it is destroyed. A `stream` is a cudaStream_t, and null is the default
/// stream. Both methods read their input after the stream's earlier work, and throw Interrupted after `stop`.
/// After a DeviceError, make a new hasher.
class GpuHasher {
public:
    virtual ~GpuHasher() = default;

    /// Messages and digests may each be in the host's or the card's memory. If `wait` is false, the call may
    /// return with the work only queued, and both buffers must then stay valid until the stream has done it.
    virtual void hash(const MessageBatch& batch, void* stream, bool wait, const std::stop_token& stop) = 0;
    /// Returns when the tree is complete and its leaves are no longer needed. The tree may outlive the
    /// hasher.
    [[nodiscard]] virtual std::unique_ptr<MerkleTree> build_tree(const MerkleRequest& request, void* stream,
                                                                 const std::stop_token& stop) = 0;
};

/// Returns a hasher with the given letter's kernels, or without a letter those of the card's default. Throws
/// UsageError if the card is too old for the letter.
[[nodiscard]] std::unique_ptr<GpuHasher> make_gpu_hasher(const GpuInfo& gpu, std::optional<char> letter = {});

}  // namespace ccminer
