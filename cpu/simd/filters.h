// Keccak and BLAKE over a range of nonces, a nonce in each lane.
//
// Only the digest's top word is read and the header's size is a constant. That lets the compiler fold the
// padding, move what does not depend on the nonce out of the loop and drop most of the last round.
#pragma once

#include "cpu/simd/messages.h"

namespace ccminer::simd {

/// `top_words(nonces)` gives each lane's top word, in the low half of a 64-bit lane.
template <class V, class TopWords>
CCM_SHARED std::size_t filter_nonces(const NonceSearch search, const TopWords& top_words) {
    std::size_t found = 0;
    V nonces = V::lane_numbers() + search.first;
    for (std::uint32_t done = 0; done < search.count; done += V::kLanes, nonces = nonces + V::kLanes) {
        const V tops = top_words(nonces);
        // Ones in the upper half of a 64-bit lane keep it from passing for a small word.
        const V unused = V::all(static_cast<typename V::Element>(0xffffffff00000000));
        if (!any_at_most((tops ^ unused).template as<std::uint32_t>(), search.top_word)) [[likely]]
            continue;
        for (std::uint32_t lane = 0; lane < V::kLanes && done + lane < search.count; ++lane) {
            if (tops.raw[lane] <= search.top_word) search.candidates[found++] = search.first + done + lane;
        }
    }
    return found;
}

template <class Isa, std::size_t HeaderSize>
[[gnu::flatten]] std::size_t filter_keccak_of_size(const NonceSearch& search) {
    using V = Vector<Isa, std::uint64_t>;
    constexpr std::size_t kNonceAt = HeaderSize - 4;
    std::uint64_t block[25] = {};
    std::memcpy(block, search.header, kNonceAt);
    block[HeaderSize / 8] |= std::uint64_t{kKeccakPadding} << HeaderSize % 8 * 8;
    block[16] = std::uint64_t{1} << 63;

    return filter_nonces<V>(search, [&](V nonces) {
        V state[25];
        CCM_UNROLL
        for (int i = 0; i < 25; ++i) state[i] = V::all(block[i]);
        state[kNonceAt / 8].raw ^= nonces.raw << kNonceAt % 8 * 8;
        keccak_permute(state);
        return state[3] >> 32;
    });
}

template <class Isa, int Rounds, std::size_t HeaderSize>
[[gnu::flatten]] std::size_t filter_blake_of_size(const NonceSearch& search,
                                                  const Vector<Isa> (&midstate)[8]) {
    using V = Vector<Isa>;
    constexpr std::size_t kNonceWord = (HeaderSize - 64) / 4 - 1;
    std::uint32_t tail[16] = {};
    std::memcpy(tail, search.header + 64, 4 * kNonceWord);
    V start[8];
    V block[16];
    CCM_UNROLL
    for (int i = 0; i < 8; ++i) start[i] = midstate[i];
    CCM_UNROLL
    for (int i = 0; i < 16; ++i) block[i] = V::all(swap_bytes(tail[i]));
    block[kNonceWord + 1] = V::all(0x80000000);
    block[13] = V::all(1);
    block[15] = V::all(8 * HeaderSize);

    return filter_nonces<V>(search, [&](V nonces) {
        V state[8];
        CCM_UNROLL
        for (int i = 0; i < 8; ++i) state[i] = start[i];
        block[kNonceWord] = swap_word_bytes(nonces);
        blake_compress<Rounds>(state, block, 8 * HeaderSize);
        return swap_word_bytes(state[7]);
    });
}

template <class Isa>
std::size_t filter_keccak(const NonceSearch& search) {
    return search.header_size == 80 ? filter_keccak_of_size<Isa, 80>(search)
                                    : filter_keccak_of_size<Isa, 84>(search);
}

template <class Isa, int Rounds>
std::size_t filter_blake(const NonceSearch& search) {
    const std::uint8_t* blocks[Vector<Isa>::kLanes];
    for (auto& block : blocks) block = search.header;
    BlakeScheme<Isa, Rounds> first_block;
    first_block.absorb(blocks, 0, search.header_size);
    return search.header_size == 80 ? filter_blake_of_size<Isa, Rounds, 80>(search, first_block.state)
                                    : filter_blake_of_size<Isa, Rounds, 84>(search, first_block.state);
}

}  // namespace ccminer::simd
