// How headers are made from a coinbase with a gap in it, for Stratum jobs and block templates alike.
#pragma once

#include "pow/algorithm.h"

namespace ccminer {

struct HeaderRecipe {
    std::size_t header_size = Header::kUsualSize;
    std::uint32_t version = 0;
    Hash256 parent{};
    std::uint64_t time = 0;
    std::uint32_t bits = 0;

    Bytes before_extranonce;
    std::size_t extranonce_size = 0;
    Bytes after_extranonce;
    CoinbaseHash coinbase_hash = CoinbaseHash::sha256d;
    std::vector<Hash256> branches;  ///< the coinbase's path to the merkle root

    /// The number in little-endian order, cut or padded to the size of the gap.
    [[nodiscard]] Bytes extranonce(std::uint64_t number) const;
    /// How many different extranonces there are, or 2^63 if more.
    [[nodiscard]] std::uint64_t extranonce_count() const;
    [[nodiscard]] Bytes coinbase(ByteView extranonce) const;
    /// With a nonce of zero.
    [[nodiscard]] Header header(ByteView extranonce) const;
};

/// The size of a header that comes as loose fields. Other scrypt-jane chains have reached version 7 too, so
/// only Yacoin's own N stands for Yacoin's long header.
[[nodiscard]] std::size_t assembled_header_size(const Algorithm& algorithm, std::uint32_t version);

[[nodiscard]] Hash256 transaction_hash(ByteView transaction, CoinbaseHash kind);

/// The path from the first leaf to the merkle root, given all the other leaves. Takes linear time.
[[nodiscard]] std::vector<Hash256> merkle_branches(std::vector<Hash256> other_leaves);
[[nodiscard]] Hash256 merkle_root(Hash256 first_leaf, std::span<const Hash256> branches);

void append_bytes(Bytes& to, ByteView bytes);
void append_le(Bytes& to, std::uint64_t number, std::size_t size);
/// Reverses the bytes inside each group of four, as Stratum and getwork do.
void swap_words(std::span<std::uint8_t> bytes);
/// The header with its time moved on.
[[nodiscard]] Header with_later_time(const Header& header, std::uint32_t seconds);

}  // namespace ccminer
