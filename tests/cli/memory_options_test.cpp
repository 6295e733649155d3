// --max-memory and --host-memory, from the command line to each worker's options.
#include "cli/devices.h"
#include "tests/cli/reading.h"
#include "tests/support/captured_log.h"
#include "tests/support/text_checks.h"

namespace ccminer::test {
namespace {

/// Only the last two can use the host's memory.
GpuInventory a_pascal_and_two_amperes() {
    GpuInventory inventory;
    for (const int major : {6, 8, 8}) {
        GpuInfo& gpu = inventory.gpus.emplace_back();
        gpu.index = static_cast<int>(inventory.gpus.size()) - 1;
        gpu.capability = {major, 6};
    }
    return inventory;
}

std::vector<ChosenDevice> devices_with(const std::string& options) {
    return choose_devices(settings_of("ccminer --benchmark " + options), a_pascal_and_two_amperes);
}

TEST(MemoryOptions, ASizeTakesItsUnitInAnyUsualSpelling) {
    for (const std::string size : {"1.5G", "1.5g", "1536M", "1.5GiB", "1536mb", "1572864K"})
        EXPECT_EQ(devices_with("--max-memory " + size).at(0).gpu_options.max_bytes, 3U << 29) << size;
    for (const std::string size : {"7", "G", "-1G", "7X", "7GG", "1e30G", "nanG", "7G,"}) {
        EXPECT_TRUE(contains(thrown_text<UsageError>([&] { return devices_with("--max-memory=" + size); }),
                             "such as 7G"))
            << size;
    }
}

TEST(MemoryOptions, MaxMemoryIsAListInWhichZeroIsNoLimit) {
    const std::vector<ChosenDevice> devices = devices_with("--max-memory 0,2M");
    EXPECT_EQ(devices.at(0).gpu_options.max_bytes, std::nullopt);
    EXPECT_EQ(devices.at(2).gpu_options.max_bytes, 2U << 20);
}

TEST(MemoryOptions, HostMemoryIsSharedBetweenTheWorkersThatCanUseIt) {
    std::vector<std::uint64_t> shares;
    for (const ChosenDevice& device : devices_with("-d 0,1,2,2,cpu --host-memory 3M"))
        shares.push_back(device.gpu_options.host_bytes >> 20);
    EXPECT_EQ(shares, (std::vector<std::uint64_t>{0, 1, 1, 1, 0}));
    EXPECT_EQ(devices_with("").at(1).gpu_options.host_bytes, 0U);

    CapturedLog log;
    std::ignore = devices_with("-d 0 --host-memory 1G");
    EXPECT_TRUE(contains(log.take(), "--host-memory has no effect"));
}

TEST(MemoryOptions, HostMemoryIsNeitherUsedNorRecommendedOnWsl) {
    CapturedLog log;
    const HostProbes wsl{.read_sensors = {}, .is_wsl = true};
    for (const ChosenDevice& device :
         choose_devices(settings_of("ccminer --benchmark --host-memory 3M"), a_pascal_and_two_amperes, wsl))
        EXPECT_EQ(device.gpu_options.host_bytes + device.gpu_options.spare_host_bytes, 0U);
    EXPECT_TRUE(contains(log.take(), "no effect on WSL 2"));
}

TEST(MemoryOptions, ABudgetThatTheMachineCannotSpareIsRefusedWithOneThatItCan) {
    const std::string refusal = thrown_text<UsageError>([] { return devices_with("--host-memory 1000T"); });
    EXPECT_TRUE(contains(refusal, "cannot spare 1000.0 TiB, only "));
    EXPECT_TRUE(contains(refusal, "; use --host-memory "));
}

TEST(MemoryOptions, AGivenHashTimeEndsTheTuningForUsefulWork) {
    EXPECT_TRUE(devices_with("").at(0).gpu_options.tunes_for_useful_work);
    EXPECT_FALSE(devices_with("--max-hash-time 40").at(0).gpu_options.tunes_for_useful_work);
}

TEST(MemoryOptions, CheckingTheFitOnTheCpuAllocatesNothing) {
    const ChosenDevice cpu = devices_with("-d cpu -t 4096").at(0);
    EXPECT_NO_THROW(cpu.check_fit({HashFunction::scrypt, 2}));
    EXPECT_THROW(cpu.check_fit({HashFunction::scrypt_jane, 1U << 31}), Error);
}

}  // namespace
}  // namespace ccminer::test
