#include "net/fields.h"

#include <algorithm>
#include <charconv>

#include "net/limits.h"
#include "net/pool_context.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

std::optional<std::string_view> field_digits(const json::Value& field) {
    auto text = field.as_string();
    if (text && text->starts_with("0x")) text->remove_prefix(2);
    return text;
}

}  // namespace

json::Value read_json(std::string_view text) {
    try {
        return json::parse(valid_utf8(text), {.max_depth = limits::kJsonDepth});
    } catch (const json::ParseError& error) {
        throw PoolError(formatted("it is not usable JSON ({})", error.what()));
    }
}

Bytes read_hex(const json::Value& field, std::string_view name) {
    const auto digits = field_digits(field);
    auto bytes = digits ? from_hex(*digits) : std::nullopt;
    if (!bytes) throw PoolError(formatted("{} is {}", name, field.is_null() ? "missing" : "not hex"));
    return std::move(*bytes);
}

Hash256 read_hash(const json::Value& field, std::string_view name) {
    const Bytes bytes = read_hex(field, name);
    Hash256 hash{};
    if (bytes.size() != hash.size())
        throw PoolError(formatted("{} has {} bytes, not 32", name, bytes.size()));
    std::ranges::copy(bytes, hash.begin());
    return hash;
}

Hash256 read_reversed_hash(const json::Value& field, std::string_view name) {
    Hash256 hash = read_hash(field, name);
    std::ranges::reverse(hash);
    return hash;
}

std::string reversed_hex(const Hash256& hash) {
    return Target::from_digest(hash).hex();
}

std::uint64_t read_hex_number(const json::Value& field, std::string_view name, std::size_t size) {
    const std::string_view digits = field_digits(field).value_or("");
    std::uint64_t number = 0;
    const auto [end, fault] = std::from_chars(digits.begin(), digits.end(), number, 16);
    if (fault != std::errc() || end != digits.end() || digits.size() > 2 * size) {
        throw PoolError(formatted("{} is not {} hex digits", name, 2 * size));
    }
    return number;
}

Target read_target(const json::Value& field, std::string_view name) {
    const std::optional<Target> target =
        Target::from_hex(formatted("{:0>64}", field_digits(field).value_or("")));
    if (!target || *target == Target{}) throw PoolError(formatted("{} is zero or malformed", name));
    return *target;
}

std::uint64_t read_count(const json::Value& field, std::string_view name, std::uint64_t most) {
    std::optional<std::uint64_t> count = parse_unsigned(field.as_string().value_or(""));
    if (const auto integer = field.as_integer(); integer && *integer >= 0) count = *integer;
    if (!count || *count > most) throw PoolError(formatted("{} is not a number from 0 to {}", name, most));
    return *count;
}

std::optional<double> loose_number(const json::Value& field) {
    const auto text = field.as_string();
    return text ? parse_number(*text) : field.as_number();
}

std::string loose_text(const json::Value& field) {
    const auto text = field.as_string();
    return text ? std::string(*text) : field.dump();
}

std::string RemoteError::text() const {
    if (!code) return message;
    return message.empty() ? formatted("error {}", *code) : formatted("{} ({})", message, *code);
}

std::optional<RemoteError> read_error(const json::Value& reply) {
    const json::Value error = reply["error"];
    if (error.is_null() || error == false || error == 0 || error == "") return std::nullopt;
    if (!error.is_array() && !error.is_object()) {
        return RemoteError{error.as_integer(), error.as_integer() ? "" : loose_text(error)};
    }
    if (error.size() == 0) return std::nullopt;

    RemoteError result;
    const auto parts = error.is_array() ? error.items() : std::vector{error["code"], error["message"]};
    for (const json::Value& part : parts) {
        if (!result.code) result.code = part.as_integer();
        if (result.message.empty()) result.message = part.as_string().value_or("");
    }
    if (!result.code && result.message.empty()) result.message = error.dump();
    return result;
}

}  // namespace ccminer
