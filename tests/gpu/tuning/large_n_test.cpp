// Autotune at N = 2^22, with a fake timer that follows a model of the measured card and its bus.
#include <gtest/gtest.h>

#include <random>

#include "gpu/tuning/config_search.h"
#include "gpu/tuning/footprint.h"
#include "gpu/tuning/useful_work.h"
#include "tests/gpu/model_card.h"

namespace ccminer::test {
namespace {

constexpr Pow kYacoinPow = jane(21);
/// A config that was tuned on that card for its rate alone, with a slower kernel.
constexpr TuningTrial kTunedForRate{{'v', {527, 1}, 27}, 117, 36};

struct LargeNModel final : Stopwatch {
    double now() override { return clock; }

    std::optional<TuningTrial> measure(const LaunchConfig& config, double seconds) override {
        clock += 0.2 + 3 * seconds;
        const KernelTraits& kernel = *find_kernel(config.letter);
        const Footprint each(kYacoinPow, config);
        const auto hashes = static_cast<double>(scrypt_hashes(config));
        const double fraction = static_cast<double>(each.host_steps) / kYacoinPow.n;
        const double gap = (1 - fraction) * config.lookup_gap + fraction * each.host_gap;
        const double wait = config.letter == kHostMemoryLetter ? 3 + 8 * fraction : 1;
        const double mixes = 2 + wait + (gap - 1) / (kernel.is_staggered ? 2 : 1);
        const double crowding = std::max(1.0, static_cast<double>(config.geometry.total_warps()) / 528);
        const double mixing =
            kYacoinPow.n * mixes * crowding * (kernel.threads_per_hash == 4 ? 920 : 1450) / 1.98e9;
        // The bus is faster over less memory.
        const double on_bus = hashes * each.host_steps / bus_rows_per_second *
                              std::sqrt(hashes * static_cast<double>(each.host_bytes) / (16 * kGiB));
        const double hash_seconds = std::max(mixing, on_bus);
        return TuningTrial{config, hashes / hash_seconds, hash_seconds};
    }

    TuningTrial winner() {
        return search_configs(Planner(model_card(), options, kYacoinPow), *this, {}, {}).at(0);
    }

