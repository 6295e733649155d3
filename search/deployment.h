// Everything that decides a contract's address, except for the salt.
#pragma once

#include "search/address.h"

namespace ccminer {

struct Factory;

/// What Safe's factory is called with, besides the salt.
struct SafeSetup {
    EthAddress singleton{};
    Bytes initializer;
};

struct Deployment {
    const Factory* factory = nullptr;
    EthAddress deployer{};
    /// The hash of the code that CREATE2 deploys. With CREATE3 that code is a proxy, which then creates the
    /// contract.
    Hash256 init_code_hash{};
    bool is_create3 = false;
    /// The factory's msg.sender. The zero address stands for anyone.
    std::optional<EthAddress> caller{};
    std::optional<std::uint64_t> chain_id{};
    std::optional<SafeSetup> safe{};
};

}  // namespace ccminer
