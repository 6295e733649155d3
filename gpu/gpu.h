// The CUDA back end as the rest of the program sees it: no CUDA types. A build without CUDA finds no GPU.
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
    int index = 0;  ///< CUDA's
    std::string name;
    std::string pci_address;  ///< "0000:3b:00.0"
    ComputeCapability capability;
    unsigned multiprocessors = 0;
    std::uint64_t memory_bytes = 0;
    unsigned clock_mhz = 0;  ///< rated, as is the next
    unsigned memory_clock_mhz = 0;
    bool drives_display = false;  ///< a display's watchdog limits how long a launch may run
    bool is_integrated = false;   ///< its memory is the host's
};

struct GpuInventory {
    std::vector<GpuInfo> gpus;
    std::string why_none;  ///< if there are none: the cause and the remedy
};

/// The first call starts CUDA, which does not survive a fork.
[[nodiscard]] GpuInventory find_gpus();

/// "13.0", or empty in a build without CUDA. Does not start CUDA.
[[nodiscard]] std::string cuda_toolkit_version();

/// The longest that a hash may take, unless the user says otherwise.
constexpr Seconds kLatencyCap{40};

struct GpuOptions {
    LaunchRequest launch;                            ///< -l
    std::optional<std::uint32_t> lookup_gap;         ///< -L, from 1
    TextureMode texture = TextureMode::off;          ///< -C
    std::optional<std::uint32_t> batch_size;         ///< --batchsize: the most ROMix steps in a launch
    std::optional<bool> interactive;                 ///< by default, whether the card drives a display
    std::optional<std::uint64_t> hashes_per_launch;  ///< -i
    bool autotune = true;                            ///< otherwise what -l leaves open is computed
    double max_hash_seconds = kLatencyCap.count();   ///< the latency cap at large N
    unsigned workers_on_card = 1;                    ///< they share its memory evenly
    std::optional<std::uint64_t> max_bytes;          ///< --max-memory, for all of them together
    std::uint64_t host_bytes = 0;                    ///< this worker's share of --host-memory
    std::uint64_t spare_host_bytes = 0;              ///< what to suggest for it, if it is not given
    /// Whether a hash may be made quicker than the latency cap, so that fewer are cut short by clean jobs.
    bool tunes_for_useful_work = true;
    CleanJobPace pace;
    /// Whether a back end has started with these options. Copies share it, so it outlasts a worker's restart.
    std::shared_ptr<std::atomic<bool>> has_started = std::make_shared<std::atomic<bool>>();
};

/// Does not touch the card before Backend::prepare. Its errors and log lines start with "GPU #n: ".
[[nodiscard]] std::unique_ptr<Backend> make_gpu_backend(const GpuInfo& gpu, const GpuOptions& options);

/// What the compiler and the card make of one letter's main kernel for a function, with no lookup gap.
struct KernelUsage {
    unsigned registers = 0;
    std::uint64_t shared_bytes = 0;  ///< of a block of four warps
    std::uint64_t local_bytes = 0;
    double occupancy =
        0;  ///< resident warps over the most that the card allows; 0 if the build has no code for it
};

[[nodiscard]] KernelUsage inspect_kernel(const GpuInfo& gpu, const KernelTraits& kernel, const Pow& pow);

/// What the options come to on this card, now, without tuning. Throws UsageError if that does not fit.
[[nodiscard]] LaunchConfig untuned_config(const GpuInfo& gpu, const GpuOptions& options, const Pow& pow);

struct TuningTrial {
    LaunchConfig config;
    double hashes_per_second = 0;
    double seconds_per_launch = 0;  ///< how long a hash takes from start to end
};

/// Tunes afresh within what `options` leaves open and stores the winner, which comes first; the others follow
/// by rate. An exhaustive search tries every config, without a deadline, and stores nothing.
[[nodiscard]] std::vector<TuningTrial> autotune_gpu(const GpuInfo& gpu, const GpuOptions& options,
                                                    const Pow& pow, bool exhaustive,
                                                    const std::stop_token& stop);

struct SelfTestResult {
    std::string kernel;     ///< "A"
    std::string algorithm;  ///< as Pow::name()
    std::string options;    ///< "-l A3x2 -L 3 -C 1"
    std::string failure;    ///< empty if it agreed with the reference
};

/// Checks each usable letter x function x gap x texture mode, or those that `options` and `only` leave.
void self_test_gpu(const GpuInfo& gpu, const GpuOptions& options, std::optional<HashFunction> only,
                   const std::function<void(const SelfTestResult&)>& report, const std::stop_token& stop);

/// Hashes batches of messages and builds Merkle trees on one card, for one thread at a time. It keeps the
/// memory that it needed for the next call, until it is destroyed. A `stream` is a cudaStream_t, and null is
/// the default stream. Both methods read their input after the stream's earlier work, and throw Interrupted
/// after `stop`.
class GpuHasher {
public:
    virtual ~GpuHasher() = default;

    /// Messages and digests may each be in host or card memory. Without `wait` it may only queue the work,
    /// and both must then stay valid until that is done.
    virtual void hash(const MessageBatch& batch, void* stream, bool wait, const std::stop_token& stop) = 0;
    /// Returns when the tree is complete and its leaves are no longer needed. The tree may outlive the
    /// hasher.
    [[nodiscard]] virtual std::unique_ptr<MerkleTree> build_tree(const MerkleRequest& request, void* stream,
                                                                 const std::stop_token& stop) = 0;
};

/// The letter, or else the card's compute capability, chooses the kernels. Throws UsageError if the card is
/// too old for the letter.
[[nodiscard]] std::unique_ptr<GpuHasher> make_gpu_hasher(const GpuInfo& gpu, std::optional<char> letter = {});

}  // namespace ccminer
