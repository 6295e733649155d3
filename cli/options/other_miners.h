// The options that people bring along from other miners, such as T-Rex, XMRig, lolMiner and GMiner.
#pragma once

#include <optional>
#include <string_view>

namespace ccminer {

/// Returns advice on what to use in place of another miner's option, or `std::nullopt` if the option is not
/// known. `foreign_name` has no leading dashes.
[[nodiscard]] std::optional<std::string_view> equivalent_of(std::string_view foreign_name);

}  // namespace ccminer
