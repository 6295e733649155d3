// What a mining run can be told.
#pragma once

#include <cstdint>

#include "rig/settings.h"

namespace ccminer {

struct MinerSettings {
    RigSettings rig;
    std::optional<Seconds> time_limit;              ///< not counting the first tuning
    std::optional<std::uint64_t> share_limit;       ///< shares that the pool answered
    std::optional<PauseLevels> network_difficulty;  ///< --max-diff, --resume-diff
    std::optional<PauseLevels> network_rate;        ///< --max-rate, --resume-rate, in hashes a second
    double max_shares_per_second = 100;  ///< where a target would give more, only the best are looked for
};

}  // namespace ccminer
