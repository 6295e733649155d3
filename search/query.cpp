#include "search/query.h"

#include <algorithm>

#include "keccak/reference.h"
#include "pow/reference.h"
#include "search/deployment_reader.h"
#include "search/salts.h"
#include "util/pasted_hex.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// Reads two whole numbers with a separator between them.
std::optional<std::pair<std::uint64_t, std::uint64_t>> parse_number_pair(std::string_view text,
                                                                         char separator) {
    const std::vector<std::string_view> parts = split(text, separator);
    const std::optional<std::uint64_t> first = parse_unsigned(trim(parts.front()));
    const std::optional<std::uint64_t> second = parse_unsigned(trim(parts.back()));
    if (parts.size() != 2 || !first || !second) return std::nullopt;
    return std::pair(*first, *second);
}

Bytes read_message_bytes(std::string_view text) {
    Bytes message = read_hex(text);
    if (message.size() > Message::kMaxSize) {
        throw UsageError(formatted("it has {} bytes; give at most {}", message.size(), Message::kMaxSize));
    }
    return message;
}

ByteRange read_nonce_field(std::string_view text, std::size_t message_size) {
    const auto numbers = parse_number_pair(text, ':');
    if (!numbers || numbers->second == 0) {
        throw UsageError(
            formatted("expected OFFSET:LENGTH in bytes, with a length above 0, such as 32:8, not '{}'",
                      printable(text, 80)));
    }
    const auto [at, size] = *numbers;
    if (at > message_size || size > message_size - at) {
        throw UsageError(
            formatted("{}:{} lies outside the message, which has {} bytes; count bytes from 0, "
                      "not hex digits, and give the message with room for the nonce",
                      at, size, message_size));
    }
    return {at, size};
}

Puzzle read_message_puzzle(const SearchQuery& query) {
    if (!query["message"]) throw UsageError("there is nothing to hash; give --message HEX");
    if (!query["nonce-bytes"])
        throw UsageError("say which bytes may change, with --nonce-bytes OFFSET:LENGTH");
    Puzzle puzzle;
    if (query["sha3"]) puzzle.pow = {HashFunction::sha3_256};
    puzzle.message = *query.read("message", read_message_bytes);
    puzzle.field = *query.read(
        "nonce-bytes", [&](std::string_view text) { return read_nonce_field(text, puzzle.message.size()); });
    return puzzle;
}

/// A salt is 32 bytes or a small number. Anything in between is more likely a salt that was cut short.
Hash256 read_salt(std::string_view text) {
    constexpr std::size_t kMaxDigitsOfNumber = 32;
    std::string digits = hex_digits(text);
    if (digits.size() != 2 * sizeof(Hash256)) digits = hex_number_digits(text);
    if (!digits.empty() && digits.size() <= kMaxDigitsOfNumber)
        digits.insert(0, 2 * sizeof(Hash256) - digits.size(), '0');
    return read_hex_array<sizeof(Hash256)>(digits, "a salt");
}

Shard read_shard_text(std::string_view text) {
    const auto numbers = parse_number_pair(text, '/');
    if (!numbers || numbers->first < 1 || numbers->first > numbers->second || numbers->second > UINT32_MAX) {
        throw UsageError(
            formatted("expected I/N with I from 1 to N, such as 1/8, not '{}'", printable(text, 80)));
    }
    return {static_cast<std::uint32_t>(numbers->first), static_cast<std::uint32_t>(numbers->second)};
}

std::uint64_t read_seed_text(std::string_view text) {
    if (const std::optional<std::uint64_t> seed = parse_decimal_or_hex(text)) return *seed;
    const bool is_marked = to_lower(trim(text)).starts_with("0x");
    if (!is_marked && trim(text).size() != 2 * sizeof(Hash256)) {
        throw UsageError(
            formatted("expected a whole number, or hex after 0x, not '{}'", printable(text, 80)));
    }
    return load_le(ByteView(keccak256(read_hex(text))).first(8));
}

}  // namespace

// A second value would silently replace the first, where the user expects both to count.
void SearchQuery::add(const SearchOption& option, std::string_view text) {
    Text& kept = (*this)[option];
    if (!kept || option.value.empty()) {
        kept = text;
    } else if (option.may_repeat()) {
        kept->append(",").append(text);
    } else {
        throw UsageError(formatted("it is given twice; give it once{}",
                                   option.is_list() ? ", as a list with commas" : ""));
    }
}

bool SearchQuery::has_goal() const {
    return std::ranges::any_of(kSearchOptions, [this](const SearchOption& option) {
        return option.group->states_goal && !option.value.empty() && (*this)[option];
    });
}

std::string SearchQuery::goal_text() const {
    std::vector<std::string> conditions;
    for (const SearchOption& option : kSearchOptions) {
        const Text& text = (*this)[option];
        if (!option.group->states_goal || !text) continue;
        conditions.push_back(replace_all(option.name, "-", " "));
        if (!text->empty()) conditions.back() += ' ' + printable(trim(*text), 200);
    }
    return join(conditions, "; ");
}

Puzzle read_puzzle(const SearchQuery& query) {
    if (query.kind == SearchKind::message) return read_message_puzzle(query);
    if (query["salt"] && query.has_goal()) {
        throw UsageError(
            "--salt gives one address and searches for none; leave out either it or the conditions");
    }
    const Deployment deployment = read_deployment(query);
    if (!query["salt"]) return salt_puzzle(deployment);
    return *query.read("salt",
                       [&](std::string_view text) { return salt_puzzle(deployment, read_salt(text)); });
}

Shard read_shard(const SearchQuery& query) {
    return query.read("shard", read_shard_text).value_or(Shard{});
}

std::optional<std::uint64_t> read_seed(const SearchQuery& query) {
    return query.read("seed", read_seed_text);
}

std::vector<std::string_view> read_items(std::string_view list) {
    std::vector<std::string_view> items = split(list, ',');
    for (std::string_view& item : items) {
        item = trim(item);
        if (item.empty() && items.size() > 1)
            throw UsageError(
                "an item of the list is empty; is a variable empty, or is there a comma too many?");
    }
    return items;
}

std::optional<std::uint64_t> parse_decimal_or_hex(std::string_view text) {
    const std::string number = to_lower(trim(text));
    return number.starts_with("0x") ? parse_unsigned(number.substr(2), 16) : parse_unsigned(number);
}

Hash256 digest_of(const Puzzle& puzzle) {
    return reference_hash(puzzle.pow, Message(puzzle.message, puzzle.field.at, 1, puzzle.chain));
}

}  // namespace ccminer
