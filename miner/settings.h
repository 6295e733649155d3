// The settings of a mining run.
#pragma once

#include <cstdint>

#include "rig/settings.h"

namespace ccminer {

struct MinerSettings {
    RigSettings rig;
    std::optional<Seconds> time_limit;              ///< --time-limit, without the first tuning
    std::optional<std::uint64_t> share_limit;       ///< --shares-limit, in answered shares
    std::optional<PauseLevels> network_difficulty;  ///< --max-diff, --resume-diff
    std::optional<PauseLevels> network_rate;        ///< --max-rate, --resume-rate, in hashes a second
    /// If a target would give more shares than this, the devices look only for the best ones.
    double max_shares_per_second = 100;
};

}  // namespace ccminer
