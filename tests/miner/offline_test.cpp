// Benchmarks and scans.
#include "miner/benchmark/benchmark.h"
#include "miner/search/scan.h"
#include "miner/search/scan_dispatcher.h"
#include "pow/reference.h"
#include "tests/miner/fakes.h"

namespace ccminer::test {
namespace {

class TwoCards : public testing::Test {
protected:
    [[nodiscard]] std::vector<Device> devices() const {
        return {fake_device(0, first), fake_device(1, second)};
    }

    LogLines lines;
    std::shared_ptr<FakeCard> first = std::make_shared<FakeCard>();
    std::shared_ptr<FakeCard> second = std::make_shared<FakeCard>();
    std::stop_source stop;
};

class Benchmarking : public TwoCards {
protected:
    [[nodiscard]] BenchmarkResult run(std::optional<Seconds> limit) const {
        return Benchmark(devices(), {brisk_rig(), "blakecoin", kQuickPow, Header(), limit})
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

class Scanning : public TwoCards {
protected:
    Scanning() {
        request.pow = kQuickPow;
        request.target = Target::from_expected_hashes(20);
        request.nonces = {UINT32_MAX - 9998, 9999};
        second->nonces_per_task = 77;
    }

    void run() {
        scan_nonces(
            devices(), request, [&](std::uint32_t nonce) { found.push_back(nonce); }, stop.get_token());
    }

    [[nodiscard]] std::vector<std::uint32_t> expected() const {
        return reference_scan(request.pow, request.header, request.target, request.nonces);
    }

    ScanRequest request;
    std::vector<std::uint32_t> found;
};

TEST_F(Scanning, GivesTheReferencesHitsInOrderUpToTheLastNonce) {
    first->on_task = [](auto&...) { std::this_thread::sleep_for(Seconds{0.02}); };
    for (const Target& target : {request.target, Target::easiest(), Target{}}) {
        request.target = target;
        found.clear();
        run();
        EXPECT_EQ(found, expected());
    }
    EXPECT_TRUE(lines.has("Scanned "));
}

TEST_F(Scanning, FirstIsTheLowestEvenIfItsTaskEndsLast) {
    request.first_only = true;
    first->on_task = second->on_task = [lowest = request.nonces.first](auto&, const Task& task, auto&) {
        if (task.nonces.first == lowest) std::this_thread::sleep_for(Seconds{0.1});
    };
    run();
    EXPECT_EQ(found, std::vector{expected().at(0)});
}

TEST_F(Scanning, AWrongHitIsAnError) {
    first->on_task = second->on_task = lie;
    const Error error = error_of([&] { run(); });
    EXPECT_EQ(error.code(), ExitCode::device_fault);
    EXPECT_TRUE(mentions(error, "does not validate on CPU")) << error.what();
    EXPECT_TRUE(found.empty());
}

TEST_F(Scanning, AStopInterruptsIt) {
    request.nonces = {0, kNonceCount};
    first->on_task = [source = stop](auto&...) mutable { source.request_stop(); };
    EXPECT_THROW(run(), Interrupted);
}

TEST_F(Scanning, DevicesWaitWhileTooManyHitsDo) {
    request.target = Target::easiest();
    request.nonces = {0, kNonceCount};
    ScanDispatcher range(request);
    std::size_t waiting = 0;
    while (const std::optional<AssignedTask> task = range.assign(0, kQuickPow, 1U << 31)) {
        waiting += task->task.nonces.count;
        ASSERT_LE(waiting, 1U << 21);
        range.complete(*task, std::vector<std::uint32_t>(task->task.nonces.count));
    }
    const std::uint64_t count = range.worker_events().count();
    EXPECT_FALSE(range.take_finished().empty());
    EXPECT_GT(range.worker_events().count(), count);
    EXPECT_EQ(range.assign(0, kQuickPow, 1).value().task.nonces.first, waiting);
}

}  // namespace
}  // namespace ccminer::test
