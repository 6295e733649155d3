#include "search/abi.h"

#include <algorithm>

#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

std::size_t padded_to_words(std::size_t size) {
    return (size + kAbiWordSize - 1) / kAbiWordSize * kAbiWordSize;
}

bool is_filled_with(ByteView bytes, std::uint8_t filler) {
    return std::ranges::all_of(bytes, [&](std::uint8_t byte) { return byte == filler; });
}

/// A type's name is repeated in a command for the user's shell, so it may hold nothing else.
bool is_abi_type_name(std::string_view name) {
    constexpr std::size_t kMaxSize = 100;
    return !name.empty() && name.size() <= kMaxSize &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789[]") == name.npos;
}

[[noreturn]] void refuse_abi_type(std::string_view name) {
    throw UsageError(
        formatted("the ABI has the unknown type '{}'; give the code as hex, without the artifact",
                  printable(name, 60)));
}

AbiType abi_type_named(std::string_view name, const json::Value& components) {
    if (!is_abi_type_name(name)) refuse_abi_type(name);
    if (name == "tuple") {
        if (components.items().empty()) refuse_abi_type(name);
        return AbiType::of_parameters(components);
    }
    const std::size_t bracket = name.rfind('[');
    if (bracket == name.npos)
        return {name == "bytes" || name == "string" ? AbiType::Form::bytes : AbiType::Form::word,
                std::string(name)};

    const AbiType element = abi_type_named(name.substr(0, bracket), components);
    const std::string whole_name = element.name + std::string(name.substr(bracket));
    if (name.ends_with("[]")) return {AbiType::Form::array, whole_name, {element}};
    const std::size_t count = parse_unsigned(name.substr(bracket + 1, name.size() - bracket - 2)).value_or(0);
    if (count == 0 || !name.ends_with(']')) refuse_abi_type(name);
    return {AbiType::Form::fixed_array, whole_name, {element}, count};
}

/// Whether the word is padded as a value of that type must be.
bool fits_abi_type(const Hash256& word, std::string_view type) {
    const ByteView bytes = word;
    const std::size_t digits_at = std::min(type.find_first_of("0123456789"), type.size());
    const std::string_view family = type.substr(0, digits_at);
    const std::size_t width = parse_unsigned(type.substr(digits_at)).value_or(256);
    const std::size_t unused = kAbiWordSize - std::clamp<std::size_t>(width / 8, 1, kAbiWordSize);

    if (type == "address") return is_filled_with(bytes.first(kAddressInDigest), 0);
    if (type == "bool") return is_filled_with(bytes.first(kAbiWordSize - 1), 0) && word.back() <= 1;
    if (family == "uint") return is_filled_with(bytes.first(unused), 0);
    if (family == "int") return is_filled_with(bytes.first(unused), word[unused] < 0x80 ? 0 : 0xff);
    if (family == "bytes") return is_filled_with(bytes.subspan(std::min(width, kAbiWordSize)), 0);
    return true;
}

/// Each value takes at least one word, so no count can make this run for longer than the bytes last.
class AbiChecker {
public:
    explicit AbiChecker(ByteView encoded) : encoded_(encoded), words_(encoded) {}

    /// Returns where the value that starts at `at` ends.
    [[nodiscard]] std::size_t check(const AbiType& type, std::size_t at) const {
        switch (type.form) {
            case AbiType::Form::word:
                if (!fits_abi_type(words_.at(at), type.name)) refuse(at, "is no valid " + type.name);
                return at + kAbiWordSize;
            case AbiType::Form::bytes:
                return check_bytes(words_.number_at(at), at + kAbiWordSize);
            case AbiType::Form::tuple:
                return check_sequence(type.parts, type.parts.size(), at);
            case AbiType::Form::fixed_array:
                return check_sequence(type.parts, type.count, at);
            case AbiType::Form::array:
                return check_sequence(type.parts, words_.number_at(at), at + kAbiWordSize);
        }
        return at;
    }

private:
    [[nodiscard]] std::size_t check_bytes(std::size_t size, std::size_t at) const {
        const std::size_t end = at + padded_to_words(size);
        words_.require(end);
        if (!is_filled_with(encoded_.first(end).subspan(at + size), 0))
            refuse(end - kAbiWordSize, "is not padded with zeros");
        return end;
    }

