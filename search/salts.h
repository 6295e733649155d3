// The messages that give a contract its address: CREATE2, CREATE3, and either of them through CreateX.
#pragma once

#include "search/address.h"
#include "search/puzzle.h"

namespace ccminer {

struct Deployment {
    /// Nothing for CreateX, which has one address on every chain.
    std::optional<EthAddress> deployer;
    /// Nothing for CREATE3, whose addresses do not depend on the code.
    std::optional<Hash256> init_code_hash;
    /// The salt starts with it, so that a factory can refuse the salt to anyone else.
    std::optional<EthAddress> caller{};
    /// Makes CreateX give the salt another address on every other chain.
    std::optional<std::uint64_t> chain_id{};
};

/// The field is the part of the salt that the deployment leaves free.
[[nodiscard]] Puzzle salt_puzzle(const Deployment& deployment);

/// The same with this salt. Throws UsageError if the factory would take it for another deployment's, or
/// revert.
[[nodiscard]] Puzzle salt_puzzle(const Deployment& deployment, const Hash256& salt);

}  // namespace ccminer
