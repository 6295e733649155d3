// The kernels' and the GPU back end's own source on an emulated card, against the reference.
#include <cuda_runtime.h>
#include <gtest/gtest.h>

#include <numeric>
#include <set>

#include "gpu/gpu.h"
#include "gpu/scan/scanner.h"
#include "kernels/functions.h"
#include "pow/backend_check.h"
#include "pow/reference.h"
#include "tests/support/captured_log.h"
#include "tests/support/messages.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/tasks.h"
#include "tests/support/text_checks.h"
#include "util/error.h"

namespace ccminer::test {
namespace {

constexpr Pow kTinyJane{HashFunction::scrypt_jane, 8};
constexpr Pow kBlakecoin{HashFunction::blake256_8, 0};

class EmulatedCard : public testing::Test {
protected:
    EmulatedCard() {
        emulation::card() = {};
        setenv("XDG_CACHE_HOME", cache.path().c_str(), 1);
    }

    static GpuInfo gpu() { return find_gpus().gpus.at(0); }

    static GpuOptions given(std::string_view launch) {
        GpuOptions options;
        options.launch = parse_launch_list(launch).front();
        return options;
    }

    void expect_reference_hits(Backend& backend, const Pow& pow, NonceRange nonces) const {
        const Target target = Target::from_expected_hashes(3);
        EXPECT_EQ(scan_range(backend, header, target, nonces), reference_scan(pow, header, target, nonces));
    }

