// How headers are made from a coinbase with a gap in it, for Stratum jobs and block templates alike.
#pragma once

#include "pow/algorithm.h"
#include "sha256/reference.h"

namespace ccminer {

struct HeaderRecipe {
    HeaderLayout layout = kBitcoinLayout;
    std::uint32_t version = 0;
    Hash256 parent{};
    std::uint64_t time = 0;
    std::uint32_t bits = 0;

    Bytes before_extranonce;
    std::size_t extranonce_size = 0;
    Bytes after_extranonce;
    TransactionHash coinbase_hash = sha256d;
    std::vector<Hash256> branches;  ///< the coinbase's path to the merkle root

    /// The number in little-endian order, cut or padded to the size of the gap.
    [[nodiscard]] Bytes extranonce(std::uint64_t number) const;
    /// How many different extranonces there are, or 2^63 if more.
    [[nodiscard]] std::uint64_t extranonce_count() const;
    [[nodiscard]] Bytes coinbase(ByteView extranonce) const;
    /// With a nonce of zero.
    [[nodiscard]] Header header(ByteView extranonce) const;
};

/// The layout of a header that comes as loose fields. Other chains have reached the version of Yacoin's fork
/// too, so a fork's layout counts only together with the fork's own N.
[[nodiscard]] HeaderLayout assembled_header_layout(const Algorithm& algorithm, std::uint32_t version);

/// The path from the first leaf to the merkle root, given all the other leaves. Takes linear time.
[[nodiscard]] std::vector<Hash256> merkle_branches(std::vector<Hash256> other_leaves);
[[nodiscard]] Hash256 merkle_root(Hash256 first_leaf, std::span<const Hash256> branches);

void append_bytes(Bytes& to, ByteView bytes);
void append_le(Bytes& to, std::uint64_t number, std::size_t size);
/// Reverses the bytes inside each group of four, as Stratum and getwork do.
void swap_words(std::span<std::uint8_t> bytes);
/// The header with its time moved on.
[[nodiscard]] Header with_later_time(const Header& header, std::uint32_t seconds);
/// How many headers, a second apart and `max_count` at most, can be made from this one before N changes.
[[nodiscard]] std::uint32_t time_roll_count(const Algorithm& algorithm, const Header& header,
                                            std::uint32_t max_count);

}  // namespace ccminer
