// The hashes of the SIMD paths, as schemes for message_lanes.h.
#pragma once

#include "blake/rounds.h"
#include "cpu/simd/cells.h"
#include "cpu/simd/message_lanes.h"
#include "keccak/sponge.h"
#include "sha256/rounds.h"

namespace ccminer::simd {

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
    static constexpr std::size_t kMaxTailBytes = 2 * kBlockBytes;
    static constexpr std::size_t kDigestBytes = 32;
    static constexpr std::size_t kStateWords = 8;

    V state[kStateWords];

    ChainedScheme() {
        CCM_UNROLL
        for (int i = 0; i < 8; ++i) state[i] = V::all(sha256_initial(i));
    }

    void restart(std::size_t lane) {
        CCM_UNROLL
        for (int i = 0; i < 8; ++i) state[i].raw[lane] = sha256_initial(i);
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
    static std::size_t pad(std::uint8_t* tail, std::size_t size, const Messages& /*messages*/) {
        return pad_with_length(tail, size, 0);
    }

    [[gnu::flatten]] void absorb(const std::uint8_t* const* blocks, std::size_t /*offset*/,
                                 std::size_t /*size*/) {
        Vector<Isa> words[16];
        this->load(words, blocks);
        sha256_compress(this->state, words);
    }
};

template <class Isa, int Rounds>
struct BlakeScheme : ChainedScheme<Vector<Isa>> {
    using V = Vector<Isa>;
    using Cursor = MessageCursor<BlakeScheme>;

    struct Single {
        std::uint32_t state[8];

        [[gnu::flatten]] void absorb(const Cursor& cursor) {
            std::uint32_t words[16];
            std::memcpy(words, cursor.block(), sizeof words);
            CCM_UNROLL
            for (std::uint32_t& word : words) word = __builtin_bswap32(word);
            blake_compress<Rounds>(state, words, counter(cursor.offset, cursor.size));
        }

        void store(std::uint8_t* digest) {
            CCM_UNROLL
            for (std::uint32_t& word : state) word = __builtin_bswap32(word);
            std::memcpy(digest, state, sizeof state);
        }
    };

    static std::size_t pad(std::uint8_t* tail, std::size_t size, const Messages& /*messages*/) {
        return pad_with_length(tail, size, 1);
    }

    void absorb(const std::uint8_t* const* blocks, std::size_t offset, std::size_t size) {
        const std::uint64_t bits = counter(offset, size);
        compress(blocks, V::all(static_cast<std::uint32_t>(bits)), V::all(bits >> 32));
    }

    void absorb(const std::uint8_t* const* blocks, const Cursor* cursors) {
        V low{};
        V high{};
        for (int lane = 0; lane < V::kLanes; ++lane) {
            const std::uint64_t bits = counter(cursors[lane].offset, cursors[lane].size);
            low.raw[lane] = static_cast<std::uint32_t>(bits);
            high.raw[lane] = bits >> 32;
        }
        compress(blocks, low, high);
    }

private:
    /// The message's bits up to the end of the block at `offset`, or 0 if that holds only padding.
    static std::uint64_t counter(std::uint64_t offset, std::uint64_t size) {
        return 8 * (offset >= size ? 0 : offset + 64 < size ? offset + 64 : size);
    }

    /// blake_compress, with a counter of its own in each lane.
    [[gnu::flatten, gnu::noinline]] void compress(const std::uint8_t* const* blocks, V low, V high) {
        V words[16];
        V v[16];
        this->load(words, blocks);
        blake_start(v, this->state, 0);
        CCM_UNROLL
        for (int i = 12; i < 16; ++i) v[i] = v[i] ^ (i < 14 ? low : high);
        blake_steps<0, 8 * Rounds>(v, words);
        CCM_UNROLL
        for (int i = 0; i < 8; ++i) this->state[i] = this->state[i] ^ v[i] ^ v[8 + i];
    }
};

/// It is not inlined, so that all sponges use one copy.
template <class V>
[[gnu::flatten, gnu::noinline]] void permute_lanes(V (&state)[25]) {
    V local[25];
    if constexpr (V::Isa::kHasRotate) {  // AVX-512, whose 32 registers hold the state
        CCM_UNROLL
        for (int i = 0; i < 25; ++i) local[i] = state[i];
        for (int round = 0; round < kKeccakRounds; ++round) keccak_round(local, keccak_constant(round));
        CCM_UNROLL
        for (int i = 0; i < 25; ++i) state[i] = local[i];
    } else {
        // The rounds go back and forth between two arrays, and only the columns' parities stay in registers.
        // The empty asm keeps the compiler from trying to hold more there, which costs a tenth in spills.
        KeccakColumns<V> columns(state);
        auto* from = &state;
        auto* to = &local;
        for (int round = 0; round < kKeccakRounds; ++round) {
            asm("" : "+r"(from), "+r"(to) : : "memory");
            keccak_planes(*to, *from, columns);
            (*to)[0] = (*to)[0] ^ keccak_constant(round);
            columns = KeccakColumns<V>(*to);
            auto* const spent = from;
            from = to;
            to = spent;
        }
    }
}

/// A lane of Keccak's state in an ordinary register.
template <class Isa>
struct ScalarLane {
    std::uint64_t bits;

