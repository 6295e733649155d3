// Hashes of many messages of one length, a message in each lane.
//
// A scheme is one hash's state for `kLanes` messages, with:
//   pad(tail, size)                  completes the bytes after the last whole block; returns its blocks, 1 or
//   2 absorb(blocks, offset, size)     takes each lane's block, which starts at `offset` in its message
//   store(digests)
#pragma once

#include "blake/rounds.h"
#include "cpu/simd/cells.h"
#include "cpu/simd/path.h"
#include "keccak/sponge.h"
#include "sha256/rounds.h"

namespace ccminer::simd {

template <class Scheme>
void hash_messages(const Messages& messages) {
    constexpr std::size_t kLanes = Scheme::kLanes;
    constexpr std::size_t kBlock = Scheme::kBlockBytes;
    const std::size_t size = messages.size;
    const std::size_t whole = size / kBlock * kBlock;

    // Equal lengths have equal padding, so it is written once.
    alignas(64) std::uint8_t tails[kLanes][2 * kBlock] = {};
    std::size_t end = 0;
    for (auto& tail : tails) end = whole + kBlock * Scheme::pad(tail, size);

    for (std::size_t first = 0; first < messages.count; first += kLanes) {
        const std::uint8_t* starts[kLanes];
        std::uint8_t* digests[kLanes];
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            // Spare lanes repeat the last message.
            const std::size_t i = first + lane < messages.count ? first + lane : messages.count - 1;
            starts[lane] = messages.bytes + i * size;
            digests[lane] = messages.digests + i * Scheme::kDigestBytes;
            if (size > whole) std::memcpy(tails[lane], starts[lane] + whole, size - whole);
        }
        Scheme scheme;
        for (std::size_t offset = 0; offset < end; offset += kBlock) {
            const std::uint8_t* blocks[kLanes];
            for (std::size_t lane = 0; lane < kLanes; ++lane) {
                blocks[lane] = offset < whole ? starts[lane] + offset : tails[lane] + (offset - whole);
            }
            scheme.absorb(blocks, offset, size);
        }
        scheme.store(digests);
    }
}

/// SHA-256's padding. BLAKE's sets one more bit, just before the length.
CCM_SHARED std::size_t pad_with_length(std::uint8_t* tail, std::size_t size, std::uint8_t before_length) {
    const std::size_t blocks = size % 64 < 56 ? 1 : 2;
    const std::uint64_t length = __builtin_bswap64(std::uint64_t{8} * size);
    tail[size % 64] = 0x80;
    tail[64 * blocks - 9] |= before_length;
    std::memcpy(tail + 64 * blocks - 8, &length, 8);
    return blocks;
}

/// What SHA-256 and BLAKE-256 have in common: eight words of state, and big-endian blocks and digests.
template <class V>
struct ChainedScheme {
    static constexpr std::size_t kLanes = V::kLanes;
    static constexpr std::size_t kBlockBytes = 64;
    static constexpr std::size_t kDigestBytes = 32;

    V state[8];

    ChainedScheme() {
        CCM_UNROLL
        for (int i = 0; i < 8; ++i) state[i] = V::all(sha256_initial(i));
    }

    CCM_SHARED static void load(V (&words)[16], const std::uint8_t* const* blocks) {
        load_lanes<16>(words, [&](int lane) { return blocks[lane]; });
        CCM_UNROLL
        for (V& word : words) word = swap_word_bytes(word);
    }

    [[gnu::flatten]] void store(std::uint8_t* const* digests) {
        CCM_UNROLL
        for (V& word : state) word = swap_word_bytes(word);
        store_lanes<8>(state, [&](int lane) { return digests[lane]; });
    }
};

template <class Isa>
struct Sha256Scheme : ChainedScheme<Vector<Isa>> {
    static std::size_t pad(std::uint8_t* tail, std::size_t size) { return pad_with_length(tail, size, 0); }

    [[gnu::flatten]] void absorb(const std::uint8_t* const* blocks, std::size_t /*offset*/,
                                 std::size_t /*size*/) {
        Vector<Isa> words[16];
        this->load(words, blocks);
        sha256_compress(this->state, words);
    }
};

template <class Isa, int Rounds>
struct BlakeScheme : ChainedScheme<Vector<Isa>> {
    static std::size_t pad(std::uint8_t* tail, std::size_t size) { return pad_with_length(tail, size, 1); }

    [[gnu::flatten, gnu::noinline]] void absorb(const std::uint8_t* const* blocks, std::size_t offset,
                                                std::size_t size) {
        Vector<Isa> words[16];
        this->load(words, blocks);
        const std::uint64_t counted = offset >= size ? 0 : offset + 64 < size ? offset + 64 : size;
        blake_compress<Rounds>(this->state, words, 8 * counted);
    }
};

/// One copy for all four sponges.
template <class V>
[[gnu::flatten, gnu::noinline]] void permute_lanes(V (&state)[25]) {
    V local[25];
    CCM_UNROLL
    for (int i = 0; i < 25; ++i) local[i] = state[i];
    for (int round = 0; round < kKeccakRounds; ++round) keccak_round(local, keccak_constant(round));
    CCM_UNROLL
    for (int i = 0; i < 25; ++i) state[i] = local[i];
}

template <class Isa, std::size_t DigestBytes, std::uint8_t Padding>
struct SpongeScheme {
    using V = Vector<Isa, std::uint64_t>;
    static constexpr std::size_t kLanes = V::kLanes;
    static constexpr std::size_t kBlockBytes = 200 - 2 * DigestBytes;
    static constexpr std::size_t kDigestBytes = DigestBytes;

    V state[25];

    SpongeScheme() {
        CCM_UNROLL
        for (V& word : state) word = V{};
    }

    static std::size_t pad(std::uint8_t* tail, std::size_t size) {
        tail[size % kBlockBytes] = Padding;
        tail[kBlockBytes - 1] |= 0x80;
        return 1;
    }

    [[gnu::flatten]] void absorb(const std::uint8_t* const* blocks, std::size_t /*offset*/,
                                 std::size_t /*size*/) {
        // A block is an odd number of words, so its last cell overlaps the one before.
        constexpr int kWords = kBlockBytes / 8;
        V words[kWords];
        load_lanes<2>(words + kWords - 2, [&](int lane) { return blocks[lane] + kBlockBytes - kCellBytes; });
        load_lanes<kWords - 1>(words, [&](int lane) { return blocks[lane]; });
        CCM_UNROLL
        for (int i = 0; i < kWords; ++i) state[i] = state[i] ^ words[i];
        permute_lanes(state);
    }

    [[gnu::flatten]] void store(std::uint8_t* const* digests) const {
        store_lanes<DigestBytes / 8>(state, [&](int lane) { return digests[lane]; });
    }
};

}  // namespace ccminer::simd
