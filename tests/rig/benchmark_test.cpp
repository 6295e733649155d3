#include "rig/benchmark/benchmark.h"
#include "tests/support/two_cards.h"

namespace ccminer::test {
namespace {

class Benchmarking : public TwoCards {
protected:
    [[nodiscard]] BenchmarkResult run(std::optional<Seconds> limit) const {
        return Benchmark(devices(), {brisk_rig(), "blakecoin", kQuickPow, mining_workload(Header()), limit})
            .run(stop.get_token());
    }
};

TEST_F(Benchmarking, CountsFinishedTasksFromWhenAllAreReady) {
    second->on_prepare = [this](auto&...) {
        std::this_thread::sleep_for(Seconds{0.3});
        EXPECT_EQ(first->tasks, 0);
    };
    const Instant before = steady_now();
    const BenchmarkResult result = run(Seconds{0.3});
    EXPECT_LE(result.seconds, (steady_now() - before).count() - 0.3);
    EXPECT_EQ(result.hashes, 256U * (first->tasks + second->tasks));
    EXPECT_DOUBLE_EQ(result.hashes_per_second, static_cast<double>(result.hashes) / result.seconds);
    EXPECT_GE(result.hits_verified, 2U);
    EXPECT_EQ(result.hardware_errors, 0U);
    EXPECT_FALSE(result.stopped);
    EXPECT_EQ(result.devices.at(1).setup.launch_config, "fake blakecoin");
    EXPECT_EQ(result.devices.at(1).watts, 200);
    EXPECT_TRUE(lines.has("Total: ") && lines.has("Benchmark: "));
}

TEST_F(Benchmarking, TellsTheMonitorsWhatItIsAndWhatItMeasured) {
    Benchmark benchmark(devices(),
                        {brisk_rig(), "blakecoin", kQuickPow, mining_workload(Header()), Seconds{0.05}});
    EXPECT_EQ(benchmark.stats().activity, Activity::benchmark);
    const BenchmarkResult result = benchmark.run({});
    EXPECT_EQ(benchmark.stats().devices.at(1).rate, result.devices.at(1).hashes_per_second);
}

TEST_F(Benchmarking, ATaskLongerThanTheRunIsCountedWithItsTime) {
    first->nonces_per_task = second->nonces_per_task = 1;
    first->on_task = second->on_task = [](auto&...) { std::this_thread::sleep_for(Seconds{0.3}); };
    const BenchmarkResult result = run(Seconds{0.01});
    EXPECT_EQ(result.hashes, 2U);
    EXPECT_GE(result.seconds, 0.3);
    EXPECT_EQ(result.hits_verified, 2U);
}

TEST_F(Benchmarking, WithoutALimitItRunsUntilStopped) {
    first->on_task = [this](auto&...) {
        if (first->tasks == 20) stop.request_stop();
    };
    const BenchmarkResult result = run(std::nullopt);
    EXPECT_TRUE(result.stopped);
    EXPECT_GE(result.devices.at(0).hashes, 19U * 256);
}

TEST_F(Benchmarking, AFailedDeviceIsAnErrorAndNeverARate) {
    const decltype(FakeCard::on_task) faults[] = {
        [](auto&...) { throw DeviceError("launch failed"); },
        [](auto&, auto&, std::vector<std::uint32_t>& hits) { hits.clear(); },
        lie,
    };
    for (const auto& fault : faults) {
        second = std::make_shared<FakeCard>();
        second->on_task = fault;
        const Error error = error_of([&] { (void)run(Seconds{0.05}); });
        EXPECT_EQ(error.code(), ExitCode::device_fault);
        EXPECT_TRUE(mentions(error, "GPU #1: ")) << error.what();
    }
    EXPECT_FALSE(lines.has("Benchmark: "));
}

}  // namespace
}  // namespace ccminer::test
