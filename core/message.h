// What a back end hashes for each nonce: a block header, or any other bytes with a nonce somewhere in them.
#pragma once

#include "core/header.h"

namespace ccminer {

/// A message that is hashed after another one, with part of that one's digest copied into it. Several links
/// form a chain, as in the computation of a CREATE3 address. By default a link consists of the whole digest
/// and nothing else.
struct ChainLink {
    /// The digest's part must lie within this many bytes of the start.
    static constexpr std::size_t kDigestRoom = 64;

    Bytes bytes = Bytes(sizeof(Hash256));
    /// Where in `bytes` the digest's part goes.
    std::size_t digest_at = 0;
    /// The part runs from this byte of the digest to its end.
    std::size_t digest_from = 0;

    [[nodiscard]] std::size_t digest_size() const { return sizeof(Hash256) - digest_from; }
    [[nodiscard]] Bytes with_digest(const Hash256& digest) const;

    bool operator==(const ChainLink&) const = default;
};

/// The nonce is little-endian and has at most 32 bits. To search a wider nonce, the code that hands out work
/// makes a new message for each value of the other bits. If the message has a chain, the digest that counts
/// is that of the last link.
///
/// Every hash function accepts a block header. PowFunction::takes_any_message says which ones also accept
/// other messages.
class Message {
public:
    static constexpr std::size_t kMaxSize = 4096;
    /// Keccak-256 absorbs this many bytes at a time. A nonce must lie within one such block.
    static constexpr std::size_t kBlockSize = 136;

    Message(const Header& header = {});
    /// Throws UsageError if the message or a link is longer than kMaxSize, if the nonce is not 1 to 4 bytes
    /// within one block of the message, or if a link has no room for its part of the digest.
    Message(Bytes bytes, std::size_t nonce_at, std::size_t nonce_size = 4, std::vector<ChainLink> chain = {});

    [[nodiscard]] ByteView bytes() const { return bytes_; }
    [[nodiscard]] std::size_t size() const { return bytes_.size(); }
    [[nodiscard]] std::size_t nonce_at() const { return nonce_at_; }
    [[nodiscard]] std::size_t nonce_size() const { return nonce_size_; }
    [[nodiscard]] std::span<const ChainLink> chain() const { return chain_; }

    /// Returns how many different nonces the message can hold.
    [[nodiscard]] std::uint64_t nonce_count() const { return std::uint64_t{1} << (8 * nonce_size_); }
    [[nodiscard]] std::uint32_t nonce() const;
    [[nodiscard]] Message with_nonce(std::uint32_t nonce) const;

    [[nodiscard]] bool is_header() const;
    /// Returns the message as a block header. Throws UsageError if it is not one.
    [[nodiscard]] Header header() const;

    bool operator==(const Message&) const = default;

private:
    Bytes bytes_;
    std::size_t nonce_at_;
    std::size_t nonce_size_;
    std::vector<ChainLink> chain_;
};

}  // namespace ccminer
