// The two PBKDF2 steps around ROMix, over SHA-256 (scrypt) or Keccak-512 (scrypt-jane). Each thread does one
// hash.
//
// A `Prf` class is the hash function inside HMAC, and works on words in memory order. Its absorb() adds a
// whole block to a State. Its finish() takes the message's last `count` words, which are fewer than a block,
// from an array of `Most` words.
#pragma once

#include "device/scan.cuh"
#include "keccak/funnel_lane.cuh"
#include "keccak/rounds.h"
#include "salsa/romix_args.h"
#include "sha256/rounds.h"

namespace ccminer {

/// Returns word `i` of a last block that consists of `count` words, the first word of the padding, and zeros.
template <unsigned Most>
CCM_DEVICE std::uint32_t padded_word(const std::uint32_t* words, unsigned count, std::uint32_t padding,
                                     unsigned i) {
    if (i < Most && i < count) return words[i];
    return i <= Most && i == count ? padding : 0;
}

struct Sha256Prf {
    static constexpr unsigned kBlockWords = 16;
    static constexpr unsigned kDigestWords = 8;
    static constexpr unsigned kStateWords = 8;

    struct State {
        std::uint32_t words[kStateWords];

        CCM_DEVICE std::uint32_t& word(unsigned i) { return words[i]; }
    };

    CCM_DEVICE static State start() {
        State state;
        CCM_UNROLL
        for (int i = 0; i < 8; ++i) state.words[i] = sha256_initial(i);
        return state;
    }

    /// This is not inlined, because sixteen copies would not fit into the instruction cache.
    CCM_DEVICE_CALL static void absorb(State& state, const std::uint32_t* block) {
        std::uint32_t words[kBlockWords];
        CCM_UNROLL
        for (unsigned i = 0; i < kBlockWords; ++i) words[i] = swap_bytes(block[i]);
        sha256_compress(state.words, words);
    }

    /// `count` is at most 13, so the length always fits the same block.
    template <unsigned Most>
    CCM_DEVICE static void finish(State state, unsigned blocks_before, const std::uint32_t* words,
                                  unsigned count, std::uint32_t* digest) {
        std::uint32_t block[kBlockWords];
        CCM_UNROLL
        for (unsigned i = 0; i < kBlockWords; ++i) block[i] = padded_word<Most>(words, count, 0x80, i);
        block[kBlockWords - 1] = swap_bytes(32 * (blocks_before * kBlockWords + count));
        absorb(state, block);
        CCM_UNROLL
        for (unsigned i = 0; i < kDigestWords; ++i) digest[i] = swap_bytes(state.words[i]);
    }
};

struct Keccak512Prf {
    static constexpr unsigned kBlockWords = 18;
    static constexpr unsigned kDigestWords = 16;
    static constexpr unsigned kStateWords = 50;

    struct State {
        FunnelLane lanes[25];

        CCM_DEVICE std::uint32_t& word(unsigned i) {
            return i % 2 == 0 ? lanes[i / 2].low : lanes[i / 2].high;
        }
    };

    CCM_DEVICE static State start() { return {}; }

    CCM_DEVICE static void absorb(State& state, const std::uint32_t* block) {
        CCM_UNROLL
        for (unsigned i = 0; i < kBlockWords; ++i) state.word(i) ^= block[i];
        CCM_UNROLL_BY(1)
        for (int round = 0; round < kKeccakRounds; ++round) keccak_round(state.lanes, keccak_constant(round));
    }

    template <unsigned Most>
    CCM_DEVICE static void finish(State state, unsigned /*blocks_before*/, const std::uint32_t* words,
                                  unsigned count, std::uint32_t* digest) {
        std::uint32_t block[kBlockWords];
        CCM_UNROLL
        for (unsigned i = 0; i < kBlockWords; ++i) block[i] = padded_word<Most>(words, count, 0x01, i);
        block[kBlockWords - 1] |= 0x80000000;
        absorb(state, block);
        CCM_UNROLL
        for (unsigned i = 0; i < kDigestWords; ++i) digest[i] = state.word(i);
    }
};

/// HMAC's inner and outer states after the key has been absorbed. pbkdf2_expand stores them for
/// pbkdf2_finish. The same word of all hashes lies side by side, so that a warp's accesses coalesce.
template <class Prf>
class KeyedStates {
public:
    static constexpr unsigned kInner = 0;
    static constexpr unsigned kOuter = 1;

    CCM_DEVICE explicit KeyedStates(const Pbkdf2Args& args)
        : words_(args.keyed_states + thread_index()), stride_(args.scan.nonce_count) {}

