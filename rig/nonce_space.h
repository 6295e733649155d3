// The nonces of a search, in the order in which they are tried.
#pragma once

#include "core/message.h"

namespace ccminer {

struct ByteRange {
    std::size_t at = 0;
    std::size_t size = 0;

    [[nodiscard]] std::size_t end() const { return at + size; }
    [[nodiscard]] ByteView of(ByteView bytes) const { return bytes.subspan(at, size); }
};

/// Part number `index` of `count` equal parts of a search. The first part is number 1.
struct Shard {
    std::uint32_t index = 1;
    std::uint32_t count = 1;
};

/// A back end counts through at most 32 bits, the message's own nonce. Here those are the lowest digits of a
/// wider counter, whose higher ones are other bytes of the message. A position is a number of steps of that
/// counter from where the search starts.
class NonceSpace {
public:
    /// Consecutive positions that one task can hold.
    struct Stretch {
        Message message;
        NonceRange nonces;
    };

    NonceSpace() = default;
    /// A space of only these values of the message's own nonce.
    NonceSpace(Message message, NonceRange nonces);
    /// A space of `size` positions that starts at the message as it is. When the nonce overflows, it carries
    /// into the little-endian number at `carry`.
    NonceSpace(Message message, ByteRange carry, std::uint64_t size);
    /// One shard of the values of a `field` of any width in `bytes`. The seed picks a start, from which the
    /// counter goes once round the shard; so shards never overlap, whatever their seeds.
    NonceSpace(Bytes bytes, ByteRange field, std::vector<ChainLink> chain, std::uint64_t seed, Shard shard);

    /// Returns the number of positions, but at most 2^64 - 1, which is a century's work for a card.
    [[nodiscard]] std::uint64_t size() const;
    /// Returns 1 to `max_nonces` positions from `position` on, which must be below size().
    [[nodiscard]] Stretch stretch(std::uint64_t position, std::uint64_t max_nonces) const;
    /// Returns the message at that position, with its nonce filled in.
    [[nodiscard]] Message message_at(std::uint64_t position) const;

private:
    using Counter = unsigned __int128;

    Message message_;
    std::vector<std::size_t> higher_digits_;  ///< offsets in the message, least significant first
    Counter lowest_ = 0;
    Counter size_ = 0;
    Counter start_ = 0;  ///< counted from the lowest
};

/// Returns a seed from the system's entropy.
[[nodiscard]] std::uint64_t random_seed();

}  // namespace ccminer
