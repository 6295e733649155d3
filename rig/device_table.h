// The table of devices in the log. Behind the log's time stamp it fits a terminal of 80 columns.
#pragma once

#include "rig/stats.h"

namespace ccminer {

/// A heading, a row for each device, for several their total, and in mining the expected waits.
[[nodiscard]] std::vector<std::string> device_table(const Stats& stats);

}  // namespace ccminer
