#include "search/workload.h"

#include <algorithm>

namespace ccminer {

Workload search_workload(const Puzzle& puzzle, Ranking ranking) {
    constexpr double kRarestChance = 0x1p-40;
    std::vector<std::pair<double, HitTest>> tests;  // with their hashes per hit, which rise
    for (HitTest test = open_test(puzzle.salt.has_value()); chance_of(test) >= kRarestChance;) {
        tests.emplace_back(1 / chance_of(test), test);
        if (ranking == Ranking::zero_bytes) {
            ++test.min_zero_bytes;
        } else {
            require_zero_bits(test, static_cast<unsigned>(tests.size()));
        }
    }
    const auto test_for = [tests](double hashes_per_hit) {
        const auto is_too_hard = [&](const auto& entry) { return entry.first > hashes_per_hit; };
        return std::prev(std::find_if(tests.begin() + 1, tests.end(), is_too_hard))->second;
    };
    return {puzzle.space(0), test_for};
}

}  // namespace ccminer
