// Plans a Keccak search on the host: it turns a message and a condition into the plain data of
// keccak/search.h.
#pragma once

#include "core/hit_condition.h"
#include "core/message.h"
#include "keccak/stepping.h"

namespace ccminer {

/// What differs between Keccak-256, SHA3-256, sha3d and sha3t.
struct KeccakRecipe {
    std::uint8_t padding;  ///< the first byte of the padding
    unsigned hashes;       ///< how often the hash is applied, as in PowFunction::hashes
};

/// Returns one pass for each permutation, starting with the one that follows the nonce's block.
[[nodiscard]] std::vector<KeccakPass> plan_passes(KeccakRecipe recipe, const Message& message);

/// Returns the condition's alternative patterns as Keccak lanes.
[[nodiscard]] std::vector<LanePattern> plan_alternatives(const HitCondition& condition);

/// Returns the search without its pointers to the passes and the alternatives. The caller sets those, since
/// it may have to copy them to a card first.
[[nodiscard]] KeccakSearch plan_search(KeccakRecipe recipe, const Message& message,
                                       const HitCondition& condition);

/// Returns the table with which a CPU steps from nonce to nonce.
[[nodiscard]] KeccakSteps plan_steps(const KeccakSearch& search);

}  // namespace ccminer
