// Makes sense of rejected shares. Pools disagree on codes, so their words decide.
#pragma once

#include <deque>

#include "core/work_source.h"
#include "net/pool_settings.h"

namespace ccminer {

[[nodiscard]] bool means_stale(std::string_view reason);
[[nodiscard]] bool means_duplicate(std::string_view reason);
[[nodiscard]] bool means_low_difficulty(std::string_view reason);

/// Whether the share's job asks only for blocks. A getwork pool speaks a node's protocol, but takes shares.
[[nodiscard]] inline bool is_solo_share(const Share& share) {
    return share.job->target == share.job->network_target;
}

/// Watches one pool's verdicts for the signs of a wrong algorithm or difficulty scale.
class RejectAdvisor {
public:
    /// Advice for the user, when there is reason for it; it is repeated only every thousand verdicts.
    [[nodiscard]] std::optional<std::string> observe(const Share& share, const Verdict& verdict,
                                                     const PoolSettings& pool);

private:
    struct Sample {
        bool is_accepted;
        double surplus;  ///< the share's own difficulty over the one that was asked for
    };

    [[nodiscard]] std::string advice(const PoolSettings& pool) const;

    std::deque<Sample> recent_;
    unsigned quiet_for_ = 0;
};

}  // namespace ccminer
