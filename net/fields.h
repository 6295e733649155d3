// Reads the JSON fields that Stratum and the nodes' JSON-RPC have in common. Each read_ function that takes a
// `name` throws a PoolError with that name if the field is missing or malformed.
#pragma once

#include "core/target.h"
#include "util/json.h"

namespace ccminer {

/// Parses a server's message, even if it is not valid UTF-8. Throws PoolError.
[[nodiscard]] json::Value read_json(std::string_view text);

[[nodiscard]] Bytes read_hex(const json::Value& field, std::string_view name);
[[nodiscard]] Hash256 read_hash(const json::Value& field, std::string_view name);
/// Reads a hash that is written as block explorers show it, with its bytes reversed.
[[nodiscard]] Hash256 read_reversed_hash(const json::Value& field, std::string_view name);
/// Returns a hash as block explorers show it.
[[nodiscard]] std::string reversed_hex(const Hash256& hash);
/// Reads a big-endian hex number of at most `size` bytes.
[[nodiscard]] std::uint64_t read_hex_number(const json::Value& field, std::string_view name,
                                            std::size_t size);
/// Reads a target in big-endian hex, with or without its leading zeros. It must not be zero.
[[nodiscard]] Target read_target(const json::Value& field, std::string_view name);
/// Reads a whole number from 0 to `most`, which may be in quotes.
[[nodiscard]] std::uint64_t read_count(const json::Value& field, std::string_view name, std::uint64_t most);

/// Returns a number, which may be in quotes, or std::nullopt if the field is no number.
[[nodiscard]] std::optional<double> loose_number(const json::Value& field);
/// Returns a string without its quotes, and any other value as JSON text.
[[nodiscard]] std::string loose_text(const json::Value& field);

/// The error in a server's reply.
struct RemoteError {
    std::optional<std::int64_t> code;
    std::string message;  ///< as the server sent it; pass it through PoolContext::sanitized to show it

    /// Returns a text such as "Job not found (21)".
    [[nodiscard]] std::string text() const;
};

/// Returns the error of a reply, in any of the shapes that servers use, or std::nullopt if it has none.
[[nodiscard]] std::optional<RemoteError> read_error(const json::Value& reply);

}  // namespace ccminer
