// The back end's side of its contract with a feed.
#include <gtest/gtest.h>

#include <atomic>

#include "cpu/cpu.h"
#include "cpu/levels.h"
#include "cpu/resources.h"
#include "pow/backend_check.h"
#include "pow/reference.h"
#include "tests/support/vectors.h"
#include "util/error.h"

namespace ccminer::test {
namespace {

/// Hands out `tasks` tasks, as large as they may be, and wants none of them.
struct FickleFeed : TaskFeed {
    std::atomic<std::int64_t> tasks = 0;
    std::atomic<int> questions = 0;
    std::atomic<int> finished = 0;

    std::optional<Task> next(std::uint64_t max_nonces) override {
        if (--tasks < 0) return std::nullopt;
        return Task{{}, {}, {0, max_nonces}};
    }
    bool is_wanted(const Task& /*task*/) override {
        ++questions;
        return false;
    }
    void finish(const Task& /*task*/, std::span<const std::uint32_t> /*hits*/) override { ++finished; }
};

TEST(CpuBackend, DropsAnUnwantedTaskAndAsksForTheNext) {
    const auto backend = make_cpu_backend({1, ""});
    backend->prepare({HashFunction::scrypt_jane, 1 << 20}, {});
    FickleFeed feed;
    feed.tasks = 3;
    backend->scan(feed);
    EXPECT_EQ(feed.questions, 3);
    EXPECT_EQ(feed.finished, 0);
}

TEST(CpuBackend, OneThreadsFailureEndsTheScan) {
    struct FailingFeed : FickleFeed {
        void finish(const Task& /*task*/, std::span<const std::uint32_t> /*hits*/) override {
            if (++finished == 5) throw DeviceError("fifth");
        }
        bool is_wanted(const Task& /*task*/) override { return true; }
    } feed;
    feed.tasks = INT64_MAX;
    const auto backend = make_cpu_backend({3, ""});
    backend->prepare({HashFunction::scrypt, 2}, {});
    EXPECT_THROW(backend->scan(feed), DeviceError);
}

TEST(CpuBackend, ThreadsShareARangeWithoutGapsOrRepeats) {
    const auto backend = make_cpu_backend({4, ""});
    const BackendSetup setup = backend->prepare({HashFunction::blake256_8}, {});
    const NonceRange nonces{12345, setup.hashes_per_launch / 2 + 77};
    const auto hits = scan_range(*backend, {}, Target::easiest(), nonces);
    ASSERT_EQ(hits.size(), nonces.count);
    std::size_t misplaced = 0;
    for (std::size_t i = 0; i < hits.size(); ++i) misplaced += hits[i] == nonces.first + i ? 0 : 1;
    EXPECT_EQ(misplaced, 0U);
}

TEST(CpuBackend, ChangesItsFunction) {
    const auto backend = make_cpu_backend({2, ""});
    const Header header;
    for (const Pow pow :
         {Pow{HashFunction::scrypt, 2048}, Pow{HashFunction::keccak256}, Pow{HashFunction::scrypt_jane, 2}}) {
        const BackendSetup setup = backend->prepare(pow, {});
        EXPECT_EQ(setup.launch_config, std::string(usable_simd_levels().back()) + " x 2");
        EXPECT_GE(setup.memory_bytes, 2 * kScryptRowBytes * pow.n);
        EXPECT_EQ(backend->hash({&header, 1}, {}), std::vector{reference_hash(pow, header)});
    }
}

TEST(CpuBackend, StopsWhenAsked) {
    std::stop_source source;
    source.request_stop();
    const auto backend = make_cpu_backend({});
    EXPECT_THROW(backend->prepare({HashFunction::scrypt, 1024}, source.get_token()), Interrupted);
    backend->prepare({HashFunction::scrypt, 1024}, {});
    EXPECT_THROW(backend->hash(std::vector<Header>(100), source.get_token()), Interrupted);
}

TEST(CpuBackend, RefusesWhatItCannotDo) {
    EXPECT_THROW((void)make_cpu_backend({1, "mmx"}), UsageError);
    for (const SimdLevel& level : simd_levels()) {
        if (level.usable) continue;
        EXPECT_THROW((void)make_cpu_backend({1, std::string(level.name)}), UsageError);
    }
    const auto backend = make_cpu_backend({1, ""});
    EXPECT_THROW(backend->prepare({HashFunction::scrypt, 1000}, {}), UsageError);
    EXPECT_THROW(backend->hash({}, {}), std::logic_error);
    backend->prepare({HashFunction::keccak256}, {});
    EXPECT_THROW(backend->hash(std::vector{Header(), Header(Bytes(84))}, {}), UsageError);
    EXPECT_THROW(make_cpu_backend({1000, ""})->prepare({HashFunction::scrypt, 1U << 31}, {}), Error);
}

TEST(CpuBackend, HashesAYacoinBlockOfToday) {
    const auto vectors = header_vectors();
    if (vectors.empty()) GTEST_SKIP() << kNoVectors;
    if (read_cpu_resources().memory_bytes < std::uint64_t{2} << 30) GTEST_SKIP() << "needs 2 GiB of memory";
    const HeaderVector block = std::ranges::max(
        vectors, {}, [](const auto& each) { return std::pair(each.header.size(), each.pow.n); });
    ASSERT_EQ(std::pair(block.header.size(), block.pow.n), std::pair(84UL, 1U << 22));
    const auto backend = make_cpu_backend({1, ""});
    backend->prepare(block.pow, {});
    EXPECT_EQ(backend->hash({&block.header, 1}, {}), std::vector{block.digest});
}

}  // namespace
}  // namespace ccminer::test
