#include "net/header_recipe.h"

#include <algorithm>

namespace ccminer {
namespace {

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
    const Hash256 root = merkle_root(coinbase_hash(coinbase(extranonce)), branches);
    return {layout, {.version = version, .parent = parent, .merkle_root = root, .time = time, .bits = bits}};
}

HeaderLayout assembled_header_layout(const Algorithm& algorithm, std::uint32_t version) {
    const std::optional<Chain::Fork>& fork = algorithm.chain().fork;
    const Header sample(algorithm.header_layout(version), {.version = version});
    return fork && algorithm.pow_for(sample).n == 2U << fork->n_factor ? sample.layout() : kBitcoinLayout;
}

std::vector<Hash256> merkle_branches(std::vector<Hash256> other_leaves) {
    std::vector<Hash256> branches;
    // Each level of the tree is kept without its first node.
    std::vector<Hash256> level = std::move(other_leaves);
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
    HeaderFields fields = header.fields();
    fields.time += seconds;
    return {header.layout(), fields};
}

std::uint32_t time_roll_count(const Algorithm& algorithm, const Header& header, std::uint32_t max_count) {
    const Pow pow = algorithm.pow_for(header);
    std::uint32_t count = 1;
    while (count < max_count && algorithm.pow_for(with_later_time(header, count)) == pow) ++count;
    return count;
}

}  // namespace ccminer
