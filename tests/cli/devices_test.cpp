#include "cli/devices.h"

#include "tests/cli/reading.h"
#include "tests/support/captured_log.h"
#include "tests/support/text_checks.h"

namespace ccminer::test {
namespace {

GpuInventory three_cards() {
    GpuInventory inventory;
    for (const auto& [name, address] : {std::pair{"NVIDIA GeForce GTX 1080 Ti", "0000:01:00.0"},
                                        std::pair{"NVIDIA GeForce RTX 3080", "0000:3b:00.0"},
                                        std::pair{"NVIDIA GeForce RTX 3080", "0001:3b:00.0"}}) {
        GpuInfo gpu;
        gpu.index = static_cast<int>(inventory.gpus.size());
        gpu.name = name;
        gpu.pci_address = address;
        inventory.gpus.push_back(gpu);
    }
    return inventory;
}

GpuInventory no_cards() {
    return {{}, "no driver is loaded"};
}

/// The labels of the chosen devices, or the exit code and message of the refusal.
std::string choice(const std::string& line, GpuInventory (*inventory)() = three_cards) {
    try {
        std::vector<std::string> labels;
        for (const ChosenDevice& device : choose_devices(settings_of(line), inventory)) {
            labels.push_back(device.facts().label);
        }
        return join(labels, ", ");
    } catch (const Error& error) {
        return formatted("exit {}: {}", static_cast<int>(error.code()), error.what());
    }
}

TEST(Devices, AreChosenByIndexNameOrAddress) {
    const std::pair<std::string, std::string> cases[] = {
        {"2,0", "GPU #2, GPU #0"},
        {"all,CPU", "GPU #0, GPU #1, GPU #2, CPU"},
        {"gtx1080ti,rtx3080,RTX3080#2", "GPU #0, GPU #1, GPU #2"},
        {"3080", "GPU #1"},
        {"3B:00.0,1:00,00000001:3b:00.0", "GPU #1, GPU #0, GPU #2"},
    };
    for (const auto& [list, labels] : cases) EXPECT_EQ(choice("ccminer --benchmark -d " + list), labels);
    EXPECT_EQ(choice("ccminer --benchmark"), "GPU #0, GPU #1, GPU #2");
}

TEST(Devices, AMissingOneIsAnErrorThatListsTheOthers) {
    for (const std::string item : {"3", "30", "rtx3080#3", "rtx3080#0", "#1", "4c:00.0", "titan"}) {
        const std::string said = choice("ccminer --benchmark -d " + item);
        EXPECT_TRUE(contains(said, formatted("exit 4: -d: there is no device '{}'", item)));
        EXPECT_TRUE(contains(said, "1 (NVIDIA GeForce RTX 3080 at 0000:3b:00.0)"));
    }
    EXPECT_TRUE(contains(choice("cudaminer --benchmark -d 3"), "exit 1"));
}

TEST(Devices, WithoutAGpuOnlyMiningRefusesTheCpu) {
    EXPECT_EQ(choice("ccminer --benchmark", no_cards), "CPU");
    EXPECT_EQ(choice("ccminer -o 127.0.0.1:1", no_cards),
              "exit 4: no GPU was found: no driver is loaded. To use the processor, give -d cpu");
    EXPECT_TRUE(contains(choice("ccminer --benchmark -d all", no_cards), "exit 4"));
    EXPECT_EQ(choice("ccminer -o 127.0.0.1:1 -d cpu",
                     []() -> GpuInventory { throw DeviceError("CUDA was started"); }),
              "CPU");
}

TEST(Devices, ListsFollowTheOrderOfDashDAndTheLastItemRepeats) {
    const std::vector<ChosenDevice> chosen = choose_devices(
        settings_of("ccminer --benchmark -d 2,0,cpu,2 -l K32x8,T -L 1,2,3,4 --max-hash-time 9 -t 3"),
        three_cards);
    std::vector<std::string> workers;
    for (const ChosenDevice& device : chosen) {
        if (!device.gpu) continue;
        const GpuOptions& options = device.gpu_options;
        workers.push_back(formatted("{} {} {} {}", options.launch.text(), *options.lookup_gap,
                                    options.workers_on_card, options.max_hash_seconds));
    }
    EXPECT_EQ(workers, (std::vector<std::string>{"K32x8 1 2 9", "T 2 1 9", "T 4 2 9"}));
    EXPECT_EQ(chosen.at(2).cpu_options.threads, 3U);
    EXPECT_EQ(distinct_gpus(chosen).size(), 2U);
}

TEST(Devices, ATemperatureLimitIsRefusedWhereItCannotBeEnforced) {
    const HostProbes host{.read_sensors = [](const GpuInfo& gpu) {
        SensorReading reading;
        if (gpu.index != 1) reading.celsius = 40;
        return reading;
    }};
    const auto choose = [&](const std::string& options) {
        return choose_devices(settings_of("ccminer --benchmark " + options), three_cards, host);
    };
    for (const std::string limit : {"--max-temp 80", "--tlimit 80"}) {
        EXPECT_EQ(choose(limit + " -d 0,2,cpu").size(), 3);
        EXPECT_TRUE(
            contains(thrown_text<UsageError>([&] { return choose(limit); }), "of GPU #1 cannot be read"));
        EXPECT_TRUE(contains(thrown_text<UsageError>([&] { return choose(limit + " -d cpu"); }),
                             "protect only GPUs"));
    }
    EXPECT_TRUE(contains(refusal_of("ccminer --autotune --exhaustive --tlimit 80"), "cannot pause"));
}

TEST(Devices, TlimitIsAMaxTempForEach) {
    const RigSettings rig = dry_run("--tlimit 70,,85C").miner.rig;
    EXPECT_EQ(rig.temperature->pause_above, 85);
    EXPECT_EQ(rig.device_temperatures, (std::vector<double>{70, 0, 85}));
    EXPECT_EQ(dry_run("--tlimit 85 --max-temp 80").miner.rig.temperature->pause_above, 80);
    EXPECT_FALSE(dry_run("--tlimit 0").miner.rig.temperature);
    EXPECT_TRUE(
        contains(refusal_of("ccminer --benchmark --tlimit 70,85 --resume-temp 75"), "above --tlimit 70"));
}

TEST(Devices, ClockOptionsPrintTheCommandThatWouldApplyThem) {
    std::string lines;
    const log::Sink before =
        log::set_sink([&](log::Level, std::string_view line) { lines.append(line) += '\n'; });
    const std::string labels = choice("ccminer --benchmark -d 1,0 --plimit 200W,80% --gpu-clock ,1500");
    log::set_sink(before);
    EXPECT_EQ(labels, "GPU #1, GPU #0");
    EXPECT_TRUE(contains(lines, "--plimit was not applied"));
    EXPECT_TRUE(contains(lines,
                         "nvidia-smi -i 0000:3b:00.0 -pl 200; sudo nvidia-smi -i 0000:01:00.0 -pl <80% of "
                         "the rated watts>\n"));
    EXPECT_TRUE(contains(lines, ": sudo nvidia-smi -i 0000:01:00.0 -lgc 1500\n"));
}

}  // namespace
}  // namespace ccminer::test
