// Tells a config key that is a slip for one of this program's from a key of another miner.
#pragma once

#include <span>
#include <string_view>

namespace ccminer {

/// Returns the one of `own_keys` that `key` was meant to be, or an empty text. A slip is one wrong, missing,
/// extra or swapped letter. More counts as a slip for the keys that guard the reward, privacy or the cards.
[[nodiscard]] std::string_view key_meant_by(std::string_view key, std::span<const std::string_view> own_keys);

/// Whether mining without this key could cost the reward, privacy or a card.
[[nodiscard]] bool is_guarding_key(std::string_view key);

}  // namespace ccminer
