// Completes the settings of each pool: decides what it inherits from the general options and from other
// pools.
#pragma once

#include "cli/options/settings_builder.h"

namespace ccminer {

/// Returns the settings of each pool, in order. Call this after the builder's algorithm is resolved. It may
/// add notes to the builder. Throws UsageError.
[[nodiscard]] std::vector<PoolSettings> resolve_pools(SettingsBuilder& builder);

}  // namespace ccminer
