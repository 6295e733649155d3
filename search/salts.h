// The messages that give a contract its address, by its factory's recipe.
#pragma once

#include "search/puzzle.h"

namespace ccminer {

/// Returns the puzzle whose field is the part of the salt that the factory leaves free.
[[nodiscard]] Puzzle salt_puzzle(const Deployment& deployment);

/// Returns that puzzle with one given salt in it. Throws UsageError if the factory would revert on it, or if
/// its address depends on something that the deployment does not say.
[[nodiscard]] Puzzle salt_puzzle(const Deployment& deployment, const Hash256& salt);

}  // namespace ccminer