    CCM_SHARED friend ScalarLane operator^(ScalarLane a, ScalarLane b) { return {a.bits ^ b.bits}; }
    CCM_SHARED friend ScalarLane operator&(ScalarLane a, ScalarLane b) { return {a.bits & b.bits}; }
    CCM_SHARED friend ScalarLane operator|(ScalarLane a, ScalarLane b) { return {a.bits | b.bits}; }
    CCM_SHARED friend ScalarLane operator~(ScalarLane a) { return {~a.bits}; }
    CCM_SHARED friend ScalarLane operator<<(ScalarLane a, int count) { return {a.bits << count}; }
    CCM_SHARED friend ScalarLane operator>>(ScalarLane a, int count) { return {a.bits >> count}; }

    /// The last two terms are common to a whole column. The empty asm keeps the optimiser from regrouping
    /// them, which would cost 20 more operations a round.
    CCM_SHARED friend ScalarLane xor3(ScalarLane a, ScalarLane b, ScalarLane c) {
        std::uint64_t common = b.bits ^ c.bits;
        asm("" : "+r"(common));
        return {a.bits ^ common};
    }
};

/// With AVX-512 even one state is quicker in vector registers, which hold all of it and have three-input
/// logic.
template <class Isa>
void permute_in_cells(ScalarLane<Isa> (&state)[25]) {
    using Cell = Vector<Isa, std::uint64_t, kCellBytes>;
    Cell cells[25];
    CCM_UNROLL
    for (int i = 0; i < 25; ++i) cells[i] = {typename Cell::Raw{state[i].bits}};
    permute_lanes(cells);
    CCM_UNROLL
    for (int i = 0; i < 25; ++i) state[i].bits = cells[i].raw[0];
}

/// The state cannot stay in 16 registers, so the rounds go back and forth between two arrays, with no copy.
template <class Isa>
[[gnu::flatten, gnu::noinline]] void permute_single(ScalarLane<Isa> (&state)[25]) {
    using Lane = ScalarLane<Isa>;
    const auto round = [](Lane(&to)[25], const Lane(&from)[25], int number) {
        keccak_planes(to, from, KeccakColumns<Lane>(from));
        to[0].bits ^= keccak_constant(number);
    };
    Lane other[25];
    for (int number = 0; number < kKeccakRounds; number += 2) {
        round(other, state, number);
        round(state, other, number + 1);
    }
}

template <class Isa, std::size_t DigestBytes>
struct SpongeScheme {
    using V = Vector<Isa, std::uint64_t>;
    static constexpr std::size_t kLanes = V::kLanes;
    static constexpr std::size_t kBlockBytes = 200 - 2 * DigestBytes;
    static constexpr std::size_t kMaxTailBytes = kBlockBytes;
    static constexpr std::size_t kDigestBytes = DigestBytes;
    static constexpr std::size_t kStateWords = 25;
    static constexpr int kWords = kBlockBytes / 8;

    struct Single {
        ScalarLane<Isa> state[kStateWords];

        void absorb(const MessageCursor<SpongeScheme>& cursor) {
            const std::uint8_t* const block = cursor.block();
            CCM_UNROLL
            for (std::size_t i = 0; i < kWords; ++i) {
                ScalarLane<Isa> word;
                std::memcpy(&word, block + 8 * i, 8);
                state[i] = state[i] ^ word;
            }
            if constexpr (Isa::kHasRotate) {
                permute_in_cells(state);
            } else {
                permute_single(state);
            }
        }

        void store(std::uint8_t* digest) const { std::memcpy(digest, state, kDigestBytes); }
    };

    V state[kStateWords];

    SpongeScheme() {
        CCM_UNROLL
        for (V& word : state) word = V{};
    }

    void restart(std::size_t lane) {
        CCM_UNROLL
        for (V& word : state) word.raw[lane] = 0;
    }

    static std::size_t pad(std::uint8_t* tail, std::size_t size, const Messages& messages) {
        tail[size % kBlockBytes] = messages.sponge_padding;
        tail[kBlockBytes - 1] |= 0x80;
        return 1;
    }

    /// A sponge does not care where in their messages the blocks are.
    [[gnu::flatten]] void absorb(const std::uint8_t* const* blocks, auto... /*places*/) {
        // A block is an odd number of words, so its last cell overlaps the one before.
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

/// The padding is passed on as a value, so that Keccak and SHA-3 are compiled only once for both.
template <class Isa, std::size_t DigestBytes, std::uint8_t Padding>
void hash_by_sponge(const Messages& messages) {
    Messages padded = messages;
    padded.sponge_padding = Padding;
    hash_messages<SpongeScheme<Isa, DigestBytes>>(padded);
}

}  // namespace ccminer::simd
