// What --self-test prints for one device.
#pragma once

#include "gpu/gpu.h"

namespace ccminer {

/// Returns a table with a row for each algorithm and a column for each kernel, then a line for each failure,
/// and then the totals.
[[nodiscard]] std::string self_test_report(std::span<const SelfTestResult> results);

[[nodiscard]] std::size_t count_failures(std::span<const SelfTestResult> results);

}  // namespace ccminer
