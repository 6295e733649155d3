// Keccak and SHA-3 of a message of any length, for a little-endian host and for the device.
#pragma once

#include <cstddef>
#include <cstring>

#include "keccak/rounds.h"

namespace ccminer {

/// Keccak and SHA-3 differ only in the first byte of the padding.
constexpr std::uint8_t kKeccakPadding = 0x01;
constexpr std::uint8_t kSha3Padding = 0x06;

/// Hashes one message. The type `Lane` must convert from and to std::uint64_t. The addresses of the message
/// and the digest must be multiples of `Alignment`; if that is 8, a card moves whole lanes instead of bytes.
template <int DigestBytes, class Lane = std::uint64_t, int Alignment = 1>
CCM_SHARED void sponge_hash(const std::uint8_t* message, std::size_t size, std::uint8_t padding,
                            std::uint8_t* digest) {
    constexpr unsigned kRate = 200 - 2 * DigestBytes;
    const auto lane_at = [&](unsigned lane) {
        std::uint64_t value = 0;
        memcpy(&value, __builtin_assume_aligned(message + std::size_t{8} * lane, Alignment), 8);
        return value;
    };

    Lane state[25] = {};
    for (; size >= kRate; size -= kRate, message += kRate) {
        CCM_UNROLL
        for (unsigned i = 0; i < kRate / 8; ++i) state[i] = state[i] ^ lane_at(i);
        keccak_permute(state);
    }

    const auto whole_lanes = static_cast<unsigned>(size / 8);
    std::uint64_t tail = padding;
    for (auto end = static_cast<unsigned>(size); end > 8 * whole_lanes; --end)
        tail = tail << 8 | message[end - 1];
    CCM_UNROLL
    for (unsigned i = 0; i < kRate / 8; ++i) {
        state[i] = state[i] ^ (i < whole_lanes ? lane_at(i) : i == whole_lanes ? tail : 0);
    }
    state[kRate / 8 - 1] = state[kRate / 8 - 1] ^ (std::uint64_t{1} << 63);
    keccak_permute(state);

    CCM_UNROLL
    for (std::size_t i = 0; i < DigestBytes / 8; ++i) {
        const auto value = static_cast<std::uint64_t>(state[i]);
        memcpy(__builtin_assume_aligned(digest + 8 * i, Alignment), &value, 8);
    }
}

}  // namespace ccminer
