// What a worker needs before it scans on a real card: its part of the memory, the card's limits, and a check
// of its launch config.
#pragma once

#include <memory>
#include <mutex>

#include "gpu/scan/pipeline.h"
#include "gpu/tuning/planner.h"

namespace ccminer {

/// Divides a card's memory among the workers on it. Each worker has one of these. They plan one after
/// another, so that each tunes undisturbed by the others' tuning and knows how much memory the others hold.
class GpuMemoryBudget {
public:
    explicit GpuMemoryBudget(int device);
    ~GpuMemoryBudget();
    GpuMemoryBudget(const GpuMemoryBudget&) = delete;
    GpuMemoryBudget& operator=(const GpuMemoryBudget&) = delete;

    /// Waits until no other worker on the card is planning, and returns the lock that keeps them out. Throws
    /// Interrupted after `stop`.
    [[nodiscard]] std::unique_lock<std::timed_mutex> await_turn(const std::stop_token& stop) const;
    /// Records how much of the card's memory this worker holds now.
    void hold(std::uint64_t bytes);
    /// Returns the memory that this worker may take: an equal part of what is free or held by the card's
    /// workers, less a reserve.
    [[nodiscard]] std::uint64_t usable_bytes(unsigned workers) const;

private:
    struct CardRecord;
    CardRecord& record_;
    std::uint64_t held_ = 0;
};

/// Returns the limits of `gpu`, which must be the current card.
[[nodiscard]] CardLimits card_limits(const GpuInfo& gpu, const Pow& pow, TextureMode texture,
                                     std::uint64_t usable_bytes);

/// Returns the settings with which the user's options say to run the config.
[[nodiscard]] ScanSettings scan_settings(const GpuInfo& gpu, const Planner& planner,
                                         const LaunchConfig& config);

/// Runs the function's known answer through the config's kernel, with its block size, gap and texture mode.
/// Throws DeviceError if the result is wrong.
void prove_config(const LaunchConfig& config, ScanSettings settings, const Pow& pow,
                  const std::stop_token& stop);

/// Returns the start of the card's log lines, such as "GPU #0: ".
[[nodiscard]] std::string log_prefix(const GpuInfo& gpu);

}  // namespace ccminer
