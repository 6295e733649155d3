// Sizes launches by the clock. Needs no CUDA.
#pragma once

#include <algorithm>
#include <cstdint>

namespace ccminer {

/// Learns how much work, in nonces or in ROMix steps, fits a span of time. It starts small and grows by a
/// bounded factor, so that no launch is far too long on a slow card or after a misleading measurement.
class Pacer {
public:
    explicit Pacer(std::uint64_t first_amount) : max_(first_amount) {}

    /// At least 1.
    [[nodiscard]] std::uint64_t amount_for(double seconds) const {
        if (seconds_each_ == 0) return max_;
        return static_cast<std::uint64_t>(
            std::clamp(seconds / seconds_each_, 1.0, static_cast<double>(max_)));
    }

    /// 0 until something was observed.
    [[nodiscard]] double seconds_for(std::uint64_t amount) const {
        return static_cast<double>(amount) * seconds_each_;
    }

    void observe(std::uint64_t amount, double seconds) {
        constexpr std::uint64_t kGrowth = 8;
        seconds_each_ = seconds / static_cast<double>(amount);
        max_ = std::max(max_, amount * kGrowth);
    }

private:
    std::uint64_t max_;
    double seconds_each_ = 0;
};

}  // namespace ccminer
