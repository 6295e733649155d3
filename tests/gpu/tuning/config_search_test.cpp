#include "gpu/tuning/config_search.h"

#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "gpu/tuning/footprint.h"
#include "tests/gpu/model_card.h"
#include "util/error.h"

namespace ccminer::test {
namespace {

/// Its clock advances only during a measurement, and its rates come from a formula.
struct FakeStopwatch final : Stopwatch {
    double now() override { return clock; }

    std::optional<TuningTrial> measure(const LaunchConfig& config, double seconds) override {
        clock += 2 * seconds + set_up_seconds;
        measured.push_back(config);
        return model(config, seconds);
    }

    std::vector<TuningTrial> search(const Pow& pow, bool exhaustive = false,
                                    const std::stop_token& stop = {}) {
        return search_configs(Planner(model_card(), {}, pow), *this, {"", exhaustive}, stop);
    }

    /// This rate is highest with 20 warps on each multiprocessor, and with the letter H.
    static std::optional<TuningTrial> peaked(const LaunchConfig& config, double /*seconds*/) {
        const double warps = static_cast<double>(config.geometry.total_warps()) / 132;
        const double letter = config.letter == 'H' ? 1.03 : config.letter == 'A' ? 1 : 0.6;
        return TuningTrial{config, letter * (100 - std::abs(warps - 20)), 0.01};
    }

    std::function<std::optional<TuningTrial>(const LaunchConfig&, double)> model = peaked;
    double set_up_seconds = 0.02;
    double clock = 0;
    std::vector<LaunchConfig> measured;
};

TEST(Search, FindsWhatAnExhaustiveSweepFindsInAFractionOfTheTrials) {
    FakeStopwatch quick;
    FakeStopwatch slow;
    const std::vector<TuningTrial> trials = quick.search(jane(9));
    EXPECT_EQ(trials.at(0).config.text(), "H660x4");
    EXPECT_EQ(trials.at(0).hashes_per_second, slow.search(jane(9), true).at(0).hashes_per_second);
    EXPECT_LT(10 * quick.measured.size(), slow.measured.size());

    std::set<char> letters;
    for (const TuningTrial& trial : trials) letters.insert(trial.config.letter);
    EXPECT_EQ(letters.size(), kernel_table().size() - 1) << "all but the one for host memory";
    EXPECT_TRUE(std::is_sorted(trials.begin(), trials.end(), [](const auto& a, const auto& b) {
        return a.hashes_per_second > b.hashes_per_second;
    }));
}

TEST(Search, KeepsItsDeadlinesWhenNothingCanBePruned) {
    for (const auto& [factor, limit] : {std::pair{9, 10}, {14, 30}, {21, 60}}) {
        FakeStopwatch stopwatch;
        stopwatch.set_up_seconds = 0.4;
        stopwatch.model = [](const LaunchConfig& config, double) { return TuningTrial{config, 1, 1}; };
        EXPECT_FALSE(stopwatch.search(jane(factor)).empty());
        EXPECT_LE(stopwatch.clock, limit);
    }
}

TEST(Search, TheDriversCompilingTakesNothingFromTheDeadline) {
    FakeStopwatch compiled;
    FakeStopwatch from_ptx;
    std::set<char> loaded;
    CardLimits card = model_card();
    card.resident_blocks = [&](const LaunchConfig& config) {
        if (loaded.insert(config.letter).second) from_ptx.clock += 30;
        return model_card().resident_blocks(config);
    };
    from_ptx.model = [&](const LaunchConfig& config, double seconds) {
        if (from_ptx.measured.size() == 1) from_ptx.clock += 30;  // the kernels that all letters use
        return FakeStopwatch::peaked(config, seconds);
    };
    std::ignore = search_configs(Planner(card, {}, jane(9)), from_ptx, {}, {});
    std::ignore = compiled.search(jane(9));
    EXPECT_EQ(from_ptx.measured, compiled.measured);
}

TEST(Search, NeverPicksAConfigThatFailsOrOnlyLooksFast) {
    FakeStopwatch stopwatch;
    stopwatch.model = [](const LaunchConfig& config, double seconds) {
        if (config.letter == 'H') return std::optional<TuningTrial>();
        if (config.letter == 'V' && seconds < 0.1 && config.geometry.warps == 16)
            return std::optional(TuningTrial{config, 110, 1});
        return FakeStopwatch::peaked(config, seconds);
    };
    const std::vector<TuningTrial> trials = stopwatch.search(jane(9));
    EXPECT_EQ(trials.at(0).config.text(), "A660x4");
    for (const TuningTrial& trial : trials) EXPECT_NE(trial.config.letter, 'H');

    stopwatch.model = [](const LaunchConfig&, double) { return std::nullopt; };
    EXPECT_TRUE(stopwatch.search(jane(9)).empty());
}

TEST(Search, ClimbsToTheWidestGapUnderTheLatencyCap) {
    for (const auto& [seconds_a_gap, best_gap] : {std::pair{1.5, 24U}, {2.5, 14U}, {50.0, 1U}}) {
        FakeStopwatch stopwatch;
        stopwatch.model = [each = seconds_a_gap](const LaunchConfig& config, double) {
            const double seconds = 3 + each * config.lookup_gap * (config.letter == 'a' ? 1 : 3);
            return TuningTrial{config, static_cast<double>(scrypt_hashes(config)) / seconds, seconds};
        };
        const TuningTrial winner = stopwatch.search(jane(21)).at(0);
        EXPECT_EQ(winner.config.letter, 'a');
        EXPECT_NEAR(winner.config.lookup_gap, best_gap, 1);
        EXPECT_TRUE(winner.seconds_per_launch <= 40 || best_gap == 1);
    }
}

TEST(Search, AnUnluckyMeasurementDoesNotEndTheClimb) {
    FakeStopwatch stopwatch;
    stopwatch.model = [](const LaunchConfig& config, double) {
        const double seconds = 3 + 1.8 * config.lookup_gap * (config.letter == 'a' ? 1 : 3);
        const double luck = config.lookup_gap == 19 ? 0.95 : 1;
        return TuningTrial{config, luck * config.lookup_gap / seconds, seconds};
    };
    EXPECT_EQ(stopwatch.search(jane(21)).at(0).config.lookup_gap, 20U);
}

TEST(Search, StopsAfterTheTrialInHand) {
    std::stop_source stop;
    FakeStopwatch stopwatch;
    stopwatch.model = [&](const LaunchConfig& config, double seconds) {
        if (stopwatch.measured.size() == 3) stop.request_stop();
        return FakeStopwatch::peaked(config, seconds);
    };
    EXPECT_THROW(stopwatch.search(jane(9), false, stop.get_token()), Interrupted);
    EXPECT_EQ(stopwatch.measured.size(), 3U);
}

}  // namespace
}  // namespace ccminer::test
