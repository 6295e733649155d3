// The published headers and Stratum exchanges in ../shared/vectors, a folder that a checkout may lack.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/header.h"
#include "core/pow.h"
#include "util/json.h"

namespace ccminer::test {

/// The reason for GTEST_SKIP when a loader below finds nothing.
inline constexpr const char* kNoVectors = "../shared/vectors is not there";

/// Returns the parsed file, or std::nullopt if it is missing. Throws if it is malformed.
[[nodiscard]] std::optional<json::Value> load_vector_file(const std::string& name);

struct HeaderVector {
    std::string label;      ///< for failure messages
    std::string algorithm;  ///< a name from the algorithm table
    Pow pow;
    Header header;  ///< with the winning nonce
    Hash256 digest{};
    bool real = false;  ///< a block of a real chain, so the digest meets the header's bits
};

/// Returns the headers of headers.json, yacoin84.json and search.json, up to N = `max_n`. The result is empty
/// if the folder is missing.
[[nodiscard]] std::vector<HeaderVector> header_vectors(std::uint32_t max_n = UINT32_MAX);

}  // namespace ccminer::test
