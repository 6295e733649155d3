// The algorithm table, and `-a`.
#pragma once

#include <span>
#include <string_view>

#include "core/header.h"
#include "core/pow.h"
#include "pow/chain.h"
#include "pow/n_schedule.h"

namespace ccminer {

/// How a chain gets a transaction's id. The merkle tree above the ids is always of double SHA-256.
using TransactionHash = Hash256 (*)(ByteView transaction);

/// One row of the table.
struct AlgorithmFacts {
    std::string_view name;
    std::string_view alias{};  ///< another miner's name for it, or empty
    std::string_view summary;
    HashFunction function;
    TransactionHash coinbase_hash;
    double difficulty_factor;              ///< pools' share target is 65535 * 2^208 * factor / difficulty
    const Chain* chain = &kOrdinaryChain;  ///< unless the parameter after the colon means another
    std::string_view mistaken_for{};       ///< what to try when a pool rejects every share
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
    /// Returns the same algorithm with the rules of a named chain, or std::nullopt if that is mined
    /// otherwise.
    [[nodiscard]] std::optional<Algorithm> on_chain(const Chain& chain) const;
    /// The chain that on_chain() was given, or else the one that `-a` most likely means.
    [[nodiscard]] const Chain& chain() const { return *chain_; }
    /// The function for one header, whose time and version may decide N.
    [[nodiscard]] Pow pow_for(const Header& header) const;
    /// The layout that the chain's headers of that version have.
    [[nodiscard]] HeaderLayout header_layout(std::uint32_t version) const;
    /// A header such as the chain has at `unix_time`, for benchmarks and for settings shown without a job.
    [[nodiscard]] Header sample_header(std::uint64_t unix_time) const;

private:
    void set_scrypt_parameter(std::string_view parameter);
    void set_jane_parameter(std::string_view parameter);
    [[nodiscard]] bool is_past_fork(std::uint32_t version) const;

    const AlgorithmFacts* facts_;
    const Chain* chain_;
    std::string name_;
    NSchedule schedule_;
};

}  // namespace ccminer
