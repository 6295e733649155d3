// How often a pool sends clean jobs, each of which ends the hashes in hand.
#pragma once

#include "util/instant.h"

namespace ccminer {

/// Of the intervals between them. Zero stands for unknown.
struct CleanJobPace {
    Seconds mean{};
    /// Of the recent ones. Where clean jobs follow a timer, a hash that takes longer never ends.
    Seconds longest{};

    friend bool operator==(const CleanJobPace&, const CleanJobPace&) = default;
};

}  // namespace ccminer
