// The arguments that every nonce scan on a card has in common, and the list in which it leaves its results.
#pragma once

#include <cstdint>

namespace ccminer {

/// A header as little-endian words. The last of them is the nonce.
struct HeaderWords {
    static constexpr unsigned kUsual = 20;  ///< the words of an 80-byte header
    static constexpr unsigned kMax = 21;

    std::uint32_t word[kMax];
    std::uint32_t count;
};

/// A 256-bit target, with the least significant word first.
struct TargetWords {
    std::uint32_t word[8];
};

/// A list to which a kernel appends nonces. `count` goes on counting when `nonces` is full, so that the host
/// can tell that it overflowed and scan smaller ranges.
struct NonceList {
    std::uint32_t* count;
    std::uint32_t* nonces;
    std::uint32_t capacity;
};

/// A scan has at most 2^31 nonces, so that a grid can stride past the end of its range without wrapping.
struct ScanArgs {
    TargetWords target;
    std::uint32_t first_nonce;
    std::uint32_t nonce_count;
    NonceList found;
    /// If this is not null, the scan may stop early: a filter may skip the nonces after its first candidate.
    /// The filter keeps the bitwise complement of that candidate's offset here, so zero means that there is
    /// none yet.
    std::uint32_t* first_candidate;
};

/// Keccak and BLAKE are scanned in two steps. The filter is a fast kernel that lists as candidates the nonces
/// whose digests have the required fixed bits, such as the target's leading zeros. The confirm kernel, whose
/// arguments these are, then checks each candidate in full.
template <class FilterArgs>
struct ConfirmArgs {
    FilterArgs filter;  ///< the filter's arguments, but `scan.found` now takes the hits
    NonceList candidates;
};

/// A kernel, and the dynamic shared memory that it must be launched with.
template <class Args>
struct KernelEntry {
    void (*function)(Args) = nullptr;
    unsigned shared_bytes_per_warp = 0;
    unsigned shared_bytes_per_block = 0;

    [[nodiscard]] unsigned shared_bytes(unsigned warps) const {
        return warps * shared_bytes_per_warp + shared_bytes_per_block;
    }
};

}  // namespace ccminer
