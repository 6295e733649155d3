#include "search/workload.h"

#include <algorithm>
#include <numeric>

namespace ccminer {
namespace {

/// Returns the alternative with exactly `count` bits. Its own come first, then those common to all, and
/// then zeros that lie as near to it as they can.
BitPattern resized_alternative(const BitPattern& own, const HitCondition& whole, unsigned count) {
    std::vector<int> bits(8 * (sizeof(Hash256) - whole.ignored_bytes));
    std::iota(bits.begin(), bits.end(), 8 * whole.ignored_bytes);
    const auto has = [](const BitPattern& pattern, int bit) {
        return (pattern.mask[bit / 8] << bit % 8 & 0x80) != 0;
    };
    const int first = *std::ranges::find_if(bits, [&](int bit) { return has(own, bit); });
    std::ranges::stable_sort(bits, {}, [&](int bit) {
        return std::tuple(!has(own, bit), !has(whole.pattern, bit), bit < first, std::abs(bit - first));
    });

    BitPattern resized;
    for (const int bit : std::span(bits).first(count)) {
        const int at = bit / 8;
        resized.mask[at] |= 0x80 >> bit % 8;
        resized.value[at] = (own.value[at] | whole.pattern.value[at]) & resized.mask[at];
    }
    return resized;
}

/// Each step, from 0, makes the hits rarer.
HitCondition condition_at_step(const Goal& goal, unsigned step) {
    HitCondition condition = open_condition(goal.condition.ignored_bytes > 0);
    const bool counts_zero_bytes = goal.ranking == Ranking::zero_bytes || goal.condition.min_zero_bytes > 0;
    if (!goal.condition.alternatives.empty()) {
        condition.min_zero_bytes = counts_zero_bytes ? 1 : 0;
        for (const BitPattern& own : goal.condition.alternatives)
            condition.alternatives.push_back(resized_alternative(own, goal.condition, step + 1));
    } else if (counts_zero_bytes) {
        condition.min_zero_bytes = step;
    } else {
        require_zero_bits(condition, step);
    }
    return condition;
}

}  // namespace

Workload search_workload(const Puzzle& puzzle, const Goal& goal) {
    constexpr double kMaxHashesPerHit = 0x1p34;
    std::vector<std::pair<double, HitCondition>> steps;  // with their hashes per hit, which rise
    while (steps.empty() || steps.back().first < kMaxHashesPerHit) {
        const HitCondition condition = condition_at_step(goal, static_cast<unsigned>(steps.size()));
        steps.emplace_back(1 / chance_of(condition), condition);
    }
    const auto condition_for = [steps](double hashes_per_hit) {
        const auto is_too_hard = [&](const auto& step) { return step.first > hashes_per_hit; };
        return std::prev(std::find_if(steps.begin() + 1, steps.end(), is_too_hard))->second;
    };
    return {puzzle.space(0), condition_for};
}

}  // namespace ccminer