    CCM_DEVICE void derive(unsigned which, const std::uint32_t (&key)[Prf::kDigestWords]) const {
        const std::uint32_t pad = which == kInner ? 0x36363636 : 0x5c5c5c5c;
        std::uint32_t block[Prf::kBlockWords];
        CCM_UNROLL
        for (unsigned i = 0; i < Prf::kBlockWords; ++i) block[i] = i < Prf::kDigestWords ? key[i] ^ pad : pad;
        typename Prf::State state = Prf::start();
        Prf::absorb(state, block);
        CCM_UNROLL
        for (unsigned i = 0; i < Prf::kStateWords; ++i) word(which, i) = state.word(i);
    }

    CCM_DEVICE typename Prf::State load(unsigned which) const {
        typename Prf::State state;
        CCM_UNROLL
        for (unsigned i = 0; i < Prf::kStateWords; ++i) state.word(i) = word(which, i);
        return state;
    }

    /// Replaces the inner digest with HMAC's outer hash of it.
    CCM_DEVICE void wrap(std::uint32_t* digest) const {
        Prf::template finish<Prf::kDigestWords>(load(kOuter), 1, digest, Prf::kDigestWords, digest);
    }

private:
    CCM_DEVICE std::uint32_t& word(unsigned which, unsigned i) const {
        return words_[std::uint64_t{which * Prf::kStateWords + i} * stride_];
    }

    std::uint32_t* words_;
    std::uint32_t stride_;
};

constexpr int kPbkdf2Threads = kPbkdf2Warps * kWarpSize;

/// Computes each hash's first row, PBKDF2(header, header, 128 bytes). A header is longer than a block, so
/// HMAC's key is the header's hash.
template <class Prf>
__global__ void __launch_bounds__(kPbkdf2Threads) pbkdf2_expand(const Pbkdf2Args args) {
    constexpr unsigned kMaxTail = HeaderWords::kMax - Prf::kBlockWords;
    const std::uint32_t hash = thread_index();
    if (hash >= args.scan.nonce_count) return;
    const HeaderWords header =
        args.headers != nullptr ? args.headers[hash] : with_nonce(args.header, args.scan.first_nonce + hash);
    const std::uint32_t* const tail = header.word + Prf::kBlockWords;
    const unsigned tail_words = header.count - Prf::kBlockWords;

    typename Prf::State state = Prf::start();
    Prf::absorb(state, header.word);
    std::uint32_t key[Prf::kDigestWords];
    Prf::template finish<kMaxTail>(state, 1, tail, tail_words, key);
    const KeyedStates<Prf> keyed(args);
    CCM_UNROLL_BY(1)
    for (unsigned which = 0; which < 2; ++which) keyed.derive(which, key);

    state = keyed.load(keyed.kInner);
    Prf::absorb(state, header.word);
    CCM_UNROLL_BY(1)
    for (unsigned part = 0; part < kRowWords / Prf::kDigestWords; ++part) {
        std::uint32_t numbered[kMaxTail + 1];
        CCM_UNROLL
        for (unsigned i = 0; i <= kMaxTail; ++i) {
            numbered[i] = padded_word<kMaxTail>(tail, tail_words, swap_bytes(part + 1), i);
        }
        std::uint32_t digest[Prf::kDigestWords];
        Prf::template finish<kMaxTail + 1>(state, 2, numbered, tail_words + 1, digest);
        keyed.wrap(digest);
        CCM_UNROLL
        for (unsigned i = 0; i < Prf::kDigestWords; ++i)
            args.rows[hash].word[part * Prf::kDigestWords + i] = digest[i];
    }
}

/// Computes each digest, PBKDF2(header, row, 32 bytes), and either stores it or compares it with the target.
template <class Prf>
__global__ void __launch_bounds__(kPbkdf2Threads) pbkdf2_finish(const Pbkdf2Args args) {
    constexpr unsigned kBlocks = kRowWords / Prf::kBlockWords;
    constexpr unsigned kTail = kRowWords % Prf::kBlockWords;
    const std::uint32_t hash = thread_index();
    if (hash >= args.scan.nonce_count) return;
    const Row row = args.rows[hash];
    const KeyedStates<Prf> keyed(args);

    typename Prf::State state = keyed.load(keyed.kInner);
    CCM_UNROLL
    for (unsigned i = 0; i < kBlocks; ++i) Prf::absorb(state, row.word + i * Prf::kBlockWords);
    std::uint32_t numbered[kTail + 1];
    CCM_UNROLL
    for (unsigned i = 0; i <= kTail; ++i)
        numbered[i] = i != kTail ? row.word[kRowWords - kTail + i] : swap_bytes(1);
    std::uint32_t digest[Prf::kDigestWords];
    Prf::template finish<kTail + 1>(state, 1 + kBlocks, numbered, kTail + 1, digest);
    keyed.wrap(digest);

    if (args.digests != nullptr) {
        CCM_UNROLL
        for (unsigned i = 0; i < 8; ++i) args.digests[std::uint64_t{hash} * 8 + i] = digest[i];
    } else if (meets(digest, args.scan.target)) {
        append(args.scan.found, args.scan.first_nonce + hash);
    }
}

}  // namespace ccminer
