// The table of mining algorithms, and the parser for `-a`.
#pragma once

#include <span>
#include <string_view>

#include "core/header.h"
#include "core/pow.h"
#include "pow/chain.h"
#include "pow/n_schedule.h"

namespace ccminer {

/// The hash that gives a transaction its id. The merkle tree above the ids always uses double SHA-256.
using TransactionHash = Hash256 (*)(ByteView transaction);

/// One row of the table.
struct AlgorithmFacts {
    std::string_view name;
    std::string_view alias{};  ///< another miner's name for it, or empty
    std::string_view summary;
    HashFunction function;
    TransactionHash coinbase_hash;
    /// A pool's share target is 65535 * 2^208 * difficulty_factor / difficulty.
    double difficulty_factor;
    /// The rules of the chain that this algorithm usually means. A parameter after the colon may choose
    /// another.
    const Chain* chain = &kOrdinaryChain;
    /// The advice to give when a pool rejects every share, such as "try -a keccakc".
    std::string_view mistaken_for{};
};

[[nodiscard]] std::span<const AlgorithmFacts> algorithm_table();

/// A value of `-a`: a row of the table, the rule that gives N for the scrypts, and the rules of a chain.
class Algorithm {
public:
    /// The default is scrypt with N = 1024.
    Algorithm();
    /// Reads an `-a` value, in any letter case. Throws a UsageError that suggests the nearest name.
    [[nodiscard]] static Algorithm parse(std::string_view text);

    [[nodiscard]] const AlgorithmFacts& facts() const { return *facts_; }
    /// Returns the value that parse() was given, in its standard spelling.
    [[nodiscard]] const std::string& name() const { return name_; }
    /// Returns the same algorithm with the rules of a named chain, or std::nullopt if that chain is mined
    /// with another algorithm.
    [[nodiscard]] std::optional<Algorithm> on_chain(const Chain& chain) const;
    /// Returns the chain that on_chain() was given, or else the one that `-a` most likely means.
    [[nodiscard]] const Chain& chain() const { return *chain_; }
    /// Returns the hash function and N for one header. The header's time and version may decide N.
    [[nodiscard]] Pow pow_for(const Header& header) const;
    /// Returns the layout of the chain's headers of that version.
    [[nodiscard]] HeaderLayout header_layout(std::uint32_t version) const;
    /// Returns a made-up header like those that the chain has at `unix_time`. It serves benchmarks, and
    /// settings that are shown before there is a job.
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
