// Keccak searches of any message on an emulated card, in each form of the filter.
#include <cuda_runtime.h>
#include <gtest/gtest.h>

#include "gpu/scan/scanner.h"
#include "pow/backend_check.h"
#include "pow/reference.h"
#include "tests/support/tasks.h"

namespace ccminer::test {
namespace {

class KeccakForm : public testing::TestWithParam<LaunchConfig> {
protected:
    KeccakForm() { emulation::card() = {}; }

    static void expect_reference_hits(const Pow& pow, const Task& task) {
        ScanSettings settings;
        settings.hit_capacity = 1 << 12;
        Scanner scanner(GetParam(), settings);
        scanner.prepare(pow, {});
        EXPECT_EQ(scan_range(scanner, task.message, task.condition, task.nonces),
                  reference_scan(pow, task.message, task.condition, task.nonces))
            << pow.name() << ", " << task.message.size() << " bytes, nonce at " << task.message.nonce_at();
    }

    std::mt19937 random_{5};
};

TEST_P(KeccakForm, SearchesAnyMessageAsTheReferenceDoes) {
    for (int i = 0; i < 24; ++i)
        expect_reference_hits({i % 4 == 0 ? HashFunction::sha3d : HashFunction::keccak256},
                              random_task(random_, 100));
}

TEST_P(KeccakForm, CountsZeroBytes) {
    // Two of 32 bytes are zero in one digest of 140.
    HitCondition condition(Target::easiest());
    condition.min_zero_bytes = 2;
    const Task task{{random_bytes(random_, 85), 48}, condition, {1 << 20, 1024}};
    ASSERT_GT(reference_scan({HashFunction::keccak256}, task.message, condition, task.nonces).size(), 2U);
    expect_reference_hits({HashFunction::keccak256}, task);
}

INSTANTIATE_TEST_SUITE_P(Every, KeccakForm,
                         testing::Values(LaunchConfig{'K', {2, 1}, 1}, LaunchConfig{'T', {2, 1}, 1},
                                         LaunchConfig{'V', {2, 1}, 1}, LaunchConfig{'V', {1, 13}, 1},
                                         LaunchConfig{'H', {2, 1}, 1}),
                         [](const auto& instance) { return instance.param.text(); });

}  // namespace
}  // namespace ccminer::test
