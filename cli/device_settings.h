// What the options say about devices.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "cpu/cpu.h"
#include "kernels/launch_config.h"

namespace ccminer {

/// A list with an item for each device, in the order of -d. The last item also serves all further devices.
template <class T>
struct PerDevice {
    std::vector<T> items = {T{}};

    [[nodiscard]] T at(std::size_t device) const { return items[std::min(device, items.size() - 1)]; }
};

/// One of the clock and power options of ccminer 2.3. They are never applied; the log shows the nvidia-smi
/// command instead.
struct CardSetting {
    std::string option;
    std::string nvidia_smi_flag;
    std::vector<std::string> values;  ///< in the order of -d
};

struct DeviceSettings {
    std::vector<std::string> selectors;  ///< The items of -d. An empty list means every GPU.
    PerDevice<LaunchRequest> launch;
    PerDevice<std::optional<std::uint32_t>> lookup_gap;
    PerDevice<TextureMode> texture;
    PerDevice<std::optional<std::uint32_t>> batch_size;
    PerDevice<std::optional<bool>> interactive;
    PerDevice<std::optional<std::uint64_t>> hashes_per_launch;
    bool autotune = true;
    std::optional<double> max_hash_seconds;
    PerDevice<std::optional<std::uint64_t>> max_bytes;
    std::uint64_t host_bytes = 0;  ///< --host-memory, which is for all cards together.
    CpuOptions cpu;
    std::vector<CardSetting> card_settings;
};

}  // namespace ccminer
