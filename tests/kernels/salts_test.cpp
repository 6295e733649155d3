// Whole searches for salts, from their options on, on an emulated card.
#include <cuda_runtime.h>
#include <gtest/gtest.h>

#include "gpu/scan/scanner.h"
#include "tests/support/random_goals.h"

namespace ccminer::test {
namespace {

class EmulatedSalts : public testing::TestWithParam<LaunchConfig> {};

TEST_P(EmulatedSalts, OfEveryRecipeAndAnyListsAreThoseOfBruteForce) {
    emulation::card() = {};
    Scanner card(GetParam(), ScanSettings{});
    card.prepare({HashFunction::keccak256}, {});
    expect_salts_of_brute_force(card, GetParam().letter, 256);
}

// Every other letter inherits its Keccak methods from one of these.
INSTANTIATE_TEST_SUITE_P(EveryKeccakForm, EmulatedSalts,
                         testing::Values(LaunchConfig{'F', {2, 1}, 1}, LaunchConfig{'K', {2, 1}, 1},
                                         LaunchConfig{'T', {2, 1}, 1}, LaunchConfig{'V', {2, 1}, 1},
                                         LaunchConfig{'V', {1, 13}, 1}, LaunchConfig{'H', {2, 1}, 1}),
                         [](const auto& instance) { return instance.param.text(); });

}  // namespace
}  // namespace ccminer::test
