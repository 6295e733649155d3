// A Keccak-256 nonce search as plain data, which keccak/plan.h makes. Nothing about the message is compiled
// in.
//
// The functions here run a search in the conventional way, with a whole Keccak lane in each word. Their type
// `Lane` holds one hash on a card, and one in each element of a SIMD vector on a CPU.
#pragma once

#include "keccak/rounds.h"

namespace ccminer {

/// The number of lanes that one block of the message fills.
constexpr int kRateLanes = 17;
constexpr int kDigestLanes = 4;
/// The number of lanes, at the start of a chained message, that can hold part of the previous digest.
constexpr int kLinkLanes = 8;

/// What follows a permutation.
enum class AfterPermutation : std::uint32_t {
    finish,  ///< The digest is the final one.
    absorb,  ///< The message has another block.
    link,    ///< The digest goes into the first block of another message.
};

/// One permutation of a search, and how the state for the next one is made.
struct KeccakPass {
    AfterPermutation after = AfterPermutation::finish;
    /// These two place the digest in a chained message without picking any lane by a run-time index. The
    /// digest is rotated toward its end by `rotation` bytes and repeated, and `digest_mask` selects the bytes
    /// that then lie where the message needs them.
    std::uint32_t rotation = 0;
    std::uint64_t digest_mask[kLinkLanes] = {};
    std::uint64_t block[kRateLanes] = {};  ///< the next block, padded, and zero where the digest goes

    bool operator==(const KeccakPass&) const = default;
};

/// A BitPattern in the form of the digest's lanes.
struct LanePattern {
    std::uint64_t mask[kDigestLanes];
    std::uint64_t value[kDigestLanes];

    bool operator==(const LanePattern&) const = default;
};

/// The part of a hit's condition that a filter checks. That is all of it except for the target's bits after
/// its leading zeros.
struct DigestFilter {
    LanePattern pattern;                  ///< the condition's pattern and the target's leading zeros
    std::uint64_t counted[kDigestLanes];  ///< all ones in each byte that is not ignored
    std::uint32_t min_zero_bytes;
    std::uint32_t needed_lanes;  ///< Bit i is set if the members above depend on digest lane i.

