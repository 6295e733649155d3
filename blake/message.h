// BLAKE-256 of a message of any length, for host and device.
#pragma once

#include <cstddef>

#include "blake/rounds.h"

namespace ccminer {

/// Returns the big-endian word at `offset` of the message, which is followed by its first padding bit and
/// zeros.
CCM_SHARED std::uint32_t blake_padded_word(const std::uint8_t* message, std::size_t size,
                                           std::size_t offset) {
    std::uint32_t word = 0;
    CCM_UNROLL
    for (std::size_t i = 0; i < 4; ++i) {
        word = word << 8 | (offset + i < size ? message[offset + i] : offset + i == size ? 0x80U : 0U);
    }
    return word;
}

template <int Rounds>
CCM_SHARED void blake_hash(const std::uint8_t* message, std::size_t size, std::uint8_t* digest) {
    std::uint32_t state[8];
    CCM_UNROLL
    for (int i = 0; i < 8; ++i) state[i] = blake_initial(i);

    // The padding needs at least nine bytes: one that holds both of its marker bits, and eight for the
    // length.
    const std::size_t last = (size + 8) / 64 * 64;
    for (std::size_t offset = 0; offset <= last; offset += 64) {
        std::uint32_t block[16];
        CCM_UNROLL
        for (std::size_t i = 0; i < 16; ++i) block[i] = blake_padded_word(message, size, offset + 4 * i);
        if (offset == last) {
            block[13] |= 1;
            block[14] = static_cast<std::uint32_t>(std::uint64_t{size} >> 29);
            block[15] = static_cast<std::uint32_t>(size << 3);
        }
        const std::uint64_t counted = offset >= size ? 0 : offset + 64 < size ? offset + 64 : size;
        blake_compress<Rounds>(state, block, 8 * counted);
    }
    CCM_UNROLL
    for (int i = 0; i < 32; ++i) digest[i] = static_cast<std::uint8_t>(state[i / 4] >> (24 - i % 4 * 8));
}

}  // namespace ccminer
