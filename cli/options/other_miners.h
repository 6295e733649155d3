// The options that people bring along from other miners, such as T-Rex, XMRig, lolMiner and GMiner.
#pragma once

#include <optional>
#include <string_view>

namespace ccminer {

/// What to do here in place of that option, which is named without its dashes.
[[nodiscard]] std::optional<std::string_view> equivalent_of(std::string_view foreign_name);

}  // namespace ccminer
