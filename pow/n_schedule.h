// The schedules by which scrypt-jane's N grows with a header's time.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace ccminer {

/// An N-factor f stands for N = 2^(f + 1).
constexpr int kMaxNFactor = 30;

/// Yacoin's rule: the N-factor grows with the logarithm of the time since `start`, from `least` to `most`.
struct NSchedule {
    std::uint64_t start = 0;
    int least = 0;
    int most = 0;

    [[nodiscard]] static constexpr NSchedule fixed(int n_factor) { return {0, n_factor, n_factor}; }
    [[nodiscard]] int n_factor_at(std::uint64_t unix_time) const;

    bool operator==(const NSchedule&) const = default;
};

constexpr NSchedule kYacoinSchedule{1367991200, 4, kMaxNFactor};

struct JaneCoin {
    std::string_view ticker;
    std::string_view name;
    NSchedule schedule;
};

/// Returns the coins that `-a scrypt-jane:COIN` knows.
[[nodiscard]] std::span<const JaneCoin> jane_coins();

}  // namespace ccminer
