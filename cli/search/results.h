// How the results of search, create2 and create3 are written.
#pragma once

#include "search/search.h"
#include "util/json.h"

namespace ccminer {

/// `salt` and `address`, or else `message`, `nonce` and `digest`.
[[nodiscard]] json::Value result_json(const Puzzle& puzzle, const SearchResult& result);

/// A line with the same in pairs of name and value, less the message; and a record's score.
[[nodiscard]] std::string result_line(const Puzzle& puzzle, const Goal& goal, const SearchResult& result);

}  // namespace ccminer
