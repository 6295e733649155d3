// --coin: from a chain's name to its algorithm and rules.
#pragma once

#include "cli/options/settings_builder.h"

namespace ccminer {

/// Returns the coin's algorithm, or `algorithm` with the coin's rules if one was given too. Throws UsageError
/// if the coin is unknown or is mined otherwise. But other miners' config files name the coin of the wallet
/// beside any algorithm, so in a file such a coin gets a note, and `algorithm` stands.
[[nodiscard]] Algorithm algorithm_for_coin(const GivenText& coin, const std::optional<Algorithm>& algorithm,
                                           std::vector<Note>& notes);

}  // namespace ccminer
