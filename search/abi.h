// Ethereum's encoding of arguments, the ABI: its words, and a check of encoded values against their types.
#pragma once

#include "search/address.h"
#include "util/json.h"

namespace ccminer {

constexpr std::size_t kAbiWordSize = 32;

[[nodiscard]] Bytes concatenated(std::initializer_list<ByteView> parts);

[[nodiscard]] Bytes abi_word(std::uint64_t number);
[[nodiscard]] Bytes abi_word(const EthAddress& address);
/// Returns a word with the length, followed by the bytes, which are padded to whole words.
[[nodiscard]] Bytes abi_bytes(ByteView bytes);

/// Reads encoded values. Positions are in bytes. Each method throws UsageError if the values end too early.
class AbiWords {
public:
    explicit AbiWords(ByteView encoded) : encoded_(encoded) {}

    void require(std::size_t size) const;
    [[nodiscard]] Hash256 at(std::size_t position) const;
    /// Reads an offset or a length. It also throws if the word is too large to be one.
    [[nodiscard]] std::size_t number_at(std::size_t position) const;

private:
    ByteView encoded_;
};

struct AbiType {
    enum class Form { word, bytes, tuple, fixed_array, array };

    /// Returns the tuple of the `inputs` of an entry in an ABI's JSON. Throws UsageError if a type is
    /// malformed.
    [[nodiscard]] static AbiType of_parameters(const json::Value& inputs);

    /// A dynamic value is encoded after the others, and only its offset stands in its place.
    [[nodiscard]] bool is_dynamic() const;

    Form form = Form::word;
    std::string name;              ///< as in a signature: "(address,uint8[2])[]"
    std::vector<AbiType> parts{};  ///< a tuple's members, or an array's one element
    std::size_t count = 0;         ///< of a fixed array's elements
};

/// Throws UsageError with the cause, unless abi.encode() gives these bytes for some values of the type.
void check_abi_encoding(const AbiType& tuple, ByteView encoded);

}  // namespace ccminer
