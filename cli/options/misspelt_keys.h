// Decides whether an unknown config key is a misspelling of one of this program's keys, or another miner's
// key.
#pragma once

#include <span>
#include <string_view>

namespace ccminer {

/// Returns the key that `key` is a misspelling of, or an empty string if there is none. For `own_keys`, a
/// misspelling is one wrong, missing, extra or swapped letter. For a guarding key, a looser likeness is
/// enough.
[[nodiscard]] std::string_view key_meant_by(std::string_view key, std::span<const std::string_view> own_keys);

/// Returns whether this is a guarding key: one without which mining could lose the reward, reveal the user's
/// network address or overheat a card.
[[nodiscard]] bool is_guarding_key(std::string_view key);

}  // namespace ccminer