    std::uint32_t alternative_count;
    const LanePattern* alternatives;  ///< If there are any, the digest must match one of them.
};

struct KeccakSearch {
    /// The state after the nonce's block has been absorbed with a nonce of zero, and before its permutation.
    std::uint64_t start[25];
    /// These two place the nonce as KeccakPass places a digest: it is rotated by `nonce_rotation` bits,
    /// repeated, and masked.
    std::uint64_t nonce_mask[kRateLanes];
    std::uint32_t nonce_rotation;
    const KeccakPass* passes;  ///< one for each permutation
    DigestFilter filter;
};

template <class Lane>
using KeccakDigest = Lane[kDigestLanes];

/// Rotates the digest's 32 bytes toward its end.
template <class Lane>
CCM_SHARED void rotate_digest(KeccakDigest<Lane>& digest, unsigned bytes) {
    CCM_UNROLL
    for (unsigned lanes = 1; lanes <= 2; ++lanes) {
        if ((bytes / 8 & lanes) == 0) continue;
        const Lane old[] = {digest[0], digest[1], digest[2], digest[3]};
        CCM_UNROLL
        for (unsigned i = 0; i < kDigestLanes; ++i) digest[i] = old[(i - lanes) % kDigestLanes];
    }
    const int bits = static_cast<int>(bytes % 8 * 8);
    if (bits == 0) return;
    const Lane old[] = {digest[0], digest[1], digest[2], digest[3]};
    CCM_UNROLL
    for (int i = 0; i < kDigestLanes; ++i)
        digest[i] = old[i] << bits ^ old[(i + 3) % kDigestLanes] >> (64 - bits);
}

/// Does the last round, but only for the lanes of the digest.
template <class Lane, int Count, class Constant>
CCM_SHARED void squeeze_digest(Lane (&digest)[Count], const Lane (&state)[25], Constant constant) {
    Lane moved[25];
    Lane next[25];
    keccak_move_lanes<0, (Count + 4) / 5 * 5>(moved, state, KeccakColumns<Lane>(state));
    keccak_chi<0, Count>(next, moved);
    CCM_UNROLL
    for (int i = 0; i < Count; ++i) digest[i] = i == 0 ? next[0] ^ constant : next[i];
}

/// Sets the state that enters the first permutation which depends on the nonce. `nonce` is in the low half of
/// its lane.
template <class Lane>
CCM_SHARED void absorb_nonce(Lane (&state)[25], const KeccakSearch& search, Lane nonce) {
    const Lane shifted = nonce << static_cast<int>(search.nonce_rotation);
    const Lane rotated = shifted ^ rotl64<32>(shifted);
    CCM_UNROLL
    for (int i = 0; i < 25; ++i)
        state[i] = (i < kRateLanes ? rotated & search.nonce_mask[i] : Lane{}) ^ search.start[i];
}

/// Computes the final digest through all passes of the search. `state` is the one before round `first_round`
/// of the first pass, which must be an even round.
template <class Lane>
CCM_SHARED void search_digest(KeccakDigest<Lane>& digest, Lane (&state)[25], int first_round,
                              const KeccakSearch& search) {
    CCM_UNROLL_BY(1)
    for (const KeccakPass* pass = search.passes;; ++pass, first_round = 0) {
        CCM_UNROLL_BY(1)
        for (int round = first_round; round < kKeccakRounds - 2; round += 2) {
            keccak_round(state, keccak_constant(round));
            keccak_round(state, keccak_constant(round + 1));
        }
        keccak_round(state, keccak_constant(kKeccakRounds - 2));
        if (pass->after == AfterPermutation::absorb) {
            keccak_round(state, keccak_constant(kKeccakRounds - 1));
        } else {
            squeeze_digest(digest, state, keccak_constant(kKeccakRounds - 1));
            if (pass->after == AfterPermutation::finish) return;
            rotate_digest(digest, pass->rotation);
            CCM_UNROLL
            for (int i = 0; i < 25; ++i)
                state[i] = i < kLinkLanes ? digest[i % kDigestLanes] & pass->digest_mask[i] : Lane{};
        }
        CCM_UNROLL
        for (int i = 0; i < kRateLanes; ++i) state[i] = state[i] ^ pass->block[i];
    }
}

/// Returns zero for each hash whose digest matches the pattern.
template <class Lane>
CCM_SHARED Lane wrong_bits(const KeccakDigest<Lane>& digest, const LanePattern& pattern) {
    Lane wrong{};
    CCM_UNROLL
    for (int i = 0; i < kDigestLanes; ++i) wrong = wrong | ((digest[i] ^ pattern.value[i]) & pattern.mask[i]);
    return wrong;
}

/// Returns zero for each hash whose digest passes the filter. It has no branch that depends on a digest, so
/// it also works on SIMD vectors.
template <class Lane>
CCM_SHARED Lane filter_misses(const KeccakDigest<Lane>& digest, const DigestFilter& filter) {
    Lane misses = wrong_bits(digest, filter.pattern);
    if (filter.alternative_count != 0) {
        Lane matched{};  // Only its top bit counts.
        CCM_UNROLL_BY(1)
        for (std::uint32_t i = 0; i < filter.alternative_count; ++i) {
            const Lane wrong = wrong_bits(digest, filter.alternatives[i]);
            // Subtracting one sets a top bit that was clear only if the whole word was zero.
            matched = matched | ((wrong + ~std::uint64_t{0}) & ~wrong);
        }
        misses = misses | ~matched >> 63;
    }
    if (filter.min_zero_bytes == 0) return misses;

    constexpr std::uint64_t kEachByte = 0x0101010101010101;
    Lane zeros{};  // Each byte counts the zero bytes at its position in the lanes.
    CCM_UNROLL
    for (int i = 0; i < kDigestLanes; ++i) {
        // Adding 127 to a byte's low seven bits carries into the eighth unless they are all zero.
        const Lane is_nonzero = (((digest[i] & 127 * kEachByte) + 127 * kEachByte) | digest[i]) >> 7;
        zeros = zeros + (~is_nonzero & (filter.counted[i] & kEachByte));
    }
    // The low byte gets the total. Bit 7 of the last sum is then set if the total is at least the minimum.
    CCM_UNROLL
    for (int bits = 32; bits >= 8; bits /= 2) zeros = zeros + (zeros >> bits);
    return misses | (~(zeros + std::uint64_t{128 - filter.min_zero_bytes}) & std::uint64_t{128});
}

}  // namespace ccminer
