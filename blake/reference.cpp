#include "blake/reference.h"

#include <bit>

#include "util/portable.h"

namespace ccminer {
namespace {

using Chain = std::array<std::uint32_t, 8>;

constexpr std::uint32_t kDigitsOfPi[16] = {
    0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344, 0xa4093822, 0x299f31d0, 0x082efa98, 0xec4e6c89,
    0x452821e6, 0x38d01377, 0xbe5466cf, 0x34e90c6c, 0xc0ac29b7, 0xc97c50dd, 0x3f84d5b5, 0xb5470917};

constexpr std::uint8_t kPermutations[10][16] = {
    {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
    {14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3},
    {11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4},
    {7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8},
    {9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13},
    {2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9},
    {12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11},
    {13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10},
    {6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5},
    {10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0},
};

/// The words of G0 to G7: four columns, then four diagonals.
constexpr std::uint8_t kWordsOfG[8][4] = {{0, 4, 8, 12},  {1, 5, 9, 13},  {2, 6, 10, 14}, {3, 7, 11, 15},
                                          {0, 5, 10, 15}, {1, 6, 11, 12}, {2, 7, 8, 13},  {3, 4, 9, 14}};

void apply_round(std::uint32_t (&v)[16], const std::uint32_t (&m)[16], const std::uint8_t (&sigma)[16]) {
    CCM_UNROLL
    for (std::size_t i = 0; i < 8; ++i) {
        const auto [a, b, c, d] = kWordsOfG[i];
        v[a] += v[b] + (m[sigma[2 * i]] ^ kDigitsOfPi[sigma[2 * i + 1]]);
        v[d] = std::rotr(v[d] ^ v[a], 16);
        v[c] += v[d];
        v[b] = std::rotr(v[b] ^ v[c], 12);
        v[a] += v[b] + (m[sigma[2 * i + 1]] ^ kDigitsOfPi[sigma[2 * i]]);
        v[d] = std::rotr(v[d] ^ v[a], 8);
        v[c] += v[d];
        v[b] = std::rotr(v[b] ^ v[c], 7);
    }
}

// Section 2.1.2
void compress(Chain& h, const std::uint8_t* block, std::uint64_t counter, int rounds) {
    std::uint32_t m[16];
    for (std::size_t i = 0; i < 16; ++i) m[i] = load_be32(block + 4 * i);
    std::uint32_t v[16];
    for (std::size_t i = 0; i < 8; ++i) {
        v[i] = h[i];
        v[i + 8] = kDigitsOfPi[i];
    }
    for (const int i : {12, 13}) v[i] ^= static_cast<std::uint32_t>(counter);
    for (const int i : {14, 15}) v[i] ^= static_cast<std::uint32_t>(counter >> 32);
    for (int r = 0; r < rounds; ++r) apply_round(v, m, kPermutations[r % 10]);
    for (std::size_t i = 0; i < 8; ++i) h[i] ^= v[i] ^ v[i + 8];
}

}  // namespace

// Section 2.1.3
Hash256 blake256(ByteView message, int rounds) {
    const std::uint64_t bits = std::uint64_t{8} * message.size();
    Bytes padded(message.begin(), message.end());
    padded.resize((message.size() + 8) / 64 * 64 + 64);
    padded[message.size()] = 0x80;
    padded[padded.size() - 9] |= 0x01;
    store_be32(&padded[padded.size() - 8], static_cast<std::uint32_t>(bits >> 32));
    store_be32(&padded[padded.size() - 4], static_cast<std::uint32_t>(bits));

    Chain h = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
               0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
    for (std::size_t at = 0; at < padded.size(); at += 64) {
        // The counter is the message bits so far, but zero in a block that is all padding.
        const std::uint64_t counter = at + 64 < message.size() ? std::uint64_t{8} * (at + 64) : bits;
        compress(h, &padded[at], at < message.size() ? counter : 0, rounds);
    }
    Hash256 digest;
    for (std::size_t i = 0; i < 8; ++i) store_be32(&digest[4 * i], h[i]);
    return digest;
}

}  // namespace ccminer
