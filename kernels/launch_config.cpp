#include "kernels/launch_config.h"

#include <algorithm>

#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

[[noreturn]] void refuse_item(std::string_view item, std::string_view why) {
    throw UsageError(
        formatted("launch config '{}' {}; write auto, a kernel letter, BxW or both, such as T128x8",
                  printable(item, 64), why));
}

std::string all_letters() {
    std::vector<std::string> letters;
    for (const KernelTraits& row : kernel_table()) letters.emplace_back(1, row.letter);
    return join(letters, " ");
}

std::uint32_t parse_dimension(std::string_view item, std::string_view digits, std::string_view what,
                              std::uint64_t most) {
    if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
        refuse_item(item, formatted("has no whole number of {}", what));
    }
    const auto value = parse_unsigned(digits);
    if (!value || *value == 0 || *value > most) refuse_item(item, formatted("needs 1 to {} {}", most, what));
    return static_cast<std::uint32_t>(*value);
}

void check_warps(const KernelTraits& kernel, const Geometry& geometry) {
    if (geometry.warps <= kernel.max_warps) return;
    const auto blocks = static_cast<std::uint32_t>(
        std::min<std::uint64_t>(geometry.total_warps() / kernel.max_warps, kMaxBlocks));
    const LaunchRequest fitting{kernel.letter, Geometry{blocks, kernel.max_warps}};
    throw UsageError(formatted("kernel {} takes at most {} warps a block, not {}; use -l {}", kernel.letter,
                               kernel.max_warps, geometry.warps, fitting.text()));
}

LaunchRequest parse_item(std::string_view item) {
    if (to_lower(item) == "auto") return {};
    if (item.empty()) refuse_item(item, "is empty");

    LaunchRequest request;
    std::string_view rest = item;
    if (rest.front() < '0' || rest.front() > '9') {
        const KernelTraits* kernel = find_kernel(rest.front());
        if (kernel == nullptr)
            refuse_item(item, formatted("starts with none of the letters {}", all_letters()));
        request.letter = kernel->letter;
        rest.remove_prefix(1);
        if (rest.empty()) return request;
    }
    const auto parts = split(rest, 'x');
    if (parts.size() != 2) refuse_item(item, "needs one lower-case x between blocks and warps");
    request.geometry = Geometry{parse_dimension(item, parts[0], "blocks", kMaxBlocks), 0};
    // This limit only keeps the number in range. check_warps applies the kernel's own, and suggests a config.
    request.geometry->warps = parse_dimension(item, parts[1], "warps (no kernel takes more than 32)", 1024);
    return request;
}

}  // namespace

std::string LaunchRequest::text() const {
    if (!letter && !geometry) return "auto";
    const std::string prefix = letter ? std::string(1, *letter) : std::string();
    return geometry ? formatted("{}{}x{}", prefix, geometry->blocks, geometry->warps) : prefix;
}

std::vector<LaunchRequest> parse_launch_list(std::string_view text) {
    std::vector<LaunchRequest> requests;
    for (const std::string_view item : split(text, ',')) {
        const LaunchRequest& request = requests.emplace_back(parse_item(trim(item)));
        if (request.letter && request.geometry) check_warps(*find_kernel(*request.letter), *request.geometry);
    }
    return requests;
}

const KernelTraits& check_launch_request(const LaunchRequest& request, ComputeCapability card,
                                         const Pow& pow) {
    const KernelTraits& kernel = select_kernel(request.letter, card, pow);
    if (request.geometry) check_warps(kernel, *request.geometry);
    return kernel;
}

std::string LaunchConfig::text() const {
    return LaunchRequest{letter, geometry}.text();
}

std::string LaunchConfig::options() const {
    std::string options = "-l " + text();
    if (lookup_gap != 1) options += formatted(" -L {}", lookup_gap);
    if (host.parts != 0) options += formatted(" --host-memory {}M", divide_up(host.bytes, 1 << 20));
    return options;
}

}  // namespace ccminer
