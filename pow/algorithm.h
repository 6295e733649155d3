// The algorithm table, and `-a`.
#pragma once

#include <span>
#include <string_view>

#include "core/header.h"
#include "core/pow.h"
#include "pow/n_schedule.h"

namespace ccminer {

enum class CoinbaseHash { sha256, sha256d };

/// One row of the table.
struct AlgorithmFacts {
    std::string_view name;
    std::string_view alias;  ///< cpuminer-opt's name, or empty
    std::string_view summary;
    HashFunction function;
    CoinbaseHash coinbase_hash;
    double difficulty_factor;  ///< pools' share target is 65535 * 2^208 * factor / difficulty
};

[[nodiscard]] std::span<const AlgorithmFacts> algorithm_table();

/// A row of the table with its rule for N.
class Algorithm {
public:
    /// scrypt with N = 1024.
    Algorithm();
    /// Reads an `-a` value, in any letter case. Throws UsageError, suggesting the nearest name.
    [[nodiscard]] static Algorithm parse(std::string_view text);

    [[nodiscard]] const AlgorithmFacts& facts() const { return *facts_; }
    /// The value that parse() was given, in its standard spelling.
    [[nodiscard]] const std::string& name() const { return name_; }
    /// The function for one header, whose time and version may decide N.
    [[nodiscard]] Pow pow_for(const Header& header) const;
    /// 84 for a scrypt-jane header of version 7 or more, unless `-a` named another coin's schedule; else 80.
    [[nodiscard]] std::size_t header_size(std::uint32_t version) const;
    /// A header such as the chain has at `unix_time`, for benchmarks and for settings shown without a job.
    [[nodiscard]] Header sample_header(std::uint64_t unix_time) const;

private:
    void set_scrypt_parameter(std::string_view parameter);
    void set_jane_parameter(std::string_view parameter);

    const AlgorithmFacts* facts_;
    std::string name_;
    NSchedule schedule_;
};

}  // namespace ccminer
