// Turns a task into the data of keccak/search.h, on the host.
#pragma once

#include "core/hit_test.h"
#include "core/message.h"
#include "keccak/stepping.h"

namespace ccminer {

/// What sets the functions with a 256-bit Keccak sponge apart.
struct KeccakRecipe {
    std::uint8_t padding;  ///< its first byte
    unsigned hashes;       ///< as PowFunction::hashes
};

/// One for each permutation from that of the nonce's block on.
[[nodiscard]] std::vector<KeccakPass> plan_passes(KeccakRecipe recipe, const Message& message);

[[nodiscard]] std::vector<LanePattern> plan_alternatives(const HitTest& test);

/// The caller still has to point it to its passes and alternatives, which may have to go to a card first.
[[nodiscard]] KeccakSearch plan_search(KeccakRecipe recipe, const Message& message, const HitTest& test);

[[nodiscard]] KeccakSteps plan_steps(const KeccakSearch& search);

}  // namespace ccminer
