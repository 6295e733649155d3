// What every nonce scan on the device is given, and where it leaves its finds.
#pragma once

#include <cstdint>

namespace ccminer {

/// A header as little-endian words. The last of them is the nonce.
struct HeaderWords {
    static constexpr unsigned kUsual = 20;
    static constexpr unsigned kMax = 21;

    std::uint32_t word[kMax];
    std::uint32_t count;
};

/// Least significant first.
struct TargetWords {
    std::uint32_t word[8];
};

/// `count` goes on counting when `nonces` is full, so that the host can tell and scan smaller ranges.
struct NonceList {
    std::uint32_t* count;
    std::uint32_t* nonces;
    std::uint32_t capacity;
};

/// At most 2^31 nonces, so that a grid can stride past the end without wrapping.
struct ScanArgs {
    TargetWords target;
    std::uint32_t first_nonce;
    std::uint32_t nonce_count;
    NonceList found;
    /// If this is not null, a filter may leave out the nonces after its first candidate. It keeps here the
    /// complement of that candidate's offset in the range, so the word starts as zero.
    std::uint32_t* first_candidate;
};

/// Keccak and BLAKE are scanned in two steps. A filter is a fast kernel that lists the nonces whose digests
/// have the required fixed bits, such as the target's leading zeros. A second kernel, which is given this,
/// then checks those candidates in full.
template <class FilterArgs>
struct ConfirmArgs {
    FilterArgs filter;  ///< what the filter was given, except that its list now takes the hits
    NonceList candidates;
};

/// A kernel with the shared memory that it must be launched with.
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
