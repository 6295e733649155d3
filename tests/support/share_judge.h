// A pool's side of Stratum's arithmetic. It shares no code with net/, so that the two cannot be wrong
// together.
#pragma once

#include "pow/algorithm.h"
#include "util/json.h"

namespace ccminer::test {

/// A made-up job, in the hex of mining.notify.
struct JudgedJob {
    std::string id;
    std::string previous_hash;
    std::string coinbase_start;
    std::string coinbase_end;
    std::vector<std::string> branches;
    std::string version;
    std::string bits;
    std::string time;

    /// The same arguments give the same job.
    [[nodiscard]] static JudgedJob invent(std::uint64_t number, std::uint32_t height, std::uint32_t bits);
    [[nodiscard]] json::Value notify_params(bool clean) const;
};

class ShareJudge {
public:
    /// Without a factor, the one that yiimp uses for the algorithm.
    ShareJudge(std::string_view algorithm, std::optional<double> factor);

    /// All texts must be hex of the right length.
    [[nodiscard]] Hash256 digest(const JudgedJob& job, const std::string& extranonces,
                                 const std::string& nonce) const;
    [[nodiscard]] bool is_enough(const Hash256& digest, double difficulty) const;
    [[nodiscard]] double expected_hashes(double difficulty) const;

private:
    Algorithm algorithm_;
    double factor_;
};

}  // namespace ccminer::test
