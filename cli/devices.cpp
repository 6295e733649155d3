#include "cli/devices.h"

#include <unistd.h>

#include "cli/gpu_selector.h"
#include "cpu/resources.h"
#include "monitor/sensors/nvml.h"
#include "util/error.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// A GPU, or `std::nullopt` for the CPU.
using Pick = std::optional<GpuInfo>;

bool names_cpu(std::string_view selector) {
    return to_lower(selector) == "cpu";
}

std::string available_devices_text(const GpuInventory& inventory) {
    if (inventory.gpus.empty()) return formatted("{}. To use the processor, give -d cpu", inventory.why_none);
    std::vector<std::string> names;
    for (const GpuInfo& gpu : inventory.gpus) {
        names.push_back(formatted("{} ({} at {})", gpu.index, gpu.name, gpu.pci_address));
    }
    return formatted("the devices are {} and cpu", join(names, ", "));
}

std::vector<Pick> pick_by_default(const Settings& settings, const GpuInventory& inventory) {
    if (!inventory.gpus.empty()) return {inventory.gpus.begin(), inventory.gpus.end()};
    // Mining does not fall back to the CPU. A broken driver would go unnoticed, at a thousandth of the rate.
    if (settings.command == Command::mine) {
        throw Error(ExitCode::no_device,
                    formatted("no GPU was found: {}", available_devices_text(inventory)));
    }
    log::notice("No GPU was found, so the CPU is used: {}", inventory.why_none);
    return {std::nullopt};
}

std::vector<Pick> pick_as_listed(const Settings& settings, const GpuInventory& inventory) {
    std::vector<Pick> picks;
    for (const std::string& selector : settings.devices.selectors) {
        if (names_cpu(selector)) {
            picks.emplace_back();
        } else if (to_lower(selector) == "all" && !inventory.gpus.empty()) {
            picks.insert(picks.end(), inventory.gpus.begin(), inventory.gpus.end());
        } else if (const GpuInfo* gpu = select_gpu(selector, inventory.gpus)) {
            picks.emplace_back(*gpu);
        } else {
            throw Error(
                settings.personality == Personality::cudaminer ? ExitCode::usage : ExitCode::no_device,
                formatted("-d: there is no device '{}'; {}", printable(selector),
                          available_devices_text(inventory)));
        }
    }
    return picks;
}

GpuOptions gpu_options_at(const DeviceSettings& settings, std::size_t position) {
    GpuOptions options;
    options.launch = settings.launch.at(position);
    options.lookup_gap = settings.lookup_gap.at(position);
    options.texture = settings.texture.at(position);
    options.batch_size = settings.batch_size.at(position);
    options.interactive = settings.interactive.at(position);
    options.hashes_per_launch = settings.hashes_per_launch.at(position);
    options.autotune = settings.autotune;
    options.max_hash_seconds = settings.max_hash_seconds.value_or(options.max_hash_seconds);
    options.tunes_for_useful_work = !settings.max_hash_seconds;
    options.max_bytes = settings.max_bytes.at(position);
    return options;
}

bool is_same_card(const Pick& first, const Pick& second) {
    return first && second && first->index == second->index;
}

/// Returns how much of the host's memory the cards may pin. Pinned memory cannot be swapped out, so a quarter
/// of what is available, and at least 2 GiB, is left for the system and for rechecking hits.
std::uint64_t spare_host_bytes() {
    const std::uint64_t available = read_cpu_resources().memory_bytes;
    return available - std::min(available, std::max(available / 4, std::uint64_t{2} << 30));
}

bool can_use_host_memory(const ChosenDevice& device) {
    return device.gpu && !device.gpu->is_integrated &&
           find_kernel(kHostMemoryLetter)->runs_on(device.gpu->capability);
}

