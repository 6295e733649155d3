// How often a pool sends clean jobs. Each one makes the hashes that are under way worthless.
#pragma once

#include "util/instant.h"

namespace ccminer {

/// The intervals between a pool's clean jobs. Zero means that the figure is not known yet.
struct CleanJobPace {
    Seconds mean{};
    /// The longest recent interval. If clean jobs follow a timer, a hash that takes longer than this never
    /// finishes.
    Seconds longest{};

    friend bool operator==(const CleanJobPace&, const CleanJobPace&) = default;
};

}  // namespace ccminer
