// The options for GPUs and the CPU.
#include <cmath>

#include "cli/options/option.h"
#include "cli/options/settings_builder.h"
#include "cli/options/values.h"

namespace ccminer {
namespace {

using Text = std::string_view;

void set_devices(SettingsBuilder& builder, Text text) {
    builder.devices.selectors.clear();
    for (const Text item : split(text, ',')) {
        if (trim(item).empty()) refuse_value(text, "a list without empty items, such as 0,1 or 0,cpu");
        builder.devices.selectors.emplace_back(trim(item));
    }
}

std::optional<std::uint32_t> read_lookup_gap(Text item) {
    if (to_lower(item) == "auto") return std::nullopt;
    return std::max(read_count(item, 0, 1U << 31), 1U);  // the old miners read 0 as 1
}

TextureMode read_texture_mode(Text item) {
    return static_cast<TextureMode>(read_count(item, 0, 2));
}

std::uint32_t read_batch_size(Text item) {
    return read_count(item, 1, 1U << 31);
}

std::optional<bool> read_interactive(Text item) {
    if (item == "-1" || to_lower(item) == "auto") return std::nullopt;
    return read_flag(item);
}

/// Returns the number of hashes in one launch, or `std::nullopt` for automatic. As in ccminer 2.3, the
/// intensity v.f means 2^v * (1 + 0.f) hashes, rounded down to a multiple of 256.
std::optional<std::uint64_t> read_intensity(Text item) {
    const double intensity = read_number(item, 0, 31.999);
    if (intensity < 8) return std::nullopt;
    const int whole = static_cast<int>(intensity);
    const auto steps = static_cast<std::uint64_t>(std::ldexp(intensity - whole, whole - 8));
    return (std::uint64_t{1} << whole) + 256 * steps;
}

void set_intensity(SettingsBuilder& builder, Text text) {
    read_list(builder.devices.hashes_per_launch, text, [&](Text item) {
        const std::optional<std::uint64_t> hashes = read_intensity(item);
        if (!hashes && parse_number(item) != 0.0) {
            builder.note(log::Level::warning,
                         formatted("Intensity {} is below 8, which means automatic", item));
        }
        return hashes;
    });
}

/// Reads a number of bytes, such as "7G", "7.5 GiB" or "512mb". All units are powers of 1024. Only 0 may be
/// given without a unit.
std::uint64_t read_size(Text text) {
    const std::string lower = to_lower(trim(text));
    const std::size_t unit_at = std::min(lower.find_first_of("kmgt"), lower.size());
    const std::optional<double> number = parse_number(trim(Text(lower).substr(0, unit_at)));
    const Text unit = Text(lower).substr(unit_at);
    if (number == 0.0) return 0;
    const bool has_unit =
        !unit.empty() && (unit.size() == 1 || unit.substr(1) == "b" || unit.substr(1) == "ib");
    const double bytes =
        number && has_unit ? std::ldexp(*number, 10 * static_cast<int>(1 + Text("kmgt").find(unit[0]))) : 0;
    if (bytes < 1 || bytes > 0x1p60) refuse_value(text, "a size with its unit, such as 7G or 512M");
    return static_cast<std::uint64_t>(bytes);
}

std::optional<std::uint64_t> read_memory_limit(Text item) {
    const std::uint64_t bytes = to_lower(item) == "auto" ? 0 : read_size(item);
    return bytes == 0 ? std::nullopt : std::optional(bytes);
}

constexpr Option kDeviceOptions[] = {
    {"devices", 'd', "LIST",
     "CUDA indexes, name fragments (rtx3080, rtx3080#2), PCI addresses (3b:00.0), all, or cpu (default all). "
     "The lists below follow this order, and their last item repeats.",
     set_devices},
    {"launch-config", 'l', "LIST", "auto, a kernel letter, BxW (blocks x warps), or both, as in K32x8.",
     [](SettingsBuilder& builder, Text text) { builder.devices.launch.items = parse_launch_list(text); }},
    {"lookup-gap", 'L', "LIST", "Store every Nth scratchpad row and recompute the others (default auto).",
     [](SettingsBuilder& builder, Text text) {
         read_list(builder.devices.lookup_gap, text, read_lookup_gap);
     }},
    {"texture-cache", 'C', "LIST", "Read the scratchpad directly (0), or through a 1D (1) or 2D (2) texture.",
     [](SettingsBuilder& builder, Text text) {
         read_list(builder.devices.texture, text, read_texture_mode);
     }},
    {"batchsize", 0, "LIST", "The number of ROMix steps in one launch.",
     [](SettingsBuilder& builder, Text text) {
         read_list(builder.devices.batch_size, text, read_batch_size);
     }},
    {"interactive", 0, "LIST", "1 keeps launches under 30 ms (default 1 on a card that drives a display).",
     [](SettingsBuilder& builder, Text text) {
         read_list(builder.devices.interactive, text, read_interactive);
     },
     Option::Trait::one_if_alone},
    {"intensity", 0, "LIST", "Run 2^N hashes in one launch, for N from 8 to 31; 0 is automatic.",
     set_intensity},
    {"no-autotune", 0, "", "Skip autotune, and estimate what -l leaves open.",
     [](SettingsBuilder& builder, Text) { builder.devices.autotune = false; }},
    {"max-hash-time", 0, "SECONDS",
     "At large N, the longest that one hash may take (default 40, or less where clean jobs are frequent).",
     [](SettingsBuilder& builder, Text text) { builder.devices.max_hash_seconds = read_positive(text); }},
    {"max-memory", 0, "LIST",
     "The most to take of each card's memory, such as 7G (default all that is free).",
     [](SettingsBuilder& builder, Text text) {
         read_list(builder.devices.max_bytes, text, read_memory_limit);
     }},
    {"host-memory", 0, "SIZE",
     "At large N, let the cards' scratchpads extend into at most this much of the host's memory, such as "
     "16G, as far as that is faster (default 0).",
     [](SettingsBuilder& builder, Text text) { builder.devices.host_bytes = read_size(text); }},
    {"threads", 't', "N", "CPU threads (default as many as the processors and the memory allow).",
     [](SettingsBuilder& builder, Text text) { builder.devices.cpu.threads = read_count(text, 0, 4096); }},
    {"simd", 0, "LEVEL", "Force the CPU's SIMD level, such as avx2 or baseline (default the best).",
     [](SettingsBuilder& builder, Text text) { builder.devices.cpu.simd = to_lower(trim(text)); }},
};

}  // namespace

OptionSection device_options() {
    return {"Devices", kDeviceOptions};
}

}  // namespace ccminer
