// A Keccak-256 nonce search as plain data, and the conventional way to run one: a whole hash in each word of
// a lane type. Nothing about the message is compiled in. keccak/plan.h makes the data.
#pragma once

#include "keccak/rounds.h"

namespace ccminer {

/// The lanes of the state that a block of the message fills.
constexpr int kRateLanes = 17;
constexpr int kDigestLanes = 4;
/// The lanes of a chained message that can hold part of the previous digest.
constexpr int kLinkLanes = 8;

/// What follows a permutation.
enum class Sequel : std::uint32_t {
    test,    ///< the digest is the final one
    absorb,  ///< the message has another block
    link,    ///< the digest goes into the first block of another message
};

struct KeccakPass {
    Sequel sequel = Sequel::test;
    /// For a link: the digest is rotated by `turn` bytes toward its end and repeated, and `taken` masks the
    /// bytes that then lie where the message wants them. That way no lane is picked by a run-time index.
    std::uint32_t turn = 0;
    std::uint64_t taken[kLinkLanes] = {};
    std::uint64_t block[kRateLanes] = {};  ///< padded, and zero where the digest goes

    bool operator==(const KeccakPass&) const = default;
};

/// A BitPattern as lanes.
struct LanePattern {
    std::uint64_t mask[kDigestLanes];
    std::uint64_t value[kDigestLanes];

    bool operator==(const LanePattern&) const = default;
};

/// All of a HitTest but the target's bits after its leading zeros.
struct DigestFilter {
    LanePattern pattern;
    std::uint64_t counted[kDigestLanes];  ///< all ones in each byte that is not ignored
    std::uint32_t min_zero_bytes;
    std::uint32_t tested_lanes;  ///< a bit for each lane that the members above look at

    std::uint32_t alternative_count;
    const LanePattern* alternatives;
};

struct KeccakSearch {
    /// The state once the nonce's block is absorbed, with a nonce of zero.
    std::uint64_t start[25];
    /// The nonce is placed as a digest is: rotated by `nonce_turn` bits, repeated and masked.
    std::uint64_t nonce_mask[kRateLanes];
    std::uint32_t nonce_turn;
    const KeccakPass* passes;  ///< one for each permutation
    DigestFilter filter;
};

template <class Lane>
using KeccakDigest = Lane[kDigestLanes];

template <class Lane>
CCM_SHARED void turn_digest(KeccakDigest<Lane>& digest, unsigned bytes) {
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

/// The last round, for just the lanes of the digest.
template <class Lane, int Count, class Constant>
CCM_SHARED void squeeze_digest(Lane (&digest)[Count], const Lane (&state)[25], Constant constant) {
    Lane moved[25];
    Lane next[25];
    keccak_move_lanes<0, (Count + 4) / 5 * 5>(moved, state, KeccakColumns<Lane>(state));
    keccak_chi<0, Count>(next, moved);
    CCM_UNROLL
    for (int i = 0; i < Count; ++i) digest[i] = i == 0 ? next[0] ^ constant : next[i];
}

/// The state before the nonce's permutation. `nonce` is in the low half of the lane.
template <class Lane>
CCM_SHARED void absorb_nonce(Lane (&state)[25], const KeccakSearch& search, Lane nonce) {
    const Lane shifted = nonce << static_cast<int>(search.nonce_turn);
    const Lane turned = shifted ^ rotl64<32>(shifted);
    CCM_UNROLL
    for (int i = 0; i < 25; ++i)
        state[i] = (i < kRateLanes ? turned & search.nonce_mask[i] : Lane{}) ^ search.start[i];
}

/// The rest of the search from an even round of the nonce's permutation.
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
        if (pass->sequel == Sequel::absorb) {
            keccak_round(state, keccak_constant(kKeccakRounds - 1));
        } else {
            squeeze_digest(digest, state, keccak_constant(kKeccakRounds - 1));
            if (pass->sequel == Sequel::test) return;
            turn_digest(digest, pass->turn);
            CCM_UNROLL
            for (int i = 0; i < 25; ++i)
                state[i] = i < kLinkLanes ? digest[i % kDigestLanes] & pass->taken[i] : Lane{};
        }
        CCM_UNROLL
        for (int i = 0; i < kRateLanes; ++i) state[i] = state[i] ^ pass->block[i];
    }
}

/// Returns zero where the digest matches the pattern.
template <class Lane>
CCM_SHARED Lane wrong_bits(const KeccakDigest<Lane>& digest, const LanePattern& pattern) {
    Lane wrong{};
    CCM_UNROLL
    for (int i = 0; i < kDigestLanes; ++i) wrong = wrong | ((digest[i] ^ pattern.value[i]) & pattern.mask[i]);
    return wrong;
}

/// Returns zero where the digest passes the filter.
template <class Lane>
CCM_SHARED Lane filter_misses(const KeccakDigest<Lane>& digest, const DigestFilter& filter) {
    Lane misses = wrong_bits(digest, filter.pattern);
    if (filter.alternative_count != 0) {
        Lane matched{};  // in the top bit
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
    Lane zeros{};  // a count in each byte
    CCM_UNROLL
    for (int i = 0; i < kDigestLanes; ++i) {
        // Adding 127 to a byte's low seven bits carries into the eighth unless they are all zero.
        const Lane is_nonzero = (((digest[i] & 127 * kEachByte) + 127 * kEachByte) | digest[i]) >> 7;
        zeros = zeros + (~is_nonzero & (filter.counted[i] & kEachByte));
    }
    CCM_UNROLL
    for (int bits = 32; bits >= 8; bits /= 2) zeros = zeros + (zeros >> bits);
    return misses | (~(zeros + std::uint64_t{128 - filter.min_zero_bytes}) & std::uint64_t{128});
}

}  // namespace ccminer
