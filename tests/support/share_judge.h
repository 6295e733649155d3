// Checks shares as a Stratum pool does. It uses no code from net/, so that one mistake cannot be in both.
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

    /// Returns a made-up job. The same arguments give the same job.
    [[nodiscard]] static JudgedJob invent(std::uint64_t number, std::uint32_t height, std::uint32_t bits);
    [[nodiscard]] json::Value notify_params(bool clean) const;
};

class ShareJudge {
public:
    /// `factor` scales the pool's difficulty: a share takes about difficulty * 2^32 / factor hashes. The
    /// default is the factor that the pool software yiimp uses for the algorithm.
    ShareJudge(std::string_view algorithm, std::optional<double> factor);

    /// Returns the digest of the header that these parts make. All texts must be hex of the right length.
    [[nodiscard]] Hash256 digest(const JudgedJob& job, const std::string& extranonces,
                                 const std::string& nonce) const;
    [[nodiscard]] bool is_enough(const Hash256& digest, double difficulty) const;
    [[nodiscard]] double expected_hashes(double difficulty) const;

private:
    Algorithm algorithm_;
    double factor_;
};

}  // namespace ccminer::test
