// The message of a search, with a nonce field of any width.
#pragma once

#include "core/message.h"
#include "core/pow.h"

namespace ccminer {

struct ByteRange {
    std::size_t at = 0;
    std::size_t size = 0;

    [[nodiscard]] std::size_t end() const { return at + size; }
    [[nodiscard]] ByteView of(ByteView bytes) const { return bytes.subspan(at, size); }
};

struct Puzzle {
    Pow pow{HashFunction::keccak256};
    Bytes message;
    ByteRange field;  ///< the only bytes that change
    std::vector<ChainLink> chain{};
    /// Set if the field is part of a contract's salt. What is tested is then an address, not a whole digest.
    std::optional<ByteRange> salt{};
};

}  // namespace ccminer
