#include "cli/options/misspelt_keys.h"

#include <algorithm>
#include <cctype>

#include "cli/options/other_miners.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// A key that is too important to miss; see is_guarding_key().
struct GuardingKey {
    std::string_view name;
    std::string_view stem;  ///< A key whose letters start like this is taken for a misspelling of `name`.
};

constexpr GuardingKey kGuardingKeys[] = {
    {"coinbase-addr", "coinbasea"}, {"proxy", "proxy"}, {"max-temp", "maxtemp"}, {"tlimit", "tlimit"}};

/// Returns the key's letters and digits, without dashes, dots or spaces.
std::string letters_of(std::string_view key) {
    std::string letters(key);
    std::erase_if(letters, [](unsigned char c) { return std::isalnum(c) == 0; });
    return letters;
}

}  // namespace

std::string_view key_meant_by(std::string_view key, std::span<const std::string_view> own_keys) {
    const std::string letters = letters_of(key);
    // These are no misspellings: a very short key, another miner's known key, and a numbered key such as
    // "url2", which miners with two algorithms have.
    if (letters.size() < 3 || std::isdigit(static_cast<unsigned char>(letters.back())) != 0 ||
        equivalent_of(key))
        return "";
    for (const std::string_view own : own_keys) {
        if (letters.size() <= own.size() + 1 && edit_distance(letters, letters_of(own)) <= 1) return own;
    }
    const std::optional<std::string_view> nearest = nearest_word(key, own_keys);
    for (const auto& [name, stem] : kGuardingKeys) {
        const bool is_cut_short = letters.size() >= 8 && letters_of(name).starts_with(letters);
        if (nearest == name || letters.starts_with(stem) || is_cut_short) return name;
    }
    return "";
}

bool is_guarding_key(std::string_view key) {
    return std::ranges::count(kGuardingKeys, key, &GuardingKey::name) > 0;
}

}  // namespace ccminer
