// One worker's view of a real card: its limits, and how a config is run and proved on it.
#pragma once

#include <memory>
#include <mutex>

#include "gpu/scan/pipeline.h"
#include "gpu/tuning/planner.h"

namespace ccminer {

/// Workers on one card plan in turn, so that each tunes undisturbed by the others' tuning and knows how much
/// memory they hold.
class GpuMemoryBudget {
public:
    explicit GpuMemoryBudget(int device);
    ~GpuMemoryBudget();
    GpuMemoryBudget(const GpuMemoryBudget&) = delete;
    GpuMemoryBudget& operator=(const GpuMemoryBudget&) = delete;

    /// Throws Interrupted after `stop`.
    [[nodiscard]] std::unique_lock<std::timed_mutex> await_turn(const std::stop_token& stop) const;
    /// Records what this worker holds now.
    void hold(std::uint64_t bytes);
    /// An even share of what is free or held by the card's workers, less a reserve.
    [[nodiscard]] std::uint64_t usable_bytes(unsigned workers) const;

private:
    struct Shared;
    Shared& shared_;
    std::uint64_t held_ = 0;
};

/// For the card that is current.
[[nodiscard]] CardLimits card_limits(const GpuInfo& gpu, const Pow& pow, TextureMode texture,
                                     std::uint64_t usable_bytes);

[[nodiscard]] ScanSettings scan_settings(const GpuInfo& gpu, const Planner& planner,
                                         const LaunchConfig& config);

/// Runs the function's known answer through the config's kernel, with its block size, gap and texture mode.
/// Throws DeviceError if the result is wrong.
void prove_config(const LaunchConfig& config, ScanSettings settings, const Pow& pow,
                  const std::stop_token& stop);

/// "GPU #0: "
[[nodiscard]] std::string log_prefix(const GpuInfo& gpu);

}  // namespace ccminer
