#include "keccak/reference.h"

#include <bit>

#include "util/portable.h"

namespace ccminer {
namespace {

/// The state's lanes, indexed [x][y].
using StateArray = std::array<std::array<std::uint64_t, 5>, 5>;

// Algorithm 2
constexpr StateArray kRhoOffsets = [] {
    StateArray offsets{};
    for (int t = 0, x = 1, y = 0; t < 24; ++t) {
        offsets[x][y] = (t + 1) * (t + 2) / 2 % 64;
        const int next_y = (2 * x + 3 * y) % 5;
        x = y;
        y = next_y;
    }
    return offsets;
}();

// Algorithms 5 and 6
constexpr auto kIotaWords = [] {
    std::array<std::uint64_t, 24> words{};
    unsigned lfsr = 1;
    for (std::uint64_t& word : words) {
        for (int j = 0; j < 7; ++j) {
            word |= std::uint64_t{lfsr & 1} << ((1 << j) - 1);
            lfsr = lfsr << 1 ^ (lfsr >> 7) * 0x171;
        }
    }
    return words;
}();

void theta(StateArray& a) {
    std::uint64_t c[5];
    CCM_UNROLL
    for (int x = 0; x < 5; ++x) c[x] = a[x][0] ^ a[x][1] ^ a[x][2] ^ a[x][3] ^ a[x][4];
    CCM_UNROLL
    for (int i = 0; i < 25; ++i) {
        const int x = i / 5;
        a[x][i % 5] ^= c[(x + 4) % 5] ^ std::rotl(c[(x + 1) % 5], 1);
    }
}

StateArray rho_and_pi(const StateArray& a) {
    StateArray b;
    CCM_UNROLL
    for (int i = 0; i < 25; ++i) {
        const int x = i / 5;
        const int y = i % 5;
        b[y][(2 * x + 3 * y) % 5] = std::rotl(a[x][y], static_cast<int>(kRhoOffsets[x][y]));
    }
    return b;
}

StateArray chi(const StateArray& b) {
    StateArray a;
    CCM_UNROLL
    for (int i = 0; i < 25; ++i) {
        const int x = i / 5;
        const int y = i % 5;
        a[x][y] = b[x][y] ^ (~b[(x + 1) % 5][y] & b[(x + 2) % 5][y]);
    }
    return a;
}

void permute(StateArray& a) {
    for (const std::uint64_t iota : kIotaWords) {
        theta(a);
        a = chi(rho_and_pi(a));
        a[0][0] ^= iota;
    }
}

/// Returns the lane that holds a byte of the state string (section 3.1.2).
std::uint64_t& lane_of_byte(StateArray& a, std::size_t byte) {
    return a[byte / 8 % 5][byte / 40];
}

/// Algorithm 8, with a capacity of twice the digest. `suffix` is the domain bits and the first padding bit.
template <std::size_t DigestBytes>
std::array<std::uint8_t, DigestBytes> sponge(ByteView message, std::uint8_t suffix) {
    constexpr std::size_t kRate = 200 - 2 * DigestBytes;
    Bytes padded(message.begin(), message.end());
    padded.resize(message.size() / kRate * kRate + kRate);
    padded[message.size()] = suffix;
    padded.back() |= 0x80;

    StateArray a{};
    for (std::size_t block = 0; block < padded.size(); block += kRate) {
        for (std::size_t i = 0; i < kRate; i += 8) {
            lane_of_byte(a, i) ^=
                load_le32(&padded[block + i]) | std::uint64_t{load_le32(&padded[block + i + 4])} << 32;
        }
        permute(a);
    }
    std::array<std::uint8_t, DigestBytes> digest;
    for (std::size_t i = 0; i < DigestBytes; ++i)
        digest[i] = static_cast<std::uint8_t>(lane_of_byte(a, i) >> (i % 8 * 8));
    return digest;
}

}  // namespace

Hash256 keccak256(ByteView message) {
    return sponge<32>(message, 0x01);
}

Hash512 keccak512(ByteView message) {
    return sponge<64>(message, 0x01);
}

Hash256 sha3_256(ByteView message) {
    return sponge<32>(message, 0x06);
}

Hash512 sha3_512(ByteView message) {
    return sponge<64>(message, 0x06);
}

}  // namespace ccminer
