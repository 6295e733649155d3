#include <gtest/gtest.h>

#include "gpu/scan/pacer.h"
#include "gpu/tuning/footprint.h"
#include "tests/gpu/model_card.h"
#include "tests/support/captured_log.h"
#include "tests/support/text_checks.h"
#include "util/error.h"

namespace ccminer::test {
namespace {

std::string untuned(const GpuOptions& options, const Pow& pow, const CardLimits& card = model_card()) {
    return Planner(card, options, pow).untuned().options();
}

TEST(Planner, ComputesWholeWavesAndAGapThatFits) {
    EXPECT_EQ(untuned({}, jane(9)), "-l A132x16");
    EXPECT_EQ(untuned({}, jane(4)), "-l A1056x16");
    EXPECT_EQ(untuned({}, jane(14)), "-l a132x8 -L 2");
    EXPECT_EQ(untuned({}, jane(21)), "-l a102x1 -L 21");
    EXPECT_EQ(untuned({}, {HashFunction::keccak256, 0}), "-l A6336x4");
    EXPECT_EQ(untuned({}, jane(9), model_card(7 * kGiB, {6, 1}, 20)), "-l T20x16");
}

TEST(Planner, EverythingItProposesFitsAtEveryNOnEveryCard) {
    for (const CardLimits& card : {model_card(), model_card(kGiB / 4), model_card(3 * kGiB, {5, 0}, 5),
                                   model_card(10 * kGiB, {7, 5}, 68), model_card(30 * kGiB, {13, 0}, 170)}) {
        for (int factor = 0; factor <= 30; ++factor) {
            const Planner planner(card, {}, jane(factor));
            std::vector<LaunchConfig> configs{planner.untuned()};
            for (const char letter : planner.letters()) {
                const auto more = planner.alternatives(letter, false);
                configs.insert(configs.end(), more.begin(), more.end());
            }
            for (const LaunchConfig& config : configs) {
                const KernelTraits& kernel = *find_kernel(config.letter);
                const std::uint64_t hashes = config.geometry.threads() / kernel.threads_per_hash;
                ASSERT_GT(hashes, 0U);
                ASSERT_LT(hashes * 128 * divide_up(jane(factor).n, config.lookup_gap), card.usable_bytes)
                    << config.options();
                ASSERT_TRUE(kernel.runs_on(card.gpu.capability) && config.geometry.warps <= kernel.max_warps);
            }
        }
    }
}

TEST(Planner, FallsBackOnALetterThatHasCodeAndFits) {
    CardLimits older_build = model_card();
    older_build.resident_blocks = [](const LaunchConfig& config) {
        return find_kernel(config.letter)->runs_on({7, 5}) ? 1 : 0;
    };
    EXPECT_EQ(untuned({}, jane(9), older_build), "-l V132x16");
    EXPECT_EQ(untuned(launch_options("4x4"), jane(14), older_build), "-l v4x4");
    EXPECT_TRUE(
        contains(thrown_text<UsageError>([&] { return untuned(launch_options("A"), jane(9), older_build); }),
                 "CUDA_ARCHS"));

    GpuOptions options;
    options.lookup_gap = 1;
    EXPECT_EQ(untuned(options, jane(21), model_card(11 * kGiB)), "-l v2x1");
}

TEST(Planner, ALowerLatencyCapNarrowsTheGap) {
    GpuOptions options;
    options.max_hash_seconds = 20;
    EXPECT_EQ(Planner(model_card(), options, jane(21)).untuned().lookup_gap, 8U);
    options.max_hash_seconds = 1;
    EXPECT_EQ(untuned(options, jane(21)), "-l a4x1");
}

TEST(Planner, TakesNoMoreThanMaxMemoryForAllWorkersOfACard) {
    GpuOptions options = launch_options("v");
    options.max_bytes = 7 * kGiB;
    EXPECT_EQ(untuned(options, jane(21)), untuned(launch_options("v"), jane(21), model_card(7 * kGiB)));
    options.workers_on_card = 2;
    EXPECT_EQ(untuned(options, jane(21)), untuned(launch_options("v"), jane(21), model_card(7 * kGiB / 2)));
    options.max_bytes = 1000;
    EXPECT_TRUE(
        contains(thrown_text<UsageError>([&] { return untuned(options, jane(21)); }), "raise --max-memory"));
}

TEST(Planner, LeavesAnIntegratedGpuRoomForTheRecheck) {
    CardLimits integrated = model_card(7 * kGiB, {11, 0}, 20);
    integrated.gpu.is_integrated = true;
    EXPECT_EQ(untuned({}, jane(21), integrated), untuned({}, jane(21), model_card(5 * kGiB, {11, 0}, 20)));
    EXPECT_EQ(untuned({}, jane(24), integrated), untuned({}, jane(24), model_card(3 * kGiB, {11, 0}, 20)));
    EXPECT_EQ(untuned({}, jane(9), integrated), "-l A20x16");
}

TEST(Planner, SpendsTheMemoryThatWholeWavesLeaveOnANarrowerGap) {
    EXPECT_EQ(untuned(launch_options("v"), jane(21)), "-l v132x4 -L 28");
}

TEST(Planner, TheNarrowestGapCountsTheExtraRowsOfFoldedRows) {
    EXPECT_EQ(narrowest_gap(1024, 1024 * kScryptRowBytes), 1U);
    EXPECT_EQ(narrowest_gap(1024, 514 * kScryptRowBytes), 2U);
    EXPECT_EQ(narrowest_gap(1024, 513 * kScryptRowBytes), 3U);
}

TEST(Planner, KeepsWhatTheOptionsFix) {
    GpuOptions options = launch_options("K32x8");
    options.lookup_gap = 5;
    const Planner given(model_card(), options, jane(9));
    EXPECT_EQ(given.untuned().options(), "-l K32x8 -L 5");
    EXPECT_TRUE(given.is_settled());
    EXPECT_TRUE(given.leaves_card_idle(given.untuned()));
    EXPECT_FALSE(given.leaves_card_idle({'K', {132, 12}, 5}));
    EXPECT_EQ(untuned(options, {HashFunction::blake256_8, 0}), "-l K32x8");
    EXPECT_EQ(untuned(options, jane(0)), "-l K32x8 -L 2");

    options.launch.geometry.reset();
    const Planner open(model_card(), options, jane(9));
    EXPECT_EQ(open.letters(), std::vector{'K'});
    ASSERT_FALSE(open.alternatives('K', true).empty());
    for (const LaunchConfig& config : open.alternatives('K', true)) EXPECT_EQ(config.lookup_gap, 5U);
}

TEST(Planner, IntensitySetsAScryptsGeometryIfItFits) {
    GpuOptions options;
    options.hashes_per_launch = 1 << 15;
    EXPECT_EQ(untuned(options, jane(9)), "-l A256x4");
    options.hashes_per_launch = 1 << 25;
    EXPECT_FALSE(Planner(model_card(), options, jane(9)).is_settled());
}

TEST(Planner, ATextureModeChoosesALetterAndASizeThatCanHaveIt) {
    GpuOptions options;
    options.texture = TextureMode::linear;
    const Planner planner(model_card(), options, jane(9));
    EXPECT_EQ(planner.letters(), (std::vector{'K', 'k', 'f', 'F'}));
    EXPECT_TRUE(planner.card().reads_texture(planner.untuned()));
    EXPECT_FALSE(planner.card().reads_texture({'K', {132, 16}, 1}));
    EXPECT_TRUE(planner.card().fits({'K', {132, 16}, 1}));
}

TEST(Planner, ARefusalNamesTheLimitAndAConfigThatFits) {
    const auto refusal = [](const GpuOptions& options, const Pow& pow) {
        return thrown_text<UsageError>([&] { return untuned(options, pow); });
    };
    EXPECT_TRUE(
        contains(refusal(launch_options("A132x16"), jane(14)),
                 "needs 264.0 GiB of memory at N = 32768 but the limit is 78.0 GiB; use -l A132x8 -L 2, "
                 "or -l A132x16 -L 4"));
    EXPECT_TRUE(contains(refusal(launch_options("K1048576x24"), jane(30)), "but the limit is 78.0 GiB"));
    EXPECT_TRUE(contains(refusal(launch_options("K1x32"), jane(9)), "more registers or shared memory"));
    GpuOptions options = launch_options("a");
    options.lookup_gap = 1;
    EXPECT_TRUE(contains(refusal(options, jane(25)), "use -L 4 or more"));
}

TEST(Pacer, GrowsInBoundedStepsAndShrinksAtOnce) {
    Pacer pacer(10);
    EXPECT_EQ(pacer.amount_for(1), 10U);
    pacer.observe(10, 1.0 / 1024);
    EXPECT_EQ(pacer.amount_for(1), 80U);
    pacer.observe(80, 4);
    EXPECT_EQ(pacer.amount_for(1), 20U);
    EXPECT_EQ(pacer.amount_for(-1), 1U);
}

}  // namespace
}  // namespace ccminer::test
