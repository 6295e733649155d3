// The launches that turn a task into hits, cut into parts that are short enough to stop between.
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
    std::optional<std::uint32_t> batch_size;  ///< the most ROMix steps in a part
    std::optional<std::uint64_t> hashes_per_launch;
    bool interactive = false;
    /// A task that leaves some of the scratchpad unused may spend that on a narrower gap.
    bool gap_may_narrow = false;
    /// A launch that finds more is repeated in smaller ranges.
    std::uint32_t hit_capacity = 1 << 18;
    /// For a config's host share, if not memory of its own. Autotune's trials use one block in turn.
    HostMemory* host_memory = nullptr;
};

/// What one call of queue_part queued.
struct Part {
    bool is_last = true;     ///< of its task
    Pacer* pacer = nullptr;  ///< if set, it wants to know how long `amount` took
    std::uint64_t amount = 0;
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

    /// The most nonces that the next task should have.
    [[nodiscard]] virtual std::uint64_t task_size() const = 0;
    /// Starts on a task, and forgets any that is unfinished.
    virtual void begin(const Task& task) = 0;
    /// Queues the task's next part. The last one adds the hits to the list.
    virtual Part queue_part(const NonceList& hits) = 0;

    virtual std::vector<Hash256> hash(std::span<const Header> headers, const std::stop_token& stop) = 0;

    /// How long a whole task takes, from slices of about `seconds`. Nothing if tasks are sized by the clock.
    virtual std::optional<double> extrapolate_task_seconds(double seconds, const std::stop_token& stop) = 0;
};

/// Keccak and BLAKE: a filter, and an exact test of its candidates.
[[nodiscard]] std::unique_ptr<Pipeline> make_filter_pipeline(const PipelineSetup& setup);

/// PBKDF2, ROMix in slices, and PBKDF2 with the target test. Throws Interrupted after `stop`.
[[nodiscard]] std::unique_ptr<Pipeline> make_scrypt_pipeline(const PipelineSetup& setup,
                                                             const std::stop_token& stop);

}  // namespace ccminer
