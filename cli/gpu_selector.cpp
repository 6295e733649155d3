#include "cli/gpu_selector.h"

#include <algorithm>
#include <array>

#include "util/text.h"

namespace ccminer {
namespace {

/// Domain, bus, device and function.
using PciAddress = std::array<std::uint64_t, 4>;

/// Reads [DOMAIN:]BUS:DEVICE[.FUNCTION] in hex, as lspci and nvidia-smi print it.
std::optional<PciAddress> parse_pci_address(std::string_view text) {
    const std::size_t dot = text.find('.');
    std::vector<std::string_view> fields = split(text.substr(0, dot), ':');
    if (fields.size() == 2) fields.insert(fields.begin(), "0");
    fields.push_back(dot == std::string_view::npos ? "0" : text.substr(dot + 1));
    PciAddress address{};
    if (fields.size() != address.size()) return std::nullopt;
    for (std::size_t i = 0; i < address.size(); ++i) {
        const std::optional<std::uint64_t> field = parse_unsigned(fields[i], 16);
        if (!field) return std::nullopt;
        address[i] = *field;
    }
    return address;
}

std::string comparable_name(std::string_view name) {
    std::string text = to_lower(name);
    std::erase_if(text, [](char c) { return c == ' ' || c == '-' || c == '_'; });
    return text;
}

const GpuInfo* select_by_name(std::string_view selector, std::span<const GpuInfo> gpus) {
    const std::size_t mark = selector.find('#');
    const std::string fragment = comparable_name(selector.substr(0, mark));
    std::uint64_t wanted =
        mark == std::string_view::npos ? 1 : parse_unsigned(selector.substr(mark + 1)).value_or(0);
    if (fragment.empty() || wanted == 0) return nullptr;
    for (const GpuInfo& gpu : gpus) {
        if (comparable_name(gpu.name).find(fragment) != std::string::npos && --wanted == 0) return &gpu;
    }
    return nullptr;
}

}  // namespace

const GpuInfo* select_gpu(std::string_view selector, std::span<const GpuInfo> gpus) {
    const std::optional<PciAddress> address = parse_pci_address(selector);
    const std::optional<std::uint64_t> index = parse_unsigned(selector);
    for (const GpuInfo& gpu : gpus) {
        if (index == static_cast<std::uint64_t>(gpu.index)) return &gpu;
        if (address && address == parse_pci_address(gpu.pci_address)) return &gpu;
    }
    // A number such as "3080" may be part of a name. But if there is no card 3, then "3" must not select the
    // first card with a 3 in its name.
    return address || (index && selector.size() < 3) ? nullptr : select_by_name(selector, gpus);
}

}  // namespace ccminer
