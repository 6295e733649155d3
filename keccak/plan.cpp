#include "keccak/plan.h"

#include <algorithm>

namespace ccminer {
namespace {

constexpr std::size_t kRateBytes = sizeof(std::uint64_t) * kRateLanes;
static_assert(kRateBytes == Message::kBlockSize);
static_assert(sizeof(KeccakPass::digest_mask) == ChainLink::kDigestRoom);

/// XORs the bytes into the lanes.
void add_bytes(std::span<std::uint64_t> lanes, ByteView bytes) {
    for (std::size_t i = 0; i < lanes.size(); ++i) lanes[i] ^= load_le(bytes.subspan(8 * i, 8));
}

/// Sets `count` bytes of the lanes to 0xff, from byte `first` on.
void set_bytes(std::span<std::uint64_t> lanes, std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) lanes[i / 8] |= std::uint64_t{0xff} << i % 8 * 8;
}

Bytes with_padding(ByteView message, std::uint8_t padding) {
    Bytes bytes(message.begin(), message.end());
    bytes.resize(message.size() / kRateBytes * kRateBytes + kRateBytes);
    bytes[message.size()] = padding;
    bytes.back() |= 0x80;
    return bytes;
}

/// Appends one pass for each block.
void append_blocks(std::vector<KeccakPass>& passes, ByteView blocks) {
    for (; !blocks.empty(); blocks = blocks.subspan(kRateBytes))
        add_bytes(passes.emplace_back(KeccakPass{AfterPermutation::absorb}).block, blocks);
}

/// Appends the passes that hash a chained message, which contains the previous digest.
void append_link(std::vector<KeccakPass>& passes, const ChainLink& link, std::uint8_t padding) {
    const std::size_t first = passes.size();
    append_blocks(passes, with_padding(link.with_digest({}), padding));
    passes[first].after = AfterPermutation::link;
    passes[first].rotation =
        static_cast<std::uint32_t>((link.digest_at - link.digest_from) % sizeof(Hash256));
    set_bytes(passes[first].digest_mask, link.digest_at, link.digest_size());
}

LanePattern lanes_of(const BitPattern& bits) {
    LanePattern pattern{};
    add_bytes(pattern.mask, bits.mask);
    add_bytes(pattern.value, bits.value);
    return pattern;
}

/// Returns a mask whose bit i is set if lane i is not zero.
std::uint32_t lanes_in_use(const std::uint64_t (&lanes)[kDigestLanes]) {
    std::uint32_t in_use = 0;
    for (int i = 0; i < kDigestLanes; ++i) in_use |= lanes[i] != 0 ? 1U << i : 0;
    return in_use;
}

DigestFilter plan_filter(const HitCondition& condition) {
    constexpr unsigned kDigestBytes = sizeof(Hash256);
    const unsigned ignored = std::min(condition.ignored_bytes, kDigestBytes);
    DigestFilter filter{};
    filter.pattern = lanes_of(condition.fixed_bits());
    set_bytes(filter.counted, ignored, kDigestBytes - ignored);
    filter.min_zero_bytes = std::min(condition.min_zero_bytes, kDigestBytes + 1);
    filter.needed_lanes =
        lanes_in_use(filter.pattern.mask) | (filter.min_zero_bytes != 0 ? lanes_in_use(filter.counted) : 0);
    filter.alternative_count = static_cast<std::uint32_t>(condition.alternatives.size());
    return filter;
}

}  // namespace

std::vector<KeccakPass> plan_passes(KeccakRecipe recipe, const Message& message) {
    std::vector<KeccakPass> passes;
    const auto hash_again = [&] {
        for (unsigned i = 1; i < recipe.hashes; ++i) append_link(passes, {}, recipe.padding);
    };
    const Bytes blocks = with_padding(message.bytes(), recipe.padding);
    append_blocks(passes, ByteView(blocks).subspan((message.nonce_at() / kRateBytes + 1) * kRateBytes));
    hash_again();
    for (const ChainLink& link : message.chain()) {
        append_link(passes, link, recipe.padding);
        hash_again();
    }
    passes.push_back({AfterPermutation::finish});
    return passes;
}

std::vector<LanePattern> plan_alternatives(const HitCondition& condition) {
    std::vector<LanePattern> patterns(condition.alternatives.size());
    std::ranges::transform(condition.alternatives, patterns.begin(), lanes_of);
    return patterns;
}

KeccakSearch plan_search(KeccakRecipe recipe, const Message& message, const HitCondition& condition) {
    KeccakSearch search{
        {}, {}, static_cast<std::uint32_t>(message.nonce_at() % 4 * 8), nullptr, plan_filter(condition)};
    const Bytes blocks = with_padding(message.with_nonce(0).bytes(), recipe.padding);
    for (std::size_t at = 0; at <= message.nonce_at(); at += kRateBytes) {
        if (at > 0) keccak_permute(search.start);
        add_bytes(std::span(search.start).first(kRateLanes), ByteView(blocks).subspan(at));
    }
    set_bytes(search.nonce_mask, message.nonce_at() % kRateBytes, message.nonce_size());
    return search;
}

KeccakSteps plan_steps(const KeccakSearch& search) {
    const auto flips = [&](std::uint64_t from, std::uint64_t bit) {
        return before_second_chi(search, from) ^ before_second_chi(search, from ^ bit);
    };
    KeccakSteps steps{};
    for (std::uint32_t step = 1; step < KeccakSteps::kCount; ++step) {
        const std::uint32_t bit = gray_code(step) ^ gray_code(step - 1);
        steps.partner_flips[step] = flips(gray_code(step), bit) ^ flips(0, bit);
    }
    return steps;
}

}  // namespace ccminer