/// Splits --host-memory evenly between the workers that can use it.
void divide_host_memory(std::uint64_t budget, std::vector<ChosenDevice>& chosen) {
    const auto users = static_cast<std::uint64_t>(std::ranges::count_if(chosen, can_use_host_memory));
    if (users == 0) {
        if (budget != 0)
            log::notice(
                "--host-memory has no effect: it needs a card of capability 8.0 or later, with memory of its "
                "own");
        return;
    }
    const std::uint64_t spare = spare_host_bytes();
    if (budget > spare) {
        throw UsageError(
            formatted("--host-memory: this machine cannot spare {}, only {}; use --host-memory {}M",
                      size_text(budget), size_text(spare), spare >> 26 << 6));
    }
    for (ChosenDevice& device : chosen) {
        if (!can_use_host_memory(device)) continue;
        device.gpu_options.host_bytes = budget / users;
        // A card that knows the spare memory may suggest --host-memory in the log. That option is for all
        // cards together, so only the first card is told.
        if (&device == &*std::ranges::find_if(chosen, can_use_host_memory))
            device.gpu_options.spare_host_bytes = spare;
    }
}

/// Returns whether the command obeys a temperature limit. The others take only seconds, or use no device.
bool pauses_for_heat(Command command) {
    return command == Command::mine || command == Command::benchmark || command == Command::scan ||
           command == Command::subcommand;
}

/// Throws UsageError unless there is a GPU, and the temperature of each GPU can be read.
void require_temperatures(std::span<const ChosenDevice> chosen, const HostProbes& host) {
    const std::vector<ChosenDevice> gpus = distinct_gpus(chosen);
    if (gpus.empty())
        throw UsageError(
            "--max-temp and --tlimit protect only GPUs, and the CPU's temperature is not read; leave them "
            "out");
    for (const ChosenDevice& device : gpus) {
        if (host.read_sensors(*device.gpu).celsius) continue;
        throw UsageError(
            formatted("the temperature of {} cannot be read, so --max-temp and --tlimit cannot protect it; "
                      "install the driver's libnvidia-ml.so.1, or leave them out",
                      device.facts().label));
    }
    if (!std::ranges::all_of(chosen, [](const ChosenDevice& device) { return device.gpu.has_value(); }))
        log::notice("The temperature limit is for the GPUs, and not for the CPU");
}

void log_unused_options(const Settings& settings, const std::vector<Pick>& picks) {
    const DeviceSettings& given = settings.devices;
    const GpuOptions first = gpu_options_at(given, 0);
    const auto gpus = static_cast<std::size_t>(std::ranges::count_if(picks, &Pick::has_value));
    if (gpus == picks.size() && (given.cpu.threads != 0 || !given.cpu.simd.empty())) {
        log::notice("-t and --simd have no effect without -d cpu; -d 0,0 puts two workers on a card");
    }
    const bool gpu_options_given = first.launch != LaunchRequest() || first.lookup_gap || first.batch_size ||
                                   first.texture != TextureMode::off || first.hashes_per_launch ||
                                   first.interactive.value_or(false);
    if (gpus == 0 && gpu_options_given && settings.command != Command::list_kernels) {
        log::notice("-l, -L, -C, -i and --batchsize have no effect on the CPU");
    }
}

/// nvidia-smi takes only absolute figures, so a percentage or an offset becomes a placeholder.
std::string nvidia_smi_value(const std::string& value) {
    if (value.ends_with('%')) return formatted("<{} of the rated watts>", value);
    if (value.starts_with('+') || value.starts_with('-')) return formatted("<the rated MHz {}>", value);
    return value;
}

}  // namespace

DeviceFacts ChosenDevice::facts() const {
    DeviceFacts facts;
    facts.label = gpu ? formatted("GPU #{}", gpu->index) : "CPU";
    facts.name = gpu ? gpu->name : cpu_name();
    if (!gpu) return facts;
    facts.gpu_index = gpu->index;
    facts.pci_address = gpu->pci_address;
    facts.capability_major = gpu->capability.major;
    facts.capability_minor = gpu->capability.minor;
    facts.memory_bytes = gpu->memory_bytes;
    facts.clock_mhz = gpu->clock_mhz;
    facts.memory_clock_mhz = gpu->memory_clock_mhz;
    return facts;
}

