#include "cli/options/values.h"

#include <unistd.h>

#include <array>
#include <climits>
#include <cmath>
#include <cstdlib>

#include "util/error.h"

namespace ccminer {

void refuse_value(std::string_view text, std::string_view expected) {
    throw UsageError(formatted("expected {}, not '{}'", expected, printable(text, 80)));
}

std::uint32_t read_count(std::string_view text, std::uint32_t least, std::uint32_t most) {
    const std::optional<std::uint64_t> count = parse_unsigned(trim(text));
    if (!count || *count < least || *count > most) {
        refuse_value(text, formatted("a whole number from {} to {}", least, most));
    }
    return static_cast<std::uint32_t>(*count);
}

double read_number(std::string_view text, double least, double most) {
    const std::optional<double> number = parse_number(trim(text));
    if (!number || *number < least || *number > most) {
        refuse_value(text, formatted("a number from {} to {}", least, most));
    }
    return *number;
}

double read_positive(std::string_view text) {
    const std::optional<double> number = parse_number(trim(text));
    if (!number || *number <= 0 || !std::isnormal(*number))
        refuse_value(text, "a number above 0, such as 0.5");
    return *number;
}

bool read_flag(std::string_view text) {
    const std::string word = to_lower(trim(text));
    if (word == "1" || word == "true" || word == "yes" || word == "on") return true;
    if (word == "0" || word == "false" || word == "no" || word == "off") return false;
    refuse_value(text, "1 or 0 (true or false)");
}

std::chrono::milliseconds read_seconds(std::string_view text, double least) {
    // This is about 30 years, so that any deadline still fits in a clock's 64 bits of nanoseconds.
    constexpr double kMaxSeconds = 1e9;
    const std::optional<double> seconds = parse_number(trim(text));
    if (!seconds || *seconds < least || *seconds > kMaxSeconds) {
        refuse_value(text, formatted("a number of seconds from {} to {}", least, kMaxSeconds));
    }
    return std::chrono::ceil<std::chrono::milliseconds>(Seconds(*seconds));
}

double read_rate(std::string_view text) {
    std::string digits = to_lower(trim(text));
    const std::size_t prefix =
        digits.empty() ? std::string::npos : std::string_view("kmgtp").find(digits.back());
    double scale = 1;
    if (prefix != std::string::npos) {
        scale = std::pow(1000.0, static_cast<double>(prefix + 1));
        digits.pop_back();
    }
    const std::optional<double> number = parse_number(trim(digits));
    if (!number || *number < 0) refuse_value(text, "hashes a second, such as 500M or 2.5G");
    return *number * scale;
}

std::string expand_home(std::string_view path) {
    if (path.find_first_of("~$") != 0) return std::string(path);
    const std::string_view first = path.substr(0, path.find('/'));
    const char* home = std::getenv("HOME");
    if ((first != "~" && first != "$HOME" && first != "${HOME}") || home == nullptr || home[0] != '/') {
        throw UsageError(
            formatted("cannot tell what '{}' stands for; write the path in full", printable(first, 40)));
    }
    return formatted("{}{}", home, path.substr(first.size()));
}

std::string read_path(std::string_view text) {
    if (text.empty()) refuse_value(text, "a path");
    std::string path = expand_home(text);
    std::array<char, PATH_MAX> directory{};
    if (path.starts_with('/') || getcwd(directory.data(), directory.size()) == nullptr) return path;
    return formatted("{}/{}", std::string_view(directory.data()), path);
}

std::optional<std::chrono::milliseconds> read_time_limit(std::string_view text) {
    return read_limit(text, [](std::string_view seconds) { return read_seconds(seconds); });
}

std::optional<std::uint64_t> read_share_limit(std::string_view text) {
    return read_limit(text, [](std::string_view count) { return read_count(count, 0, UINT32_MAX); });
}

}  // namespace ccminer
