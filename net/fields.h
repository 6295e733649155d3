// Reads the fields that Stratum and the nodes' JSON-RPC have in common.
// `name` is the field's name for the PoolError that each function throws on anything else.
#pragma once

#include "core/target.h"
#include "util/json.h"

namespace ccminer {

/// Tolerates text that is not UTF-8. Throws PoolError.
[[nodiscard]] json::Value read_json(std::string_view text);

[[nodiscard]] Bytes read_hex(const json::Value& field, std::string_view name);
[[nodiscard]] Hash256 read_hash(const json::Value& field, std::string_view name);
/// A hash in display order, which is the reverse of the raw one.
[[nodiscard]] Hash256 read_reversed_hash(const json::Value& field, std::string_view name);
[[nodiscard]] std::string reversed_hex(const Hash256& hash);
/// Big-endian hex of at most `size` bytes.
[[nodiscard]] std::uint64_t read_hex_number(const json::Value& field, std::string_view name,
                                            std::size_t size);
/// Big-endian hex, with or without its leading zeros, that is not zero.
[[nodiscard]] Target read_target(const json::Value& field, std::string_view name);
/// A whole number from 0 to `most`, perhaps in quotes.
[[nodiscard]] std::uint64_t read_count(const json::Value& field, std::string_view name, std::uint64_t most);

/// A number, perhaps in quotes, or nothing.
[[nodiscard]] std::optional<double> loose_number(const json::Value& field);
/// A string without its quotes, anything else as JSON.
[[nodiscard]] std::string loose_text(const json::Value& field);

struct RemoteError {
    std::optional<std::int64_t> code;
    std::string message;  ///< not yet fit to show

    /// "Job not found (21)"
    [[nodiscard]] std::string text() const;
};

/// The error of a reply, in any of the shapes that servers use; nothing if there is none.
[[nodiscard]] std::optional<RemoteError> read_error(const json::Value& reply);

}  // namespace ccminer
