#include "salsa/reference.h"

#include <algorithm>
#include <bit>
#include <memory>

#include "keccak/reference.h"
#include "sha256/reference.h"
#include "util/error.h"
#include "util/format.h"
#include "util/portable.h"
#include "util/text.h"

namespace ccminer {
namespace {

using Block = std::array<std::uint32_t, 16>;
using Row = std::array<Block, 2>;
using Core = Block (*)(const Block&);

Block add(Block a, const Block& b) {
    CCM_UNROLL
    for (std::size_t i = 0; i < 16; ++i) a[i] += b[i];
    return a;
}

Block exclusive_or(Block a, const Block& b) {
    CCM_UNROLL
    for (std::size_t i = 0; i < 16; ++i) a[i] ^= b[i];
    return a;
}

// RFC 7914, section 3
Block salsa20_8(const Block& input) {
    constexpr int kColumnsThenRows[8][4] = {{0, 4, 8, 12}, {5, 9, 13, 1}, {10, 14, 2, 6}, {15, 3, 7, 11},
                                            {0, 1, 2, 3},  {5, 6, 7, 4},  {10, 11, 8, 9}, {15, 12, 13, 14}};
    Block x = input;
    for (int round = 0; round < 8; round += 2) {
        CCM_UNROLL
        for (const auto& [a, b, c, d] : kColumnsThenRows) {
            x[b] ^= std::rotl(x[a] + x[d], 7);
            x[c] ^= std::rotl(x[b] + x[a], 9);
            x[d] ^= std::rotl(x[c] + x[b], 13);
            x[a] ^= std::rotl(x[d] + x[c], 18);
        }
    }
    return add(x, input);
}

// RFC 8439, sections 2.1 and 2.3, with eight rounds
Block chacha20_8(const Block& input) {
    constexpr int kColumnsThenDiagonals[8][4] = {{0, 4, 8, 12},  {1, 5, 9, 13},  {2, 6, 10, 14},
                                                 {3, 7, 11, 15}, {0, 5, 10, 15}, {1, 6, 11, 12},
                                                 {2, 7, 8, 13},  {3, 4, 9, 14}};
    Block x = input;
    for (int round = 0; round < 8; round += 2) {
        CCM_UNROLL
        for (const auto& [a, b, c, d] : kColumnsThenDiagonals) {
            x[a] += x[b];
            x[d] = std::rotl(x[d] ^ x[a], 16);
            x[c] += x[d];
            x[b] = std::rotl(x[b] ^ x[c], 12);
            x[a] += x[b];
            x[d] = std::rotl(x[d] ^ x[a], 8);
            x[c] += x[d];
            x[b] = std::rotl(x[b] ^ x[c], 7);
        }
    }
    return add(x, input);
}

// RFC 7914, section 4
Row mix_blocks(Core core, const Row& b) {
    const Block y0 = core(exclusive_or(b[1], b[0]));
    return {y0, core(exclusive_or(y0, b[1]))};
}

// RFC 7914, section 5
Row ro_mix(Core core, Row x, std::uint32_t n, const std::stop_token& stop) {
    const std::unique_ptr<Row[]> v(new (std::nothrow) Row[n]);
    if (!v) {
        throw Error(ExitCode::initialisation,
                    formatted("checking a hash with N = {} takes {} of memory, which is not available; free "
                              "some or choose a smaller N",
                              n, size_text(std::uint64_t{n} * sizeof(Row))));
    }
    for (std::uint32_t i = 0; i < n; ++i) {
        if (stop.stop_requested()) throw Interrupted();
        v[i] = x;
        x = mix_blocks(core, x);
    }
    for (std::uint32_t i = 0; i < n; ++i) {
        if (stop.stop_requested()) throw Interrupted();
        const Row& chosen = v[x[1][0] & (n - 1)];
        x = mix_blocks(core, {exclusive_or(x[0], chosen[0]), exclusive_or(x[1], chosen[1])});
    }
    return x;
}

Bytes concatenated(ByteView first, ByteView second) {
    Bytes bytes(first.size() + second.size());
    std::copy(second.begin(), second.end(), std::copy(first.begin(), first.end(), bytes.begin()));
    return bytes;
}

Bytes flavor_hash(ScryptFlavor flavor, ByteView message) {
    return flavor == ScryptFlavor::classic ? concatenated(sha256(message), {})
                                           : concatenated(keccak512(message), {});
}

// RFC 2104
Bytes hmac(ScryptFlavor flavor, ByteView key, ByteView text) {
    const std::size_t block_bytes = flavor == ScryptFlavor::classic ? 64 : 72;
    Bytes inner_pad = key.size() > block_bytes ? flavor_hash(flavor, key) : Bytes(key.begin(), key.end());
    inner_pad.resize(block_bytes);
    Bytes outer_pad = inner_pad;
    for (std::uint8_t& byte : inner_pad) byte ^= 0x36;
    for (std::uint8_t& byte : outer_pad) byte ^= 0x5c;
    return flavor_hash(flavor, concatenated(outer_pad, flavor_hash(flavor, concatenated(inner_pad, text))));
}

}  // namespace

Bytes pbkdf2(ScryptFlavor flavor, ByteView password, ByteView salt, std::size_t size) {
    Bytes key;
    for (std::uint32_t i = 1; key.size() < size; ++i) {
        std::uint8_t index[4];
        store_be32(index, i);
        key = concatenated(key, hmac(flavor, password, concatenated(salt, index)));
    }
    key.resize(size);
    return key;
}

// RFC 7914, section 6
Hash256 scrypt(ScryptFlavor flavor, ByteView password, ByteView salt, std::uint32_t n,
               const std::stop_token& stop) {
    Bytes b = pbkdf2(flavor, password, salt, sizeof(Row));
    Row x;
    for (std::size_t i = 0; i < 32; ++i) x[i / 16][i % 16] = load_le32(&b[4 * i]);
    x = ro_mix(flavor == ScryptFlavor::classic ? salsa20_8 : chacha20_8, x, n, stop);
    for (std::size_t i = 0; i < 32; ++i) store_le32(&b[4 * i], x[i / 16][i % 16]);

    Hash256 digest;
    const Bytes key = pbkdf2(flavor, password, b, digest.size());
    std::copy(key.begin(), key.end(), digest.begin());
    return digest;
}

}  // namespace ccminer
