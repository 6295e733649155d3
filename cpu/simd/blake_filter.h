// BLAKE-256 over a range of a header's nonces, a nonce in each lane.
//
// Only the digest's top word is read and the header's size is a constant, which lets the compiler drop much
// of the last round.
#pragma once

#include "cpu/simd/interleaved.h"
#include "cpu/simd/messages.h"

namespace ccminer::simd {

/// A header's second block, with every word but the nonce XORed with every constant in advance. An addition
/// takes such a vector straight from memory; the compiler would build each from a scalar, over and over.
template <class V, int Count, int NonceWord>
struct KeyedBlock {
    V keyed[16][16];
    Interleaved<V, Count> nonces{};

    CCM_SHARED explicit KeyedBlock(const std::uint32_t (&words)[16]) {
        static_for<0, 16>([&](auto partner) {
            constexpr std::uint32_t kConstant = blake_constant(decltype(partner)::value);
#pragma GCC unroll 1
            for (int own = 0; own < 16; ++own)
                keyed[own][decltype(partner)::value] = V::all(words[own] ^ kConstant);
        });
    }
};

template <int Own, int Partner, class V, int Count, int NonceWord>
CCM_SHARED Interleaved<V, Count> blake_keyed_word(const KeyedBlock<V, Count, NonceWord>& block) {
    const auto keyed = Interleaved<V, Count>::each([&](int) { return block.keyed[Own][Partner]; });
    return Own == NonceWord ? keyed ^ block.nonces : keyed;
}

template <class Isa, int Rounds>
CCM_SCHEDULED [[gnu::flatten]] std::size_t filter_second_block(const HeaderSearch& search, NonceBatch batch,
                                                               const Vector<Isa> (&midstate)[8]) {
    using V = Vector<Isa>;
    constexpr int kCount = Isa::kRegisters / 16;  // as many sets of 16 working words as the registers hold
    using Word = Interleaved<V, kCount>;

    constexpr int kNonceWord = (kFilteredHeaderSize - 64) / 4 - 1;
    std::uint32_t words[16] = {};
    std::memcpy(words, search.header + 64, sizeof(std::uint32_t) * kNonceWord);
    for (std::uint32_t& word : words) word = swap_bytes(word);
    words[kNonceWord + 1] = 0x80000000;
    words[13] = 1;
    words[15] = 8 * kFilteredHeaderSize;
    KeyedBlock<V, kCount, kNonceWord> block(words);

    // Three of the first four steps are the same for all nonces.
    constexpr int kNonceStep = kNonceWord / 2;
    V working[16];
    blake_start(working, midstate, 8 * kFilteredHeaderSize);
    Word start[16];
    CCM_UNROLL
    for (int i = 0; i < 16; ++i) start[i] = Word::each([&](int) { return working[i]; });
    blake_steps<0, kNonceStep>(start, block);
    blake_steps<kNonceStep + 1, 4>(start, block);

    std::size_t found = 0;
    for (std::uint32_t done = 0; done < batch.count; done += kCount * V::kLanes) {
        block.nonces = Word::each([&](int part) {
            return swap_word_bytes(V::lane_numbers() + (batch.first + done + part * V::kLanes));
        });
        Word v[16];
        CCM_UNROLL
        for (int i = 0; i < 16; ++i) v[i] = start[i];
        blake_steps<kNonceStep, kNonceStep + 1>(v, block);
        // Alternating between four independent steps keeps more of them within the processor's sight.
        static_for<1, 2 * Rounds>([&](auto four) {
            constexpr int kFirst = 4 * decltype(four)::value;
            static_for<0, 8>([&](auto i) {
                constexpr int kI = decltype(i)::value;
                blake_half_step<kFirst + kI % 4, kI / 4>(v, block);
            });
        });

        const Word tops =
            Word::each([&](int part) { return swap_word_bytes(midstate[7] ^ (v[7] ^ v[15]).part[part]); });
        bool has_candidate = false;
        CCM_UNROLL
        for (const V& part : tops.part) has_candidate |= any_at_most(part, search.top_word);
        if (!has_candidate) [[likely]]
            continue;
        for (std::uint32_t i = 0; i < kCount * V::kLanes && done + i < batch.count; ++i) {
            if (tops.part[i / V::kLanes].raw[i % V::kLanes] <= search.top_word)
                batch.candidates[found++] = batch.first + done + i;
        }
    }
    return found;
}

template <class Isa, int Rounds>
std::size_t filter_blake(const HeaderSearch& search, NonceBatch batch) {
    const std::uint8_t* blocks[Vector<Isa>::kLanes];
    for (auto& block : blocks) block = search.header;
    BlakeScheme<Isa, Rounds> first_block;
    first_block.absorb(blocks, 0, kFilteredHeaderSize);
    return filter_second_block<Isa, Rounds>(search, batch, first_block.state);
}

}  // namespace ccminer::simd
