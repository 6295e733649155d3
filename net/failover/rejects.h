// Interprets the reasons for rejected shares. Pools use different error codes, so the words of a reason
// decide.
#pragma once

#include <deque>

#include "core/work_source.h"
#include "net/pool_settings.h"

namespace ccminer {

[[nodiscard]] bool means_stale(std::string_view reason);
[[nodiscard]] bool means_duplicate(std::string_view reason);
[[nodiscard]] bool means_low_difficulty(std::string_view reason);

/// Watches one pool's verdicts for the signs of a wrong algorithm or difficulty scale.
class RejectAdvisor {
public:
    /// Records a verdict. Returns advice for the user once 5 of the last 20 shares were rejected for low
    /// difficulty, and otherwise std::nullopt. The advice is repeated only after a thousand more verdicts.
    [[nodiscard]] std::optional<std::string> observe(const Share& share, const Verdict& verdict,
                                                     const PoolSettings& pool);

private:
    struct Sample {
        bool is_accepted;
        /// The difficulty that the share reached, divided by the one that its job asked for.
        double difficulty_ratio;
    };

    [[nodiscard]] std::string advice(const PoolSettings& pool) const;

    std::deque<Sample> recent_;
    /// How many verdicts must come before the next advice.
    unsigned quiet_for_ = 0;
};

}  // namespace ccminer
