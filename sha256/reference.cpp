#include "sha256/reference.h"

#include <bit>

namespace ccminer {
namespace {

using State = std::array<std::uint32_t, 8>;

// Section 4.2.2
constexpr std::uint32_t kCubeRoots[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

// Section 5.1.1
Bytes padded(ByteView message) {
    Bytes bytes(message.begin(), message.end());
    bytes.resize((message.size() + 8) / 64 * 64 + 64);
    bytes[message.size()] = 0x80;
    const std::uint64_t bits = std::uint64_t{8} * message.size();
    store_be32(&bytes[bytes.size() - 8], static_cast<std::uint32_t>(bits >> 32));
    store_be32(&bytes[bytes.size() - 4], static_cast<std::uint32_t>(bits));
    return bytes;
}

// Section 6.2.2
void compress(State& state, const std::uint8_t* block) {
    using std::rotr;
    std::uint32_t w[64];
    for (std::size_t t = 0; t < 16; ++t) w[t] = load_be32(block + 4 * t);
    for (std::size_t t = 16; t < 64; ++t) {
        const std::uint32_t s0 = rotr(w[t - 15], 7) ^ rotr(w[t - 15], 18) ^ w[t - 15] >> 3;
        const std::uint32_t s1 = rotr(w[t - 2], 17) ^ rotr(w[t - 2], 19) ^ w[t - 2] >> 10;
        w[t] = s1 + w[t - 7] + s0 + w[t - 16];
    }
    State working = state;
    for (std::size_t t = 0; t < 64; ++t) {
        const auto [a, b, c, d, e, f, g, h] = working;
        const std::uint32_t t1 =
            h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + ((e & f) ^ (~e & g)) + kCubeRoots[t] + w[t];
        const std::uint32_t t2 = (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        working = {t1 + t2, a, b, c, d + t1, e, f, g};
    }
    for (std::size_t i = 0; i < 8; ++i) state[i] += working[i];
}

}  // namespace

Hash256 sha256(ByteView message) {
    State state = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                   0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
    const Bytes blocks = padded(message);
    for (std::size_t at = 0; at < blocks.size(); at += 64) compress(state, &blocks[at]);
    Hash256 digest;
    for (std::size_t i = 0; i < 8; ++i) store_be32(&digest[4 * i], state[i]);
    return digest;
}

Hash256 sha256d(ByteView message) {
    return sha256(sha256(message));
}

}  // namespace ccminer
