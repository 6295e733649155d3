// The URL schemes of pools and nodes, such as stratum+tcp, and the protocol that each one means.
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

/// Returns the scheme that has this name or alias, which must be in lower case, or null if there is none.
[[nodiscard]] const Scheme* find_scheme(std::string_view name);
/// Returns the list "stratum+tcp://, stratum+ssl://, ..." for an error message.
[[nodiscard]] std::string scheme_names();

}  // namespace ccminer
