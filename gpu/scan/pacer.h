// Sizes launches by how long earlier ones took. This file needs no CUDA.
#pragma once

#include <algorithm>
#include <cstdint>

namespace ccminer {

/// Learns how much work, in nonces or in ROMix steps, fits into a span of time. It starts small and grows by
/// a limited factor, so that no launch is far too long on a slow card or after a misleading measurement.
class Pacer {
public:
    explicit Pacer(std::uint64_t first_amount) : max_(first_amount) {}

    /// Returns the amount of work that takes about that long, and at least 1.
    [[nodiscard]] std::uint64_t amount_for(double seconds) const {
        if (seconds_per_unit_ == 0) return max_;
        return static_cast<std::uint64_t>(
            std::clamp(seconds / seconds_per_unit_, 1.0, static_cast<double>(max_)));
    }

    /// Returns how long that amount should take, or 0 until observe() has been called.
    [[nodiscard]] double seconds_for(std::uint64_t amount) const {
        return static_cast<double>(amount) * seconds_per_unit_;
    }

    void observe(std::uint64_t amount, double seconds) {
        constexpr std::uint64_t kGrowth = 8;
        seconds_per_unit_ = seconds / static_cast<double>(amount);
        max_ = std::max(max_, amount * kGrowth);
    }

private:
    std::uint64_t max_;
    double seconds_per_unit_ = 0;
};

}  // namespace ccminer
