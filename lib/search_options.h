// Reads the options of a search, as the C API takes them.
#pragma once

#include "lib/ccminer.h"
#include "search/query.h"
#include "util/instant.h"

namespace ccminer {

/// Throws UsageError for an option that the command lacks, or that is given twice.
[[nodiscard]] SearchQuery read_search_options(std::string_view command,
                                              std::span<const ccminer_option> options);

[[nodiscard]] std::optional<Seconds> read_time_limit(const SearchQuery& query);

}  // namespace ccminer
