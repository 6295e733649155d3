#include "keccak/sliced_tables.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <stdexcept>

namespace ccminer {
namespace {

using Lanes = KeccakState<std::uint64_t>;

/// Returns, for each bit of the nonce, the bits that it flips in the state that enters the first chi.
std::array<Lanes, 32> first_flips_of(const KeccakSearch& search) {
    std::array<Lanes, 32> flips;
    for (unsigned bit = 0; bit < 32; ++bit)
        flips[bit] =
            before_first_chi(search, std::uint64_t{0}) ^ before_first_chi(search, std::uint64_t{1} << bit);
    return flips;
}

/// Returns, for each bit of the nonce, the mask of its partners: the nonce bits by which the first chi
/// multiplies it. Chi multiplies each lane by the next in its row.
std::array<std::uint32_t, 32> partners_of(const std::array<Lanes, 32>& flips) {
    std::array<std::uint32_t, 32> partners{};
    for (unsigned a = 0; a < 32; ++a) {
        for (unsigned b = 0; b < 32; ++b) {
            std::uint64_t products = 0;
            for (int i = 0; i < 25; ++i)
                products |= flips[a].lane[i] & flips[b].lane[i / 5 * 5 + (i + 1) % 5];
            if (products == 0) continue;
            partners[a] |= 1U << b;
            partners[b] |= 1U << a;
        }
    }
    return partners;
}

/// Returns the number's bits, lowest first, at the positions where the mask has ones. This is x86's PDEP.
std::uint32_t deposit(std::uint32_t number, std::uint32_t mask) {
    std::uint32_t result = 0;
    for (; number != 0; number /= 2, mask &= mask - 1) result |= number % 2 * (mask & -mask);
    return result;
}

/// Chooses five stepped bits and five parallel bits. It tries the lowest bits first, since a small span
/// wastes the fewest hashes at the ends of a range.
RunShape choose_bits(const std::array<std::uint32_t, 32>& partners) {
    for (unsigned end = std::countr_zero(kRunNonces); end <= kRunBitsEnd; ++end) {
        const std::uint32_t all = (1U << end) - 1;
        for (std::uint32_t stepped = all; stepped != 0; --stepped) {
            if (std::popcount(stepped) != kSteppedBits) continue;
            std::uint32_t free = all & ~stepped;
            for (std::uint32_t rest = stepped; rest != 0; rest &= rest - 1)
                free &= ~partners[std::countr_zero(rest)];
            if (std::popcount(free) >= 5) return {deposit(31, free), stepped, all + 1};
        }
    }
    throw std::logic_error("this nonce has no bits to step through");
}

StateSlices transposed(const Lanes& state) {
    StateSlices slices{};
    for (int i = 0; i < 25; ++i) {
        for (std::uint64_t rest = state.lane[i]; rest != 0; rest &= rest - 1)
            slices.slice[std::countr_zero(rest)] |= StateSlices::flag_of(i);
    }
    return slices;
}

/// XORs the mask `hashes` into `spread.bit[z]` for each bit z that is set in the lane.
void add_spread(SpreadLane& spread, std::uint64_t lane, std::uint32_t hashes) {
    for (; lane != 0; lane &= lane - 1) spread.bit[std::countr_zero(lane)] ^= hashes;
}

}  // namespace

RunShape plan_runs(const KeccakSearch& search) {
    const std::array<std::uint32_t, 32> partners = partners_of(first_flips_of(search));
    RunShape shape = choose_bits(partners);
    for (unsigned hash = 0; hash < 32; ++hash) shape.hash_nonce[hash] = deposit(hash, shape.parallel_bits);
    for (unsigned step = 0; step < kRunSteps; ++step) {
        shape.step_nonce[step] = deposit(gray_code(step), shape.stepped_bits);
        shape.changing_bit[step] = std::countr_zero(gray_code(step) ^ gray_code((step + 1) % kRunSteps));
    }
    for (unsigned k = 0; k < kSteppedBits; ++k) {
        shape.stepped_place[k] = std::countr_zero(deposit(1U << k, shape.stepped_bits));
        shape.partners[k] = partners[shape.stepped_place[k]] & ~shape.stepped_bits;
    }
    return shape;
}

void fill_sliced_tables(SlicedTables& tables, const KeccakSearch& search, const RunShape& shape) {
    tables = {};
    for (unsigned hash = 0; hash < 32; ++hash) {
        const Lanes state = before_first_chi<std::uint64_t>(search, shape.hash_nonce[hash]);
        for (int i = 0; i < 25; ++i) add_spread(tables.before_first_chi[i], state.lane[i], 1U << hash);
    }
    const std::array<Lanes, 32> flips = first_flips_of(search);
    for (unsigned bit = 0; bit < 32; ++bit) tables.first_flips[bit] = transposed(flips[bit]);

    const auto second_flips = [&](std::uint64_t from, std::uint64_t to) {
        return before_second_chi(search, from) ^ before_second_chi(search, to);
    };
    for (unsigned step = 0; step + 1 < kRunSteps; ++step)
        tables.second_flips[step] =
            transposed(second_flips(shape.step_nonce[step], shape.step_nonce[step + 1]));
    for (unsigned k = 0; k < kSteppedBits; ++k) {
        const std::uint32_t stepped = 1U << shape.stepped_place[k];
        for (std::uint32_t rest = shape.partners[k]; rest != 0; rest &= rest - 1) {
            const std::uint32_t partner = rest & -rest;
            tables.partner_flips[k][std::countr_zero(partner)] =
                transposed(second_flips(0, stepped) ^ second_flips(partner, partner | stepped));
        }
    }
}

SlicedPass spread_pass(const KeccakPass& pass) {
    SlicedPass spread{};
    for (int i = 0; i < kLinkLanes; ++i) add_spread(spread.digest_mask[i], pass.digest_mask[i], 1);
    for (int i = 0; i < kRateLanes; ++i) add_spread(spread.block[i], pass.block[i], ~0U);
    return spread;
}

std::vector<SlicedAlternatives> spread_alternatives(std::span<const LanePattern> patterns) {
    constexpr unsigned kSlots = SlicedAlternatives::kSlots;
    std::vector<SlicedAlternatives> groups((patterns.size() + kSlots - 1) / kSlots);
    for (std::size_t i = 0; i < kSlots * groups.size(); ++i) {
        const LanePattern& pattern = patterns[std::min(i, patterns.size() - 1)];
        SlicedAlternatives& group = groups[i / kSlots];
        for (int lane = 0; lane < kDigestLanes; ++lane) {
            for (std::uint64_t rest = pattern.mask[lane]; rest != 0; rest &= rest - 1) {
                const int bit = std::countr_zero(rest);
                const unsigned slot = (i ^ bit / 4) % kSlots;
                const bool is_one = (pattern.value[lane] >> bit & 1) != 0;
                group.factor[lane][slot].bit[bit] = is_one ? ~0U : 1;
                group.addend[lane][slot].bit[bit] = is_one ? ~0U : 0;
            }
        }
    }
    return groups;
}

std::uint32_t lanes_worth_comparing(std::span<const LanePattern> patterns) {
    constexpr double kNegligibleChance = 0x1p-26;
    const auto chance_with = [&](std::uint32_t lanes) {
        double chance = 0;  // an upper bound, since the patterns may overlap
        for (const LanePattern& pattern : patterns) {
            int bits = 0;
            for (int i = 0; i < kDigestLanes; ++i)
                bits += (lanes >> i & 1) != 0 ? std::popcount(pattern.mask[i]) : 0;
            chance += std::ldexp(1, -bits);
        }
        return chance;
    };
    std::uint32_t best = (1U << kDigestLanes) - 1;
    const double allowed = std::max(kNegligibleChance, chance_with(best));
    for (std::uint32_t lanes = 0; lanes < 1U << kDigestLanes; ++lanes) {
        if (std::popcount(lanes) < std::popcount(best) && chance_with(lanes) <= allowed) best = lanes;
    }
    return best;
}

}  // namespace ccminer
