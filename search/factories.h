// The factories that deploy a contract for a salt. Each is one row of factories.cpp.
#pragma once

#include <algorithm>

#include "search/address.h"
#include "search/options.h"

namespace ccminer {

/// How a factory turns the salt that it is given into the one that it passes to CREATE2.
struct SaltRecipe {
    /// What the salt must start with.
    enum class Start {
        nothing,
        caller_if_any,    ///< the caller, if the user names one
        caller_or_zeros,  ///< the factory reverts on anything else
        createx_guard,    ///< the caller or zeros, and a byte that says whether the chain's id is hashed
    };

    /// The pieces that a factory may hash. One that the deployment does not have is left out.
    enum class Part { none, salt, caller, padded_caller, chain_id, initializer_hash };

    Start start = Start::nothing;
    /// CREATE2 gets the Keccak-256 of these, or the salt itself if there are none.
    std::array<Part, 3> hashed{};

    [[nodiscard]] bool hashes(Part part) const { return std::ranges::count(hashed, part) > 0; }
    /// Whether a salt has no address at all until the caller is known.
    [[nodiscard]] bool needs_caller() const {
        return start == Start::nothing && (hashes(Part::caller) || hashes(Part::padded_caller));
    }

    bool operator==(const SaltRecipe&) const = default;
};

struct Factory {
    std::string_view name;   ///< for --factory
    std::string_view title;  ///< for messages
    SearchKinds commands;
    /// The addresses at which it is known to be deployed. The first is the default.
    std::span<const EthAddress> addresses;
    SaltRecipe recipe;
    /// The address that the real factory gave on anvil, for its first command and the inputs of
    /// tests/search/factories_test.cpp.
    std::string_view known_answer;
};

/// Returns every row. The first is the plain factory.
[[nodiscard]] std::span<const Factory> factories();
/// Each returns null if there is no such factory.
[[nodiscard]] const Factory* find_factory(std::string_view name);
[[nodiscard]] const Factory* factory_at(const EthAddress& address);

}  // namespace ccminer
