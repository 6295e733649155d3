// The CPU back end.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/backend.h"

namespace ccminer {

struct CpuOptions {
    unsigned threads = 0;  ///< 0: as many as the affinity mask and the available memory allow
    std::string simd;      ///< one of usable_simd_levels(); empty for the best
    /// Whether prepare() waits for the scratchpads' pages, so that no measured rate includes their arrival.
    /// Otherwise a hash takes only those that it uses.
    bool touches_scratchpads = false;
};

/// The processor's model name.
[[nodiscard]] std::string cpu_name();

/// The SIMD paths that this processor can run, slowest first.
[[nodiscard]] std::vector<std::string_view> usable_simd_levels();

/// Throws UsageError for a SIMD level that is unknown or unusable here.
[[nodiscard]] std::unique_ptr<Backend> make_cpu_backend(const CpuOptions& options);

/// Throws the Error that preparing such a back end would throw now for lack of memory.
void check_cpu_fit(const CpuOptions& options, const Pow& pow);

}  // namespace ccminer
