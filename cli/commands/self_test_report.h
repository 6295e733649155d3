// What --self-test prints for one device.
#pragma once

#include "gpu/gpu.h"

namespace ccminer {

/// A table with a row for each algorithm and a column for each kernel, then each failure, then the totals.
[[nodiscard]] std::string self_test_report(std::span<const SelfTestResult> results);

[[nodiscard]] std::size_t count_failures(std::span<const SelfTestResult> results);

}  // namespace ccminer
