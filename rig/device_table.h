// The table of devices in the log. Together with the log's time stamp, it fits a terminal of 80 columns.
#pragma once

#include "rig/stats.h"

namespace ccminer {

/// Returns the lines of the table: a heading, a row for each device, and their total if there are several. In
/// mining, the number of dropped shares and the expected times follow.
[[nodiscard]] std::vector<std::string> device_table(const Stats& stats);

}  // namespace ccminer
