// The kernels and options for large N, on an emulated card.
#include <cuda_runtime.h>
#include <gtest/gtest.h>

#include "gpu/gpu.h"
#include "gpu/scan/scanner.h"
#include "pow/backend_check.h"
#include "pow/reference.h"
#include "tests/support/captured_log.h"
#include "tests/support/text_checks.h"
#include "util/error.h"

namespace ccminer::test {
namespace {

class LargeN : public testing::Test {
protected:
    LargeN() { emulation::card() = {}; }

    static GpuOptions given(std::string_view launch) {
        GpuOptions options;
        options.launch = parse_launch_list(launch).front();
        options.autotune = false;
        return options;
    }

    static std::unique_ptr<Backend> backend_with(const GpuOptions& options) {
        return make_gpu_backend(find_gpus().gpus.at(0), options);
    }

    static void expect_reference_hits(Backend& backend, const Pow& pow, std::uint32_t nonces) {
        const Header header = known_answer(pow.function).header;
        const Target target = Target::from_expected_hashes(2);
        EXPECT_EQ(scan_range(backend, header, target, {7, nonces}),
                  reference_scan(pow, header, target, {7, nonces}));
    }

    static constexpr Pow kSmall{HashFunction::scrypt_jane, 64};
    static constexpr Pow kSlow{HashFunction::scrypt_jane, 1 << 18};
    CapturedLog log;
};

TEST_F(LargeN, HashesThatLeadOrLagTheirSlicesEndTogether) {
    for (const std::uint32_t steps : {1, 24}) {
        for (const LaunchConfig& config :
             {LaunchConfig{'v', {1, 2}, 7}, LaunchConfig{'p', {1, 2}, 7, {400, 16 << 10}}}) {
            ScanSettings settings;
            settings.batch_size = steps;
            Scanner scanner(config, settings);
            scanner.prepare(kSmall, {});
            expect_reference_hits(scanner, kSmall, 27);  // a second task starts counting afresh
        }
    }
}

TEST_F(LargeN, EveryHostRowFractionGivesTheSameHashes) {
    for (const std::uint32_t parts : {0, 16, 512, 1023}) {
        for (const std::uint64_t rows_each : {1, 17, 64}) {
            Scanner scanner({'p', {1, 1}, 2, {parts, 8 * rows_each * kScryptRowBytes}}, {});
            scanner.prepare(kSmall, {});
            EXPECT_EQ(emulation::card().pinned.empty(), parts == 0);
            expect_reference_hits(scanner, kSmall, 8);
        }
    }
    EXPECT_TRUE(emulation::card().pinned.empty());
}

TEST_F(LargeN, WhatMaxMemoryLeavesOverGoesToTheHost) {
    GpuOptions options = given("p2x1");
    options.max_bytes = 100 << 10;
    EXPECT_THROW(backend_with(options)->prepare(kSmall, {}), UsageError);

    options.host_bytes = 1 << 20;
    const auto backend = backend_with(options);
    EXPECT_LE(backend->prepare(kSmall, {}).memory_bytes, *options.max_bytes);
    EXPECT_TRUE(contains(log.take(), "of the host's"));
    expect_reference_hits(*backend, kSmall, 16);
}

TEST_F(LargeN, PinningCanBeStoppedAndNamesItsOptionWhenItFails) {
    HostMemory memory(std::uint64_t{1} << 30);
    std::ignore = memory.pin(1, {});
    std::stop_source stop;
    stop.request_stop();
    EXPECT_THROW(std::ignore = memory.pin(1 << 30, stop.get_token()), Interrupted);
    EXPECT_EQ(emulation::card().pinned.size(), 1U);

    emulation::card().pinnable_bytes = 0;
    EXPECT_TRUE(contains(thrown_text<DeviceError>([&] { return memory.pin(1 << 30, {}); }), "--host-memory"));
}

TEST_F(LargeN, SuggestsHostMemoryOrSaysWhyItIsNotUsed) {
    const auto log_of = [&](const GpuOptions& options, const Pow& pow) {
        backend_with(options)->prepare(pow, {});
        return log.take();
    };
    GpuOptions options = given("v");
    options.max_bytes = 2 << 20;
    EXPECT_FALSE(contains(log_of(options, kSlow), "--host-memory"));
    options.spare_host_bytes = std::uint64_t{9} << 30;
    EXPECT_TRUE(contains(log_of(options, kSlow), "--host-memory 9G would probably raise the rate"));
    EXPECT_FALSE(contains(log_of(options, kSmall), "--host-memory"));
    options.host_bytes = 1 << 30;
    EXPECT_TRUE(contains(log_of(options, kSlow), "--host-memory is not used"));
}

TEST_F(LargeN, AsksToBePreparedAgainOnlyWhenCleanJobsMatterAndHaveChangedPace) {
    GpuOptions options = given("v");
    options.max_bytes = 8 << 20;
    const auto backend = backend_with(options);
    backend->expect_clean_jobs({Seconds{60}});
    const std::uint32_t gap = backend->prepare(kSlow, {}).lookup_gap;
    EXPECT_FALSE(backend->expect_clean_jobs({Seconds{40}}));
    EXPECT_TRUE(backend->expect_clean_jobs({Seconds{40}, Seconds{1}}));
    EXPECT_LT(backend->prepare(kSlow, {}).lookup_gap, gap);
    EXPECT_TRUE(backend->expect_clean_jobs({Seconds{2}, Seconds{60}}));
    EXPECT_LT(backend->prepare(kSlow, {}).lookup_gap, gap);
    EXPECT_FALSE(backend->expect_clean_jobs({Seconds{2}}));

    backend->prepare(kSmall, {});
    EXPECT_FALSE(backend->expect_clean_jobs({Seconds{600}}));
}

TEST_F(LargeN, ACardThatTheToolkitDroppedIsToldAboutCuda12) {
    emulation::card().has_code = false;
    const auto failure_on = [](int major, int minor) {
        emulation::card().major = major;
        emulation::card().minor = minor;
        return thrown_text<DeviceError>([] { return backend_with({})->prepare(kSmall, {}); });
    };
    EXPECT_TRUE(contains(failure_on(6, 1), "a build with CUDA 12"));
    EXPECT_FALSE(contains(failure_on(7, 0), "CUDA_ARCHS"));
    EXPECT_TRUE(contains(failure_on(11, 0), "110 in CUDA_ARCHS"));
}

}  // namespace
}  // namespace ccminer::test
