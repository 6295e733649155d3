// Reads the options of create2, create3 and safe into one Deployment.
#pragma once

#include "search/query.h"

namespace ccminer {

/// Throws UsageError unless a salt for the result will give its address when it is used in the ordinary way.
[[nodiscard]] Deployment read_deployment(const SearchQuery& query);

}  // namespace ccminer
