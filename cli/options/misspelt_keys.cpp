#include "cli/options/misspelt_keys.h"

#include <algorithm>
#include <cctype>

#include "cli/options/other_miners.h"
#include "util/text.h"

namespace ccminer {
namespace {

struct GuardingKey {
    std::string_view name;
    std::string_view stem;  ///< any key whose letters start so means this one
};

constexpr GuardingKey kGuardingKeys[] = {
    {"coinbase-addr", "coinbasea"}, {"proxy", "proxy"}, {"max-temp", "maxtemp"}, {"tlimit", "tlimit"}};

/// Without dashes, dots and spaces.
std::string letters_of(std::string_view key) {
    std::string letters(key);
    std::erase_if(letters, [](unsigned char c) { return std::isalnum(c) == 0; });
    return letters;
}

bool differ_by_one_slip(std::string_view first, std::string_view second) {
    while (!first.empty() && !second.empty() && first.front() == second.front()) {
        first.remove_prefix(1);
        second.remove_prefix(1);
    }
    while (!first.empty() && !second.empty() && first.back() == second.back()) {
        first.remove_suffix(1);
        second.remove_suffix(1);
    }
    const bool is_swap =
        first.size() == 2 && second.size() == 2 && first[0] == second[1] && first[1] == second[0];
    return is_swap || (first.size() <= 1 && second.size() <= 1);
}

}  // namespace

std::string_view key_meant_by(std::string_view key, std::span<const std::string_view> own_keys) {
    const std::string letters = letters_of(key);
    // Miners with two algorithms have keys such as "url2".
    if (letters.size() < 3 || std::isdigit(static_cast<unsigned char>(letters.back())) != 0 ||
        equivalent_of(key))
        return "";
    for (const std::string_view own : own_keys) {
        if (differ_by_one_slip(letters, letters_of(own))) return own;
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