    ScratchFolder cache;
    CapturedLog log;
    Header header = known_answer(HashFunction::keccak256).header;
};

class EmulatedLetter : public EmulatedCard, public testing::WithParamInterface<KernelTraits> {};

TEST_P(EmulatedLetter, PassesTheSelfTest) {
    const KernelTraits& kernel = GetParam();
    std::set<std::string> algorithms;
    self_test_gpu(gpu(), given({&kernel.letter, 1}), {},
                  [&](const SelfTestResult& result) {
                      EXPECT_EQ(result.failure, "") << result.algorithm << " " << result.options;
                      algorithms.insert(result.algorithm);
                  },
                  {});
    EXPECT_EQ(algorithms.size(), pow_functions().size());
    for (const std::uint64_t texels : emulation::card().texels_read)
        EXPECT_EQ(texels != 0, kernel.reads_textures);
}

INSTANTIATE_TEST_SUITE_P(Every, EmulatedLetter,
                         testing::ValuesIn(kernel_table().begin(), kernel_table().end()),
                         [](const auto& instance) { return std::string(1, instance.param.letter); });

TEST_F(EmulatedCard, AKernelAnswersToCudaminersNames) {
    const auto kernel = make_kernel(*find_kernel('t'));
    EXPECT_EQ(std::tuple(kernel->get_identifier(), kernel->get_major_version(), kernel->get_minor_version()),
              std::tuple('t', 3, 5));
    EXPECT_EQ(std::tuple(kernel->max_warps_per_block(), kernel->threads_per_wu(), kernel->get_texel_width()),
              std::tuple(32U, 4U, 4U));
    EXPECT_TRUE(kernel->support_lookup_gap());
    EXPECT_FALSE(kernel->bindtexture_2D(nullptr, 4096));
}

TEST_F(EmulatedCard, TheSelfTestFailsOnACardThatComputesNothing) {
    emulation::card().launches_do_nothing = true;
    unsigned cases = 0;
    self_test_gpu(gpu(), given("T"), {},
                  [&](const SelfTestResult& result) {
                      EXPECT_NE(result.failure, "") << result.algorithm << " " << result.options;
                      ++cases;
                  },
                  {});
    EXPECT_GT(cases, 0U);
}

TEST_F(EmulatedCard, ABrokenCardIsAnErrorAtStart) {
    emulation::card().launches_do_nothing = true;
    EXPECT_THROW(make_gpu_backend(gpu(), given("A1x1"))->prepare(kBlakecoin, {}), DeviceError);
    EXPECT_TRUE(contains(
        thrown_text<DeviceError>([] { return make_gpu_backend(gpu(), {})->prepare(kBlakecoin, {}); }),
        "GPU #0: no launch config worked"));
}

TEST_F(EmulatedCard, AFailedLaunchIsAnErrorAndNoResult) {
    const auto backend = make_gpu_backend(gpu(), given("A1x1"));
    backend->prepare(kBlakecoin, {});
    emulation::card().launches_fail = true;
    EXPECT_TRUE(contains(thrown_text<DeviceError>([&] {
                             return scan_range(*backend, header, {}, {0, 100});
                         }),
                         "GPU #0: launching a kernel failed"));
}

TEST_F(EmulatedCard, AFullHitListLosesNothing) {
    std::vector<std::uint32_t> every(301);
    std::iota(every.begin(), every.end(), 0xffffffff - 300);
    for (const Pow& pow : small_pows()) {
        ScanSettings settings;
        settings.hit_capacity = 7;
        Scanner scanner({'A', {2, 2}, 1}, settings);
        scanner.prepare(pow, {});
        EXPECT_EQ(scan_range(scanner, header, Target::easiest(), {every.front(), every.size()}), every)
            << pow.name();
    }
}

TEST_F(EmulatedCard, TheTargetComparisonIsExactToTheLastBit) {
    for (const Pow& pow : small_pows()) {
        Scanner scanner({'A', {1, 1}, 1}, {});
        scanner.prepare(pow, {});
        Target target = Target::from_digest(reference_hash(pow, header));
        EXPECT_EQ(scan_range(scanner, header, target, {header.nonce(), 1}), std::vector{header.nonce()});
        --target.words[0];
        EXPECT_TRUE(scan_range(scanner, header, target, {header.nonce(), 1}).empty());
    }
}

TEST_F(EmulatedCard, ScansLongHeadersAndRaggedRanges) {
    std::mt19937 random(3);
    for (const Pow& pow : small_pows()) {
        Scanner scanner({'A', {2, 1}, 1}, {});
        scanner.prepare(pow, {});
        for (int i = 0; i < 8; ++i) {
            header = Header(random_bytes(random, i % 2 == 0 ? 80 : 84));
            expect_reference_hits(scanner, pow,
                                  {static_cast<std::uint32_t>(random() / 2), 1 + random() % 150});
        }
    }
}

TEST_F(EmulatedCard, SteppedKeccakGivesWayWhereSharedMemoryIsShort) {
    const auto fit_of = [](unsigned warps) {
        return inspect(*make_kernel(*find_kernel('H')), {HashFunction::keccak256, 0}, {1, warps}, 1);
    };
    EXPECT_GT(fit_of(12).shared_bytes, 12U * 32 * 400);
    emulation::card().shared_bytes = 99 << 10;
    EXPECT_LT(fit_of(4).shared_bytes, 16U << 10);
    EXPECT_LT(fit_of(12).shared_bytes, 16U << 10);
    EXPECT_NE(fit_of(12).resident_blocks, 0U);
}

TEST_F(EmulatedCard, FoldedRowsSurviveEveryCutIntoSlices) {
    for (const Pow& pow : {Pow{HashFunction::scrypt, 2}, kTinyJane}) {
        for (std::uint32_t steps = 1; steps <= pow.n; ++steps) {
            ScanSettings settings;
            settings.batch_size = steps;
            Scanner scanner({'H', {2, 1}, kFoldedGap}, settings);
            scanner.prepare(pow, {});
            expect_reference_hits(scanner, pow, {steps, 64});
        }
    }
}

TEST_F(EmulatedCard, DropsAnUnwantedTaskBetweenSlices) {
    struct FickleFeed : TaskFeed {
        std::optional<Task> next(std::uint64_t /*most*/) override {
            return ++asked <= 2 ? std::optional(Task{{}, Target::easiest(), {0, 1}, asked}) : std::nullopt;
        }
        bool is_wanted(const Task& task) override { return task.tag == 2; }
        void finish(const Task& task, std::span<const std::uint32_t> hits) override {
            finished.emplace_back(task.tag, hits.size());
        }
        std::uint64_t asked = 0;
        std::vector<std::pair<std::uint64_t, std::size_t>> finished;
    } feed;
    ScanSettings settings;
    settings.batch_size = 1;
    Scanner scanner({'A', {1, 1}, 1}, settings);
    scanner.prepare(kTinyJane, {});
    scanner.scan(feed);
    EXPECT_EQ(feed.finished, (decltype(feed.finished){{2, 1}}));
    // The first task launches one PBKDF2 step and two slices. The second launches both PBKDF2 steps, all 16
    // slices and the count of hits.
    EXPECT_EQ(emulation::card().launches, 3U + 19U);
}

TEST_F(EmulatedCard, WidensTheGapWhenNOutgrowsAGivenGeometry) {
    emulation::card().memory_bytes = 8 << 20;
    const Pow large{HashFunction::scrypt_jane, 2048};
    EXPECT_THROW(make_gpu_backend(gpu(), given("a1x1"))->prepare(large, {}), UsageError);

    const GpuOptions options = given("a1x1");
    EXPECT_EQ(make_gpu_backend(gpu(), options)->prepare(kTinyJane, {}).lookup_gap, 1U);
    // Another user of the library on the same card has not started, and is refused as before.
    EXPECT_THROW(make_gpu_backend(gpu(), given("a1x1"))->prepare(large, {}), UsageError);
    const auto backend = make_gpu_backend(gpu(), options);  // as after a restart
    const BackendSetup setup = backend->prepare(large, {});
    EXPECT_EQ(std::pair(setup.launch_config, setup.lookup_gap), std::pair(std::string("a1x1"), 2U));
    EXPECT_TRUE(contains(log.take(), "N has outgrown a1x1"));
    expect_reference_hits(*backend, large, {5, 9});
}

TEST_F(EmulatedCard, TwoWorkersDivideTheMemoryEvenly) {
    GpuOptions options;
    options.autotune = false;
    options.workers_on_card = 2;
    const auto first = make_gpu_backend(gpu(), options);
    const auto second = make_gpu_backend(gpu(), options);
    const Pow pow{HashFunction::scrypt_jane, 4096};
    const BackendSetup setup = first->prepare(pow, {});
    EXPECT_EQ(second->prepare(pow, {}).launch_config, setup.launch_config);
    EXPECT_LT(2 * setup.memory_bytes, emulation::card().memory_bytes);
}

TEST_F(EmulatedCard, SaysWhenAnOptionIsNotApplied) {
    const auto log_of = [&](std::string_view launch, TextureMode texture, const Pow& pow) {
        GpuOptions options = given(launch);
        options.texture = texture;
        options.hashes_per_launch = 256;
        const auto backend = make_gpu_backend(gpu(), options);
        backend->prepare(pow, {});
        expect_reference_hits(*backend, pow, {0, 20});
        return log.take();
    };
    emulation::card().linear_texels = 1 << 13;
    const std::string small_grid = log_of("T1x1", TextureMode::linear, kTinyJane);
    EXPECT_TRUE(contains(small_grid, "kernel T reads no textures"));
    EXPECT_TRUE(contains(small_grid, "leaves most of the card idle"));
    EXPECT_TRUE(contains(small_grid, "-i is not applied"));
    EXPECT_TRUE(contains(log_of("K2x8", TextureMode::linear, kTinyJane), "past the texture limit of 128"));
    EXPECT_EQ(emulation::card().texels_read[cudaResourceTypeLinear], 0U);
    EXPECT_TRUE(contains(log_of("2x8", TextureMode::pitched, kTinyJane), "K2x8 (KeplerKernel"));
    EXPECT_NE(emulation::card().texels_read[cudaResourceTypePitch2D], 0U);
    EXPECT_TRUE(contains(log_of("A4x8", TextureMode::linear, kBlakecoin), "has no scratchpad"));
}

TEST_F(EmulatedCard, TunesOnceAndThenUsesTheCache) {
    const BackendSetup tuned = make_gpu_backend(gpu(), given("a"))->prepare(kBlakecoin, {});
    EXPECT_TRUE(contains(log.take(), "Performing auto-tuning"));
    EXPECT_EQ(make_gpu_backend(gpu(), given("a"))->prepare(kBlakecoin, {}).launch_config,
              tuned.launch_config);
    EXPECT_FALSE(contains(log.take(), "Performing auto-tuning"));

    std::string text = file_contents(cache.path("ccminer/tuning.json"));
    text.replace(text.rfind(tuned.launch_config), tuned.launch_config.size(), "H1x1");
    std::ignore = cache.write("ccminer/tuning.json", text);
    emulation::card().major = 8;
    std::stop_source stop;
    stop.request_stop();
    EXPECT_THROW(make_gpu_backend(gpu(), given("a"))->prepare(kBlakecoin, stop.get_token()), Interrupted);
    EXPECT_TRUE(contains(log.take(), "the stored -l H1x1 no longer fits"));
}

TEST_F(EmulatedCard, HashesMessagesOfEveryLengthWhereverTheyLie) {
    std::mt19937 random(4);
    constexpr std::size_t kCount = 3;
    const auto hasher = make_gpu_hasher(gpu());
    const auto on_card = make_device_array<std::uint8_t>(2048);
    for (const MessageHash hash : {MessageHash::keccak256, MessageHash::keccak512, MessageHash::sha3_256,
                                   MessageHash::sha3_512, MessageHash::blake256, MessageHash::blake256_8}) {
        for (std::size_t length = 0; length <= 280; ++length) {
            const Bytes messages = random_bytes(random, kCount * length);
            Bytes expected;
            for (std::size_t i = 0; i < kCount; ++i) {
                const Bytes digest = reference_digest(hash, ByteView(messages).subspan(i * length, length));
                expected.insert(expected.end(), digest.begin(), digest.end());
            }
            Bytes on_host(expected.size());
            std::copy(messages.begin(), messages.end(), &on_card[length % 3]);
            std::uint8_t* const digests = random() % 2 == 0 ? on_host.data() : &on_card[1024];
            hasher->hash(
                {hash, random() % 2 == 0 ? messages.data() : &on_card[length % 3], length, kCount, digests},
                nullptr, true, {});
            ASSERT_EQ(Bytes(digests, digests + expected.size()), expected) << length;
        }
    }
}

}  // namespace
}  // namespace ccminer::test
