// Readers of option values. Each throws UsageError, saying what it expected.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "cli/settings.h"
#include "util/text.h"

namespace ccminer {

/// Throws "expected EXPECTED, not 'TEXT'".
[[noreturn]] void refuse_value(std::string_view text, std::string_view expected);

[[nodiscard]] std::uint32_t read_count(std::string_view text, std::uint32_t least, std::uint32_t most);
[[nodiscard]] double read_number(std::string_view text, double least, double most);
[[nodiscard]] double read_positive(std::string_view text);
/// 1, true, yes or on; 0, false, no or off.
[[nodiscard]] bool read_flag(std::string_view text);
/// Seconds, which may have a fraction.
[[nodiscard]] std::chrono::milliseconds read_seconds(std::string_view text, double least = 0);
/// Hashes a second, with an optional K, M, G, T or P.
[[nodiscard]] double read_rate(std::string_view text);
/// With ~ or $HOME at its start filled in, which no shell does in a config file or after an equals sign.
[[nodiscard]] std::string expand_home(std::string_view path);
/// The same, and made absolute, since -B changes the directory.
[[nodiscard]] std::string read_path(std::string_view text);

/// The old miners spell "no limit" as 0 or -1.
template <class Reader>
[[nodiscard]] auto read_limit(std::string_view text, Reader read) -> std::optional<decltype(read(text))> {
    const std::optional<double> number = parse_number(trim(text));
    if (number == 0.0 || number == -1.0) return std::nullopt;
    return read(text);
}

[[nodiscard]] std::optional<std::chrono::milliseconds> read_time_limit(std::string_view text);
[[nodiscard]] std::optional<std::uint64_t> read_share_limit(std::string_view text);

template <class T, class Reader>
void read_list(PerDevice<T>& list, std::string_view text, Reader read) {
    list.items.clear();
    for (const std::string_view item : split(text, ',')) list.items.push_back(read(trim(item)));
}

}  // namespace ccminer
