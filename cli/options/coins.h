// Resolves --coin: a chain's name chooses the algorithm and the chain's rules.
#pragma once

#include "cli/options/settings_builder.h"

namespace ccminer {

/// Returns the coin's algorithm, or `algorithm` with the coin's rules if the user gave both. Throws
/// UsageError if the coin is unknown or is mined with another algorithm.
///
/// Other miners' config files often name the coin of the payout wallet, whatever is mined. So if such a coin
/// comes from a file and `algorithm` is given, this adds a warning to `notes` and returns `algorithm`.
[[nodiscard]] Algorithm algorithm_for_coin(const GivenText& coin, const std::optional<Algorithm>& algorithm,
                                           std::vector<Note>& notes);

}  // namespace ccminer
