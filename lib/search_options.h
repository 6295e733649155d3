// Reads the options of a search, as the C API takes them.
#pragma once

#include "lib/ccminer.h"
#include "search/query.h"
#include "util/instant.h"

namespace ccminer {

struct SearchOptions {
    SearchQuery query;
    std::optional<std::uint64_t> seed;
    Shard shard;
    std::optional<Seconds> time_limit;
};

/// Throws UsageError for an option that the command lacks, or that is given twice.
[[nodiscard]] SearchOptions read_search_options(std::string_view command,
                                                std::span<const ccminer_option> options);

}  // namespace ccminer
