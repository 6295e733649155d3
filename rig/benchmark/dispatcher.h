// The benchmark's dispatcher. It makes up endless work, starts all devices at the same moment, and gives each
// a condition that yields a few hits a second to recheck.
#pragma once

#include <mutex>
#include <vector>

#include "rig/benchmark/workload.h"
#include "rig/rechecker.h"

namespace ccminer {

class BenchmarkDispatcher final : public Dispatcher {
public:
    /// What one device has done.
    struct Progress {
        bool has_begun = false;
        bool has_hit = false;
        bool is_over = false;  ///< it has been refused more work because the time is up
        std::uint64_t hashes = 0;
        Seconds time{0};  ///< from the start to the end of its latest task
    };

    BenchmarkDispatcher(const Pow& pow, Workload workload, std::size_t devices);

    /// Lets the devices start; no task is handed out before this. Once `duration` has passed, only a device
    /// that has had no task yet still gets one.
    void start(std::optional<Seconds> duration);
    [[nodiscard]] Instant deadline() const;
    [[nodiscard]] std::vector<Progress> progress() const;
    [[nodiscard]] Rechecker& rechecker() { return rechecker_; }

    [[nodiscard]] std::optional<PowRequest> pow_request() const override { return PowRequest{pow_, {}}; }
    [[nodiscard]] std::optional<AssignedTask> assign(std::size_t device, const Pow& prepared,
                                                     std::uint64_t max_nonces) override;
    void complete(const AssignedTask& assigned, std::span<const std::uint32_t> hits) override;

private:
    [[nodiscard]] NonceSpace::Stretch next_stretch(std::uint64_t max_nonces);
    [[nodiscard]] double hits_per_second() const;
    [[nodiscard]] double hashes_per_hit(const Progress& progress, NonceRange nonces) const;

    const Pow pow_;
    const Workload workload_;
    mutable std::mutex mutex_;
    std::uint64_t position_ = 0;
    std::optional<Instant> start_;
    Instant deadline_ = Instant::max();
    std::vector<Progress> progress_;
    std::vector<double> hits_checked_;  ///< for each device
    Rechecker rechecker_;
};

}  // namespace ccminer
