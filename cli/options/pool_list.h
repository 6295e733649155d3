// From what the options say about each pool to its settings: what a pool inherits, and what it must not.
#pragma once

#include "cli/options/settings_builder.h"

namespace ccminer {

/// Call it once the builder's algorithm is resolved. It may add notes. Throws UsageError.
[[nodiscard]] std::vector<PoolSettings> resolve_pools(SettingsBuilder& builder);

}  // namespace ccminer