    /// `count` values, whose types repeat. The dynamic ones follow the others in their order, without gaps.
    [[nodiscard]] std::size_t check_sequence(std::span<const AbiType> types, std::size_t count,
                                             std::size_t start) const {
        std::vector<std::pair<const AbiType*, std::size_t>> offset_positions;
        std::size_t end = start;
        for (std::size_t i = 0; i < count; ++i) {
            const AbiType& type = types[i % types.size()];
            if (type.is_dynamic()) offset_positions.emplace_back(&type, end);
            end = type.is_dynamic() ? end + kAbiWordSize : check(type, end);
            words_.require(end);
        }
        for (const auto& [type, position] : offset_positions) {
            if (words_.number_at(position) != end - start)
                refuse(position, formatted("should be {}, the offset of a {}", end - start, type->name));
            end = check(*type, end);
        }
        return end;
    }

    [[noreturn]] static void refuse(std::size_t position, std::string_view fault) {
        throw UsageError(formatted("the word at byte {} {}", position, fault));
    }

    ByteView encoded_;
    AbiWords words_;
};

}  // namespace

Bytes concatenated(std::initializer_list<ByteView> parts) {
    Bytes whole;
    for (const ByteView part : parts) whole.insert(whole.end(), part.begin(), part.end());
    return whole;
}

Bytes abi_word(std::uint64_t number) {
    Bytes word(kAbiWordSize);
    store_le(std::span(word).first(sizeof number), number);
    std::ranges::reverse(word);
    return word;
}

Bytes abi_word(const EthAddress& address) {
    return concatenated({Bytes(kAddressInDigest), address});
}

Bytes abi_bytes(ByteView bytes) {
    return concatenated({abi_word(bytes.size()), bytes, Bytes(padded_to_words(bytes.size()) - bytes.size())});
}

void AbiWords::require(std::size_t size) const {
    if (size <= encoded_.size()) return;
    throw UsageError(formatted("the arguments are cut short: they have {} bytes, and need at least {}",
                               encoded_.size(), size));
}

Hash256 AbiWords::at(std::size_t position) const {
    require(position + kAbiWordSize);
    Hash256 word;
    std::ranges::copy(encoded_.subspan(position, word.size()), word.begin());
    return word;
}

std::size_t AbiWords::number_at(std::size_t position) const {
    const Hash256 word = at(position);
    if (is_filled_with(ByteView(word).first(kAbiWordSize - 4), 0)) return load_be32(&word[kAbiWordSize - 4]);
    throw UsageError(formatted("the word at byte {} is too large for an offset or a count", position));
}

AbiType AbiType::of_parameters(const json::Value& inputs) {
    AbiType tuple{Form::tuple, ""};
    std::vector<std::string> names;
    for (const json::Value& input : inputs.items()) {
        tuple.parts.push_back(abi_type_named(input["type"].as_string().value_or(""), input["components"]));
        names.push_back(tuple.parts.back().name);
    }
    tuple.name = formatted("({})", join(names, ","));
    return tuple;
}

bool AbiType::is_dynamic() const {
    return form == Form::bytes || form == Form::array || std::ranges::any_of(parts, &AbiType::is_dynamic);
}

void check_abi_encoding(const AbiType& tuple, ByteView encoded) {
    const std::size_t end = AbiChecker(encoded).check(tuple, 0);
    if (end < encoded.size())
        throw UsageError(
            formatted("there are {} bytes, and the arguments end after {}", encoded.size(), end));
}

}  // namespace ccminer
