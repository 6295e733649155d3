#include "keccak/sliced_tables.h"

#include <gtest/gtest.h>

#include <bit>
#include <memory>

#include "keccak/plan.h"
#include "tests/support/messages.h"

namespace ccminer::test {
namespace {

/// Returns the state that enters the second chi, computed the long way.
std::array<std::uint32_t, 64> second_chi_slices(const KeccakSearch& search, std::uint32_t nonce) {
    std::uint64_t state[25];
    std::uint64_t moved[25];
    absorb_nonce(state, search, std::uint64_t{nonce});
    keccak_round(state, keccak_constant(0));
    keccak_move_lanes<0, 25>(moved, state, KeccakColumns<std::uint64_t>(state));
    std::array<std::uint32_t, 64> slices{};
    for (int z = 0; z < 64; ++z) {
        for (int i = 0; i < 25; ++i) slices[z] |= (moved[i] >> z & 1) != 0 ? StateSlices::flag_of(i) : 0;
    }
    return slices;
}

TEST(SlicedTables, StepThroughARunWhereverTheNonceLies) {
    std::mt19937 random(9);
    const auto tables = std::make_unique<SlicedTables>();
    for (std::size_t at = 0; at < Message::kBlockSize; ++at) {
        const Message message(random_bytes(random, 200), at,
                              std::min<std::size_t>(4, Message::kBlockSize - at));
        const KeccakSearch search = plan_search({1, 1}, message, {});
        const RunShape shape = plan_runs(search);
        fill_sliced_tables(*tables, search, shape);
        ASSERT_EQ(1U << std::popcount(shape.run_bits()), kRunNonces) << at;
        ASSERT_LT(shape.run_bits(), shape.span) << at;

        // This is the first nonce of a random one of the 32 hashes in a random run.
        const std::uint32_t first = random() & ~shape.stepped_bits;
        std::array<std::uint32_t, 64> stepped = second_chi_slices(search, first);
        const auto flip = [&](const StateSlices& flips) {
            for (int z = 0; z < 64; ++z) stepped[z] ^= flips.slice[z];
        };
        for (unsigned step = 0; step + 1 < kRunSteps; ++step) {
            flip(tables->second_flips[step]);
            const std::uint32_t partners =
                first & shape.partners[shape.changing_bit[step]] & ~shape.run_bits();
            for (int bit = 0; bit < 32; ++bit) {
                if ((partners >> bit & 1) != 0) flip(tables->partner_flips[shape.changing_bit[step]][bit]);
            }
            ASSERT_EQ(stepped, second_chi_slices(search, first | shape.step_nonce[step + 1]))
                << at << ", " << step;
        }
    }
}

}  // namespace
}  // namespace ccminer::test
