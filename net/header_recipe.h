// Makes block headers from a coinbase transaction that has a gap for the extranonce. Each extranonce gives
// another merkle root, and so another header. Stratum jobs and block templates both work this way.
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

    /// The coinbase transaction is these bytes, then the extranonce, then `after_extranonce`.
    Bytes before_extranonce;
    std::size_t extranonce_size = 0;
    Bytes after_extranonce;
    TransactionHash coinbase_hash = sha256d;
    std::vector<Hash256> branches;  ///< the coinbase's path to the merkle root

    /// Returns the number in little-endian order, cut or padded to the size of the gap.
    [[nodiscard]] Bytes extranonce(std::uint64_t number) const;
    /// Returns how many different extranonces there are, but at most 2^63.
    [[nodiscard]] std::uint64_t extranonce_count() const;
    [[nodiscard]] Bytes coinbase(ByteView extranonce) const;
    /// Returns the header for this extranonce, with a nonce of zero.
    [[nodiscard]] Header header(ByteView extranonce) const;
};

/// Returns the layout of a header that the miner puts together from separate fields. Yacoin's headers have 84
/// bytes from version 7 on, but other chains have reached that version with 80. So the longer layout is
/// chosen only if the algorithm also has the N that Yacoin has had since that fork.
[[nodiscard]] HeaderLayout assembled_header_layout(const Algorithm& algorithm, std::uint32_t version);

/// Returns the path from the first leaf to the merkle root, given all the other leaves. It takes linear time.
[[nodiscard]] std::vector<Hash256> merkle_branches(std::vector<Hash256> other_leaves);
[[nodiscard]] Hash256 merkle_root(Hash256 first_leaf, std::span<const Hash256> branches);

void append_bytes(Bytes& to, ByteView bytes);
/// Appends the number as `size` bytes in little-endian order.
void append_le(Bytes& to, std::uint64_t number, std::size_t size);
/// Reverses the bytes inside each group of four, as Stratum and getwork do.
void swap_words(std::span<std::uint8_t> bytes);
/// Returns the header with `seconds` added to its time.
[[nodiscard]] Header with_later_time(const Header& header, std::uint32_t seconds);
/// Returns how many headers can be made by rolling this one's time forward a second at a time: `max_count`,
/// or fewer if a later time would change the algorithm's N.
[[nodiscard]] std::uint32_t time_roll_count(const Algorithm& algorithm, const Header& header,
                                            std::uint32_t max_count);

}  // namespace ccminer
