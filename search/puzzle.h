// The message of a search, with a nonce field of any width.
#pragma once

#include "core/pow.h"
#include "rig/nonce_space.h"
#include "search/deployment.h"

namespace ccminer {

struct Puzzle {
    Pow pow{HashFunction::keccak256};
    Bytes message;
    ByteRange field;  ///< the only bytes that change
    std::vector<ChainLink> chain{};
    /// Set if the field is part of a contract's salt. The goal is then an address, not a whole digest.
    std::optional<ByteRange> salt{};
    std::optional<Deployment> deployment{};  ///< what that salt is for

    /// Returns the values of the field that one shard tries, in the order that the seed gives them.
    [[nodiscard]] NonceSpace space(std::uint64_t seed, Shard shard = {}) const {
        return {message, field, chain, seed, shard};
    }
};

}  // namespace ccminer
