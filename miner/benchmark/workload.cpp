#include "miner/benchmark/workload.h"

#include <algorithm>

namespace ccminer {
namespace {

HitTest target_for_one_in(double hashes) {
    return hashes > 1 ? Target::from_expected_hashes(hashes) : Target::easiest();
}

}  // namespace

// The merkle root has no say in N, so it is what changes when the nonces run out.
Workload::Workload(const Header& header)
    : space(header, {HeaderLayout::kMerkleRootAt, 4}, UINT64_MAX), test_for(target_for_one_in) {}

Workload::Workload(const Puzzle& puzzle, Ranking ranking) : space(puzzle, 0) {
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
    test_for = [tests](double hashes_per_hit) {
        const auto is_too_hard = [&](const auto& entry) { return entry.first > hashes_per_hit; };
        return std::prev(std::find_if(tests.begin() + 1, tests.end(), is_too_hard))->second;
    };
}

}  // namespace ccminer
