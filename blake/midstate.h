// Computes on the host the part of an 80-byte header's BLAKE-256 that is the same for every nonce.
#pragma once

#include "blake/args.h"
#include "blake/rounds.h"

namespace ccminer {

constexpr std::uint32_t kBlakeHeaderBits = 640;

/// The nonce is word 3 of the second block, which the first round's step 1 is the first to use.
constexpr int kNonceStep = 1;

/// Fills in the header's second block, with its padding.
CCM_SHARED void blake_second_block(std::uint32_t (&block)[16], const BlakeMidstate& start,
                                   std::uint32_t nonce_word) {
    CCM_UNROLL
    for (int i = 0; i < 16; ++i) block[i] = i < 3 ? start.tail[i] : 0;
    block[3] = nonce_word;
    block[4] = 0x80000000;
    block[13] = 1;
    block[15] = kBlakeHeaderBits;
}

template <int Rounds>
BlakeMidstate blake_midstate(const HeaderWords& header) {
    std::uint32_t state[8];
    std::uint32_t block[16];
    for (int i = 0; i < 8; ++i) state[i] = blake_initial(i);
    for (int i = 0; i < 16; ++i) block[i] = swap_bytes(header.word[i]);
    blake_compress<Rounds>(state, block, 512);

    BlakeMidstate start{};
    start.top_state_word = state[7];
    for (int i = 0; i < 3; ++i) start.tail[i] = swap_bytes(header.word[16 + i]);
    blake_second_block(block, start, 0);
    blake_start(start.working, state, kBlakeHeaderBits);
    blake_steps<0, kNonceStep>(start.working, block);
    blake_steps<kNonceStep + 1, 4>(start.working, block);
    return start;
}

}  // namespace ccminer
