// A new chain's first block, built as Bitcoin Core's CreateGenesisBlock builds it.
#pragma once

#include "pow/algorithm.h"
#include "rig/nonce_space.h"

namespace ccminer {

struct GenesisInputs {
    /// With more, the coinbase's script passes the 100 bytes that Bitcoin's rules allow.
    static constexpr std::size_t kMaxText = 91;

    std::string text{};
    Bytes public_key{};
    std::uint64_t reward = 5'000'000'000;  ///< in the chain's smallest unit
    Bytes coinbase{};                      ///< if it is not empty, it takes the place of those three
    std::uint32_t version = 1;
    std::uint32_t time = 0;
    std::uint32_t bits = 0;
    std::uint32_t nonce = 0;  ///< the first to try
};

/// Returns the block's only transaction. Unless it was given, it holds the text and pays the reward to the
/// key.
[[nodiscard]] Bytes genesis_coinbase(const Algorithm& algorithm, const GenesisInputs& inputs);

/// Whether that transaction holds the block's time, and so changes with it.
[[nodiscard]] bool coinbase_follows_time(const Algorithm& algorithm, const GenesisInputs& inputs);

/// Returns the sum of a coinbase's outputs. Throws UsageError if the bytes are no whole coinbase transaction.
[[nodiscard]] std::uint64_t coinbase_reward(ByteView coinbase);

[[nodiscard]] Header genesis_header(const Algorithm& algorithm, const GenesisInputs& inputs);

/// Returns the nonces from the header's own onwards, and then all those of each later second that has the
/// same N and coinbase.
[[nodiscard]] NonceSpace genesis_space(const Algorithm& algorithm, const GenesisInputs& inputs);

}  // namespace ccminer
