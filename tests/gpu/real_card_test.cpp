// These tests need a GPU, and are skipped without one.
#include <gtest/gtest.h>

#include <numeric>

#include "gpu/gpu.h"
#include "pow/backend_check.h"
#include "pow/reference.h"
#include "tests/gpu/model_card.h"
#include "tests/support/vectors.h"

namespace ccminer::test {
namespace {

class RealCard : public testing::Test {
protected:
    void SetUp() override {
        const GpuInventory inventory = find_gpus();
        if (inventory.gpus.empty()) GTEST_SKIP() << inventory.why_none;
        gpu = inventory.gpus.front();
    }

    [[nodiscard]] std::unique_ptr<Backend> prepared(const Pow& pow, std::string_view launch = "auto") const {
        GpuOptions options = launch_options(launch);
        options.autotune = false;
        auto backend = make_gpu_backend(gpu, options);
        backend->prepare(pow, {});
        return backend;
    }

    GpuInfo gpu;
};

TEST_F(RealCard, PassesTheSelfTest) {
    unsigned cases = 0;
    self_test_gpu(gpu, {}, {},
                  [&](const SelfTestResult& result) {
                      EXPECT_EQ(result.failure, "") << result.algorithm << " " << result.options;
                      ++cases;
                  },
                  {});
    EXPECT_GT(cases, 0U);
}

TEST_F(RealCard, FindsTheNonceOfEveryRecordedHeader) {
    const std::vector<HeaderVector> vectors = header_vectors(32768);
    if (vectors.empty()) GTEST_SKIP() << kNoVectors;
    for (const HeaderVector& vector : vectors) {
        const auto backend = prepared(vector.pow);
        EXPECT_EQ(backend->hash({&vector.header, 1}, {}).at(0), vector.digest) << vector.label;
        if (!vector.real) continue;
        // The range ends at the nonce and fills a launch, so the last scratchpad, far past 4 GiB, is the one
        // used.
        const std::uint64_t count =
            std::min<std::uint64_t>(vector.header.nonce() + 1ULL, vector.pow.is_scrypt() ? 67584 : 1 << 28);
        const NonceRange nonces{static_cast<std::uint32_t>(vector.header.nonce() + 1ULL - count), count};
        const Target target = Target::from_bits(vector.header.bits()).value();
        const std::vector<std::uint32_t> hits = scan_range(*backend, vector.header, target, nonces);
        ASSERT_FALSE(hits.empty()) << vector.label;
        EXPECT_EQ(hits.back(), vector.header.nonce()) << vector.label;
        for (const std::uint32_t hit : hits) {
            EXPECT_TRUE(meets(reference_hash(vector.pow, vector.header.with_nonce(hit)), target))
                << vector.label;
        }
    }
}

TEST_F(RealCard, ReturnsEveryNonceAtTheEasiestTarget) {
    std::vector<std::uint32_t> every(1000003);
    std::iota(every.begin(), every.end(), static_cast<std::uint32_t>(kNonceCount - every.size()));
    for (const Pow& pow : {jane(4), Pow{HashFunction::keccak256, 0}, Pow{HashFunction::blake256_14, 0}}) {
        EXPECT_TRUE(scan_range(*prepared(pow), {}, Target::easiest(), {every.front(), every.size()}) == every)
            << pow.name();
    }
}

TEST_F(RealCard, EveryLetterFindsTheSameKeccakHitsInALongRange) {
    constexpr Pow kKeccak{HashFunction::keccak256, 0};
    const auto hits_of = [&](const KernelTraits& kernel) {
        return scan_range(*prepared(kKeccak, {&kernel.letter, 1}), known_answer(kKeccak.function).header,
                          Target::from_expected_hashes(1e4), {123456789, 1 << 28});
    };
    const std::vector<std::uint32_t> conventional = hits_of(kernel_table().front());
    EXPECT_NEAR(conventional.size(), (1 << 28) / 1e4, 1000);
    for (const KernelTraits& kernel : kernel_table()) {
        EXPECT_TRUE(!kernel.runs_on(gpu.capability) || hits_of(kernel) == conventional) << kernel.letter;
    }
}

TEST_F(RealCard, EveryBlockSizeUpToALettersLimitGivesTheKnownAnswer) {
    for (const KernelTraits& kernel : kernel_table()) {
        if (!kernel.runs_on(gpu.capability)) continue;
        for (std::uint32_t warps = 1; warps <= kernel.max_warps; ++warps) {
            const std::string launch = LaunchConfig{kernel.letter, {2, warps}}.text();
            for (const Pow& pow :
                 {jane(4), Pow{HashFunction::keccak256, 0}, Pow{HashFunction::blake256_8, 0}}) {
                EXPECT_NO_THROW(std::ignore = prepared(pow, launch)) << launch << " " << pow.name();
            }
        }
    }
}

}  // namespace
}  // namespace ccminer::test
