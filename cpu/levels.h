// The table of SIMD levels.
#pragma once

#include <span>
#include <string_view>

#include "cpu/simd/path.h"
#include "pow/message_hash.h"

namespace ccminer {

struct SimdLevel {
    std::string_view name;
    bool usable = false;  ///< by this processor and operating system
    simd::Path path;

    [[nodiscard]] simd::HashMessages message_hash(MessageHash hash) const;
};

/// All that this build holds, slowest first.
[[nodiscard]] std::span<const SimdLevel> simd_levels();

/// An empty name means the fastest usable one. Throws UsageError if it is unknown or unusable.
[[nodiscard]] const SimdLevel& select_simd_level(std::string_view name);

}  // namespace ccminer
