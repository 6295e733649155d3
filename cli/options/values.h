// Functions that read an option's value. For a bad value each throws UsageError and says what it expected.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "cli/settings.h"
#include "util/text.h"

namespace ccminer {

/// Throws UsageError with the message "expected EXPECTED, not 'TEXT'".
[[noreturn]] void refuse_value(std::string_view text, std::string_view expected);

[[nodiscard]] std::uint32_t read_count(std::string_view text, std::uint32_t least, std::uint32_t most);
[[nodiscard]] double read_number(std::string_view text, double least, double most);
[[nodiscard]] double read_positive(std::string_view text);
/// Returns true for 1, true, yes or on, and false for 0, false, no or off.
[[nodiscard]] bool read_flag(std::string_view text);
/// Reads a number of seconds, which may have a fraction.
[[nodiscard]] std::chrono::milliseconds read_seconds(std::string_view text, double least = 0);
/// Reads a rate in hashes a second. It may end with K, M, G, T or P.
[[nodiscard]] double read_rate(std::string_view text);
/// Replaces ~ or $HOME at the start of a path by the home folder. No shell has done that for a path in a
/// config file, or for the ~ in --log-file=~/log.
[[nodiscard]] std::string expand_home(std::string_view path);
/// Expands the home folder and makes the path absolute, because -B changes the working directory.
[[nodiscard]] std::string read_path(std::string_view text);

/// Reads a limit with `read`. Returns `std::nullopt` for 0 and -1, which is how the old miners spell "no
/// limit".
template <class Reader>
[[nodiscard]] auto read_limit(std::string_view text, Reader read) -> std::optional<decltype(read(text))> {
    const std::optional<double> number = parse_number(trim(text));
    if (number == 0.0 || number == -1.0) return std::nullopt;
    return read(text);
}

[[nodiscard]] std::optional<std::chrono::milliseconds> read_time_limit(std::string_view text);
[[nodiscard]] std::optional<std::uint64_t> read_share_limit(std::string_view text);

/// Reads a list with commas, which has an item for each device.
template <class T, class Reader>
void read_list(PerDevice<T>& list, std::string_view text, Reader read) {
    list.items.clear();
    for (const std::string_view item : split(text, ',')) list.items.push_back(read(trim(item)));
}

}  // namespace ccminer
