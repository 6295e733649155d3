// The beginnings of pool URLs.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ccminer {

struct Protocol;

struct Scheme {
    std::string_view name;
    std::string_view aliases[2]{};
    const Protocol* protocol;
    bool is_encrypted = false;
    std::uint16_t default_port = 0;  ///< 0 if the URL must give one
};

/// By its name or an alias, in lower case; null if there is none.
[[nodiscard]] const Scheme* find_scheme(std::string_view name);
/// "stratum+tcp://, stratum+ssl://, ..."
[[nodiscard]] std::string scheme_names();

}  // namespace ccminer
