// A pipeline queues the launches that turn a task into hits. It cuts them into parts, which are short enough
// that the scanner can stop or change tasks between two of them.
#pragma once

#include <memory>

#include "core/backend.h"
#include "gpu/scan/pacer.h"
#include "kernels/host_memory.h"
#include "kernels/kernel_interface.h"
#include "kernels/publish.h"

namespace ccminer {

/// How a launch config is run.
struct ScanSettings {
    TextureMode texture = TextureMode::off;
    std::optional<std::uint32_t> batch_size;         ///< the most ROMix steps in a part
    std::optional<std::uint64_t> hashes_per_launch;  ///< -i, where it applies
    bool interactive = false;                        ///< Keeps launches short, for a display.
    /// Whether a task that leaves some of the scratchpad unused may use that room for a narrower lookup gap.
    bool gap_may_narrow = false;
    /// The length of the list of hits. A task with more hits is scanned again in smaller ranges.
    std::uint32_t hit_capacity = 1 << 18;
    /// The memory for the rows that a config keeps on the host. If this is null, the pipeline pins its own.
    /// Autotune lends the same block to each trial.
    HostMemory* host_memory = nullptr;
};

/// What one call of queue_part queued.
struct Part {
    bool is_last = true;       ///< whether this is the last part of its task
    Pacer* pacer = nullptr;    ///< If set, the caller tells it how long `amount` took.
    std::uint64_t amount = 0;  ///< the nonces or ROMix steps in the part
};

struct PipelineSetup {
    KernelInterface& kernel;
    Pow pow;
    LaunchConfig config;
    ScanSettings settings;
    cudaStream_t stream;
    ScanCounts* counts;  ///< in card memory; cleared after each task
};

class Pipeline {
public:
    virtual ~Pipeline() = default;

    /// Returns the most nonces that the next task should have.
    [[nodiscard]] virtual std::uint64_t task_size() const = 0;
    /// Starts on a task, and forgets any that is unfinished.
    virtual void begin(const Task& task) = 0;
    /// Queues the task's next part. The last one adds the hits to the list.
    virtual Part queue_part(const NonceList& hits) = 0;

    /// Implements Backend::hash.
    virtual std::vector<Hash256> hash(std::span<const Header> headers, const std::stop_token& stop) = 0;

    /// Returns an estimate of how long a whole task takes, from slices of it that run for about `seconds`.
    /// Returns std::nullopt if the pipeline sizes its tasks to take a fixed time.
    virtual std::optional<double> extrapolate_task_seconds(double seconds, const std::stop_token& stop) = 0;
};

/// Returns the pipeline for Keccak and BLAKE: a filter kernel, and a confirm kernel that checks its
/// candidates.
[[nodiscard]] std::unique_ptr<Pipeline> make_filter_pipeline(const PipelineSetup& setup);

/// Returns the pipeline for the scrypts: PBKDF2, ROMix in slices, and PBKDF2 with the comparison against the
/// target. Throws Interrupted after `stop`.
[[nodiscard]] std::unique_ptr<Pipeline> make_scrypt_pipeline(const PipelineSetup& setup,
                                                             const std::stop_token& stop);

}  // namespace ccminer
