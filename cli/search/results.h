// How the results of search, create2, create3 and safe are written.
#pragma once

#include "search/search.h"
#include "util/json.h"

namespace ccminer {

/// Returns an object with `salt` and `address`, or else with `message`, `nonce` and `digest`.
[[nodiscard]] json::Value finding_json(const Puzzle& puzzle, const SearchResult& result);

/// Returns an object that says what a salt is for: `factory`, `deployer`, `init_code_hash`, and whichever
/// others apply.
[[nodiscard]] json::Value deployment_json(const Deployment& deployment);
/// Returns the same for the log, as pairs of name and value.
[[nodiscard]] std::string deployment_text(const Deployment& deployment);

class ResultWriter {
public:
    /// The puzzle and the goal must outlive it.
    ResultWriter(const Puzzle& puzzle, const Goal& goal, bool in_json);

    /// Returns a line for each result. As text, that is pairs of name and value, and then a record's score.
    [[nodiscard]] std::string lines(std::span<const SearchResult> results) const;

private:
    [[nodiscard]] std::string line(const SearchResult& result) const;

    const Puzzle& puzzle_;
    const Goal& goal_;
    const bool in_json_;
    const std::vector<json::Member> deployment_;
};

}  // namespace ccminer