    GpuOptions options;
    double bus_rows_per_second = 33e6;
    double clock = 0;
};

/// Returns the hashes a second that end before the next clean job, over many jobs that come at random.
double finished_rate(const TuningTrial& trial, double mean_interval) {
    std::mt19937 random(1);
    std::exponential_distribution<double> interval(1 / mean_interval);
    double hashes = 0;
    double seconds = 0;
    for (int job = 0; job < 100000; ++job) {
        const double lasts = interval(random);
        hashes +=
            std::floor(lasts / trial.seconds_per_launch) * static_cast<double>(scrypt_hashes(trial.config));
        seconds += lasts;
    }
    return hashes / seconds;
}

TEST(UsefulWork, FrequentCleanJobsGetAQuickerHashThatFinishesMore) {
    LargeNModel model;
    const TuningTrial fastest = model.winner();
    for (const double tuned_for : {15, 30}) {
        model.options.pace.mean = Seconds{tuned_for};
        const TuningTrial useful = model.winner();
        EXPECT_LT(useful.hashes_per_second, fastest.hashes_per_second);
        EXPECT_GT(finished_rate(useful, 20), 1.2 * finished_rate(fastest, 20));
        EXPECT_GT(finished_rate(useful, 20), 1.3 * finished_rate(kTunedForRate, 20));
        EXPECT_NEAR(finished_rate(useful, 20) / useful.hashes_per_second,
                    finished_fraction(useful.seconds_per_launch, Seconds{20}), 0.01);
    }
}

TEST(UsefulWork, AHashEndsBetweenCleanJobsThatFollowATimer) {
    for (const double timer : {10, 20, 25, 30, 60}) {
        LargeNModel model;
        // After three of them, the mean is still halfway from the chain's spacing.
        model.options.pace = pace_to_tune_for({Seconds{60}}, {Seconds{(60 + timer) / 2}, Seconds{timer}});
        const double hash_seconds = model.winner().seconds_per_launch;
        EXPECT_LT(hash_seconds, 0.96 * timer);
        EXPECT_GT(std::floor(timer / hash_seconds) * hash_seconds, 0.65 * timer)
            << "of the time is not wasted";
    }
}

TEST(UsefulWork, TheLongestIntervalIsFollowedDownAtOnceButUpOnlyInLargeSteps) {
    CleanJobPace tuned_for;
    std::vector<long> changes;
    for (const double seen : {0.0, 200.0, 43.0, 20.0, 19.9, 20.3, 0.0, 35.0, 18.0, 33.0, 200.0, 50.0}) {
        const CleanJobPace next = pace_to_tune_for(tuned_for, {.longest = Seconds{seen}});
        if (next != std::exchange(tuned_for, next)) changes.push_back(std::lround(next.longest.count()));
    }
    EXPECT_EQ(changes, (std::vector<long>{18, 15, 30, 0}));
}

TEST(UsefulWork, AGivenHashTimeIsKept) {
    LargeNModel model;
    const TuningTrial fastest = model.winner();
    model.options.pace = {Seconds{15}, Seconds{15}};
    model.options.tunes_for_useful_work = false;
    EXPECT_EQ(model.winner().config, fastest.config);
}

TEST(UsefulWork, AlsoNarrowsAComputedGapButLeavesSmallNAlone) {
    GpuOptions options = launch_options("v");
    options.pace.mean = Seconds{15};
    EXPECT_NEAR(Planner(model_card(), options, kYacoinPow).untuned().lookup_gap, 9, 1);
    EXPECT_EQ(Planner(model_card(), options, jane(14)).options().pace.mean, Seconds::zero());
}

TEST(UsefulWork, TheIntervalToTuneForFollowsOnlyLargeChanges) {
    Seconds tuned_for{};
    std::vector<double> changes;
    for (const double seen : {0, 60, 75, 44, 31, 29, 31, 22, 17, 0, 41, 20, 14, 300}) {
        const Seconds next = pace_to_tune_for({tuned_for}, {Seconds{seen}}).mean;
        if (next != std::exchange(tuned_for, next)) changes.push_back(next.count());
    }
    EXPECT_EQ(changes, (std::vector<double>{60, 30, 15, 240}));
}

TEST(HostMemoryTuning, FindsTheFractionAndTheSizeAtWhichTheBusIsJustFull) {
    LargeNModel model;
    model.options.max_bytes = 7 * kGiB;
    const TuningTrial without = model.winner();
    model.options.host_bytes = 16 * kGiB;
    const TuningTrial with = model.winner();
    EXPECT_GT(with.hashes_per_second, 1.55 * without.hashes_per_second);
    EXPECT_LE(with.seconds_per_launch, 40);

    const Footprint each(kYacoinPow, with.config);
    EXPECT_LE(scrypt_hashes(with.config) * each.card_bytes, 7 * kGiB);
    EXPECT_LE(scrypt_hashes(with.config) * each.host_bytes, with.config.host.bytes);

    model.options.host_bytes = 64 * kGiB;
    EXPECT_LE(model.winner().config.host.bytes, 27 * kGiB) << "more than that only slows the bus";
}

TEST(HostMemoryTuning, IsNeverSlowerThanWithoutOnAnyBus) {
    for (const std::uint64_t card_bytes : {3 * kGiB, 11 * kGiB, 78 * kGiB}) {
        LargeNModel model;
        model.options.max_bytes = card_bytes;
        const TuningTrial without = model.winner();
        model.options.host_bytes = 16 * kGiB;
        for (const double rows_per_second : {3e8, 3e7, 3e6, 3e5}) {
            model.bus_rows_per_second = rows_per_second;
            EXPECT_GE(model.winner().hashes_per_second, without.hashes_per_second) << rows_per_second;
        }
        EXPECT_EQ(model.winner().config, without.config) << "the narrowest bus pins nothing";
    }
}

TEST(HostMemoryTuning, TheWinnersOptionsGiveItAgain) {
    LargeNModel model;
    model.options.max_bytes = 7 * kGiB;
    model.options.host_bytes = 16 * kGiB;
    const LaunchConfig tuned = model.winner().config;

    GpuOptions given = launch_options(tuned.text());
    given.lookup_gap = tuned.lookup_gap;
    given.max_bytes = 7 * kGiB;
    EXPECT_ANY_THROW(std::ignore = Planner(model_card(), given, kYacoinPow).untuned());
    given.host_bytes = tuned.host.bytes;
    const LaunchConfig again = Planner(model_card(), given, kYacoinPow).untuned();
    EXPECT_EQ(again.options(), tuned.options());
    EXPECT_NEAR(again.host.parts, tuned.host.parts, 8);
}

TEST(HostMemoryTuning, IsSuggestedOnlyWhereItWouldProbablyPay) {
    const auto is_suggested = [](const CardLimits& card, const Pow& pow) {
        const Planner planner(card, launch_options("v"), pow);
        return planner.large_n().wants_host_memory(planner.untuned());
    };
    EXPECT_TRUE(is_suggested(model_card(11 * kGiB, {8, 6}, 28), kYacoinPow));
    EXPECT_FALSE(is_suggested(model_card(11 * kGiB, {8, 6}, 28), jane(14)));
    EXPECT_FALSE(is_suggested(model_card(11 * kGiB, {7, 5}, 28), kYacoinPow));
    EXPECT_FALSE(is_suggested(model_card(), kYacoinPow));
}

}  // namespace
}  // namespace ccminer::test
