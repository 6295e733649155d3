// Threads and memory: what the machine has, and what the plan makes of it.
#include "cpu/resources.h"

#include <gtest/gtest.h>
#include <sched.h>

#include <filesystem>
#include <fstream>
#include <thread>

#include "cpu/scrypt_plan.h"
#include "util/error.h"

namespace ccminer::test {
namespace {

constexpr std::uint64_t kGiB = std::uint64_t{1} << 30;

using SystemFiles = std::initializer_list<std::pair<const char*, const char*>>;

CpuResources resources_with(SystemFiles files) {
    std::string root = testing::TempDir() + "ccminer-root-XXXXXX";
    if (mkdtemp(root.data()) == nullptr) throw std::runtime_error("cannot make " + root);
    for (const auto& [name, text] : files) {
        const std::filesystem::path path = root + name;
        std::filesystem::create_directories(path.parent_path());
        std::ofstream(path) << text;
    }
    const CpuResources resources = read_cpu_resources(root);
    std::filesystem::remove_all(root);
    return resources;
}

TEST(CpuResources, FollowTheAffinityMask) {
    std::jthread([] {
        cpu_set_t mask;
        CPU_ZERO(&mask);
        CPU_SET(sched_getcpu(), &mask);
        ASSERT_EQ(sched_setaffinity(0, sizeof mask, &mask), 0);
        EXPECT_EQ(read_cpu_resources().cores, 1U);
    }).join();
}

TEST(CpuResources, FollowTheMachineWhereCgroupsSetNoLimit) {
    const CpuResources resources =
        resources_with({{"/proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:    2048 kB\n"},
                        {"/proc/self/cgroup", "1:cpu:/\n0::/\n"},
                        {"/sys/fs/cgroup/cpu.max", "max 100000\n"},
                        {"/sys/fs/cgroup/memory.max", "max\n"},
                        {"/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n"},
                        {"/sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"}});
    EXPECT_EQ(resources.cores, resources_with({}).cores);
    EXPECT_EQ(resources.memory_bytes, 2048U * 1024);
}

TEST(CpuResources, FollowTheTightestAncestorOfAVersion2Cgroup) {
    const CpuResources resources =
        resources_with({{"/proc/self/cgroup", "0::/rig/miner\n"},
                        {"/sys/fs/cgroup/rig/miner/cpu.max", "50000 100000\n"},
                        {"/sys/fs/cgroup/rig/miner/memory.max", "9000\n"},
                        {"/sys/fs/cgroup/rig/memory.max", "5000\n"},
                        {"/sys/fs/cgroup/rig/memory.current", "3000\n"},
                        {"/sys/fs/cgroup/rig/memory.stat", "anon 2000\ninactive_file 700\n"}});
    EXPECT_EQ(resources.cores, 1U);
    EXPECT_EQ(resources.memory_bytes, 2700U);
}

TEST(CpuResources, FollowAContainersVersion1Cgroup) {
    const CpuResources resources =
        resources_with({{"/proc/self/cgroup", "4:memory:/docker/1f\n2:cpu,cpuacct:/docker/1f\n"},
                        {"/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000\n"},
                        {"/sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"},
                        {"/sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n"},
                        {"/sys/fs/cgroup/memory/memory.usage_in_bytes", "6000\n"}});
    EXPECT_EQ(resources.cores, 1U);
    EXPECT_EQ(resources.memory_bytes, 0U);
}

constexpr simd::Romix kTeamSizes[] = {{1, nullptr, nullptr}, {2, nullptr, nullptr}, {4, nullptr, nullptr}};
constexpr simd::RomixChoices kThreeChoices{kTeamSizes, 3};

TEST(ScryptPlan, SpendsMemoryOnThreadsFirstAndFillsTheirTeamsWithAGap) {
    const struct {
        std::uint32_t n;
        unsigned asked_threads;
        std::uint64_t memory_bytes;
        unsigned threads;
        std::size_t hashes_per_thread;
        std::uint32_t gap;
    } cases[] = {
        {32768, 0, 8 * kGiB, 16, 8, 1},      {32768, 40, 8 * kGiB, 40, 8, 1},
        {1 << 22, 0, 128 * kGiB, 16, 8, 1},  {1 << 22, 0, 32 * kGiB, 16, 4, 2},
        {1 << 22, 0, 8 * kGiB, 11, 4, 4},    {1 << 22, 2, 8 * kGiB, 2, 4, 1},
        {1 << 22, 0, 3 * kGiB / 2, 1, 4, 4}, {1 << 24, 1, 128 * kGiB, 1, 4, 2},
        {1 << 27, 0, 128 * kGiB, 6, 4, 4},
    };
    for (const auto& c : cases) {
        SCOPED_TRACE(&c - cases);
        const ScryptPlan plan = plan_scrypt(kThreeChoices, c.n, c.asked_threads, {16, c.memory_bytes});
        EXPECT_EQ(plan.threads, c.threads);
        EXPECT_EQ(plan.shapes.back().hashes(), c.hashes_per_thread);
        EXPECT_EQ(plan.gap, c.gap);
    }
}

TEST(ScryptPlan, TakesTheLargerTeamOnlyWhileAllScratchpadsFitInTheCache) {
    constexpr std::uint64_t kMiB = 1 << 20;
    const simd::Romix in_cache{16, nullptr, nullptr};
    const auto hashes = [&](std::uint32_t n, unsigned threads, std::uint64_t memory_bytes,
                            std::uint64_t cache_bytes) {
        return plan_scrypt({kTeamSizes, 3, &in_cache}, n, threads, {16, memory_bytes, cache_bytes})
            .shapes.back()
            .hashes();
    };
    EXPECT_EQ(hashes(1024, 12, kGiB, 32 * kMiB), 16U);
    EXPECT_EQ(hashes(1024, 16, kGiB, 32 * kMiB), 8U);
    EXPECT_EQ(hashes(2048, 1, kGiB, 32 * kMiB), 16U);
    EXPECT_EQ(hashes(4096, 1, kGiB, 32 * kMiB), 8U);
    EXPECT_EQ(hashes(1024, 1, kGiB, 0), 8U);
    EXPECT_EQ(hashes(1024, 1, 2 * kMiB, 32 * kMiB), 8U);
}

TEST(ScryptPlan, SaysWhatDoesNotFit) {
    const auto refusal = [](unsigned threads, std::uint64_t memory_bytes) -> std::string {
        try {
            (void)plan_scrypt(kThreeChoices, 1 << 22, threads, {16, memory_bytes});
        } catch (const Error& error) {
            EXPECT_EQ(error.code(), ExitCode::initialisation);
            return error.what();
        }
        return "";
    };
    EXPECT_TRUE(
        refusal(16, 4 * kGiB).ends_with("8.5 GiB in all, but only 3.6 GiB is available; use -t 6 or fewer"));
    EXPECT_TRUE(refusal(0, kGiB).ends_with("choose a smaller N"));
    EXPECT_TRUE(refusal(0, 0).ends_with("choose a smaller N"));
}

}  // namespace
}  // namespace ccminer::test
