#include "net/header_recipe.h"

#include <algorithm>

#include "sha256/reference.h"

namespace ccminer {
namespace {

constexpr std::size_t kTimeOffset = 68;

Hash256 merkle_node(const Hash256& left, const Hash256& right) {
    std::array<std::uint8_t, 64> pair{};
    std::ranges::copy(right, std::ranges::copy(left, pair.begin()).out);
    return sha256d(pair);
}

}  // namespace

Bytes HeaderRecipe::extranonce(std::uint64_t number) const {
    Bytes result;
    append_le(result, number, extranonce_size);
    return result;
}

std::uint64_t HeaderRecipe::extranonce_count() const {
    return std::uint64_t{1} << std::min<std::size_t>(8 * extranonce_size, 63);
}

Bytes HeaderRecipe::coinbase(ByteView extranonce) const {
    Bytes result = before_extranonce;
    append_bytes(result, extranonce);
    append_bytes(result, after_extranonce);
    return result;
}

Header HeaderRecipe::header(ByteView extranonce) const {
    Bytes bytes;
    append_le(bytes, version, 4);
    append_bytes(bytes, parent);
    append_bytes(bytes, merkle_root(transaction_hash(coinbase(extranonce), coinbase_hash), branches));
    append_le(bytes, time, header_size == Header::kLongSize ? 8 : 4);
    append_le(bytes, bits, 4);
    append_le(bytes, 0, 4);
    return Header(bytes);
}

std::size_t assembled_header_size(const Algorithm& algorithm, std::uint32_t version) {
    constexpr std::uint32_t kYacoinN = 1 << 22;
    Bytes sample(algorithm.header_size(version));
    store_le32(sample.data(), version);
    return algorithm.pow_for(Header(sample)).n == kYacoinN ? sample.size() : Header::kUsualSize;
}

Hash256 transaction_hash(ByteView transaction, CoinbaseHash kind) {
    return kind == CoinbaseHash::sha256 ? sha256(transaction) : sha256d(transaction);
}

std::vector<Hash256> merkle_branches(std::vector<Hash256> other_leaves) {
    std::vector<Hash256> branches;
    std::vector<Hash256> level = std::move(other_leaves);  // always without its first node
    while (!level.empty()) {
        branches.push_back(level.front());
        std::vector<Hash256> above;
        for (std::size_t i = 1; i < level.size(); i += 2) {
            above.push_back(merkle_node(level[i], level[std::min(i + 1, level.size() - 1)]));
        }
        level = std::move(above);
    }
    return branches;
}

Hash256 merkle_root(Hash256 first_leaf, std::span<const Hash256> branches) {
    for (const Hash256& branch : branches) first_leaf = merkle_node(first_leaf, branch);
    return first_leaf;
}

void append_bytes(Bytes& to, ByteView bytes) {
    to.insert(to.end(), bytes.begin(), bytes.end());
}

void append_le(Bytes& to, std::uint64_t number, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i, number >>= 8) to.push_back(static_cast<std::uint8_t>(number));
}

void swap_words(std::span<std::uint8_t> bytes) {
    for (std::size_t i = 0; i + 4 <= bytes.size(); i += 4) store_be32(&bytes[i], load_le32(&bytes[i]));
}

Header with_later_time(const Header& header, std::uint32_t seconds) {
    Bytes bytes(header.bytes().begin(), header.bytes().end());
    store_le32(&bytes[kTimeOffset], load_le32(&bytes[kTimeOffset]) + seconds);
    return Header(bytes);
}

}  // namespace ccminer