std::unique_ptr<Backend> ChosenDevice::make_backend() const {
    return gpu ? make_gpu_backend(*gpu, gpu_options) : make_cpu_backend(cpu_options);
}

void ChosenDevice::check_fit(const Pow& pow) const {
    if (gpu) {
        std::ignore = untuned_config(*gpu, gpu_options, pow);
    } else {
        check_cpu_fit(cpu_options, pow);
    }
}

HostProbes this_host() {
    return {.read_sensors = [](const GpuInfo& gpu) { return nvml_sensors(gpu.pci_address)(); },
            .is_wsl = access("/dev/dxg", F_OK) == 0};
}

std::vector<ChosenDevice> choose_devices(const Settings& settings,
                                         const std::function<GpuInventory()>& inventory,
                                         const HostProbes& host) {
    const std::vector<std::string>& selectors = settings.devices.selectors;
    const bool cpu_only = !selectors.empty() && std::ranges::all_of(selectors, names_cpu);
    const GpuInventory found = cpu_only ? GpuInventory() : inventory();
    const std::vector<Pick> picks =
        selectors.empty() ? pick_by_default(settings, found) : pick_as_listed(settings, found);

    std::vector<ChosenDevice> chosen;
    for (const Pick& pick : picks) {
        ChosenDevice device{pick, gpu_options_at(settings.devices, chosen.size()), settings.devices.cpu};
        const auto workers =
            std::ranges::count_if(picks, [&](const Pick& other) { return is_same_card(pick, other); });
        if (pick) device.gpu_options.workers_on_card = static_cast<unsigned>(workers);
        chosen.push_back(std::move(device));
    }
    if (settings.miner.rig.temperature && pauses_for_heat(settings.command))
        require_temperatures(chosen, host);
    if (!host.is_wsl) {
        divide_host_memory(settings.devices.host_bytes, chosen);
    } else if (settings.devices.host_bytes != 0) {
        log::notice(
            "--host-memory has no effect on WSL 2, whose driver cannot map the host's memory as one block");
    }
    log_unused_options(settings, picks);
    log_card_settings(settings.devices.card_settings, chosen);
    return chosen;
}

std::vector<ChosenDevice> distinct_gpus(std::span<const ChosenDevice> chosen) {
    std::vector<ChosenDevice> gpus;
    for (const ChosenDevice& device : chosen) {
        const auto is_repeat = [&](const ChosenDevice& other) { return is_same_card(device.gpu, other.gpu); };
        if (!device.gpu || std::ranges::any_of(gpus, is_repeat)) continue;
        gpus.push_back(device);
        gpus.back().gpu_options.workers_on_card = 1;
    }
    return gpus;
}

std::vector<Device> make_devices(std::span<const ChosenDevice> chosen) {
    std::vector<Device> devices;
    for (const ChosenDevice& device : chosen) {
        devices.push_back({device.facts(), [device] { return device.make_backend(); },
                           device.gpu ? nvml_sensors(device.gpu->pci_address) : SensorReader()});
    }
    return devices;
}

void log_card_settings(std::span<const CardSetting> settings, std::span<const ChosenDevice> chosen) {
    for (const CardSetting& setting : settings) {
        std::vector<std::string> commands;
        for (std::size_t i = 0; i < setting.values.size(); ++i) {
            const std::string& value = setting.values[i];
            if (value.empty()) continue;
            // nvidia-smi numbers the cards in its own order, so name them by address where that is known.
            const std::optional<GpuInfo> gpu = i < chosen.size() ? chosen[i].gpu : std::nullopt;
            const std::string card = gpu ? gpu->pci_address : std::to_string(i);
            commands.push_back(formatted("sudo nvidia-smi -i {} {} {}", card, setting.nvidia_smi_flag,
                                         nvidia_smi_value(value)));
        }
        log::notice("{} was not applied, since ccminer changes no card setting. This would: {}",
                    setting.option,
                    commands.empty() ? formatted("sudo nvidia-smi {} VALUE", setting.nvidia_smi_flag)
                                     : join(commands, "; "));
    }
}

}  // namespace ccminer
