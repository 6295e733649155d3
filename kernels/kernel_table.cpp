#include "kernels/kernel_table.h"

#include <algorithm>

#include "kernels/kernel_rows.h"
#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// Above this N few scratchpads fit, and latency rather than bandwidth limits the rate.
constexpr std::uint32_t kLargestSmallN = 8192;

const KernelTraits& default_kernel(ComputeCapability card, const Pow& pow) {
    const KernelTraits* choice = &kKernelRows[0];
    for (const KernelTraits& row : kKernelRows) {
        if (row.may_be_default && row.runs_on(card) && row.is_for_large_n() == (pow.n > kLargestSmallN))
            choice = &row;
    }
    return *choice;
}

}  // namespace

ComputeCapability ComputeCapability::parse(std::string_view text) {
    const auto parts = split(text, '.');
    const auto major = parse_unsigned(parts.front());
    const auto minor = parts.size() == 2 ? parse_unsigned(parts.back()) : std::nullopt;
    if (!major || !minor || *major < 1 || *major > 999 || *minor > 9) {
        throw UsageError(formatted(
            "'{}' is not a compute capability; write MAJOR.MINOR, from 1.0, such as 8.6", printable(text)));
    }
    return {static_cast<int>(*major), static_cast<int>(*minor)};
}

std::string ComputeCapability::text() const {
    return formatted("{}.{}", major, minor);
}

std::span<const KernelTraits> kernel_table() {
    return kKernelRows;
}

std::string missing_code_remedy(ComputeCapability card, int toolkit) {
    if (toolkit >= 13 && card < ComputeCapability{7, 5}) {
        return formatted(
            "CUDA {} has dropped cards of capability {}, so use a build with CUDA 12 (make cuda12)", toolkit,
            card.text());
    }
    return formatted(
        "it was built for other cards, so run `make run` on this machine, or build again with {}{} in "
        "CUDA_ARCHS",
        card.major, card.minor);
}

const KernelTraits* find_kernel(char letter) {
    const auto* row = std::find_if(
        std::begin(kKernelRows), std::end(kKernelRows),
        [&](const KernelTraits& r) { return r.letter == letter || (r.alias != 0 && r.alias == letter); });
    return row == std::end(kKernelRows) ? nullptr : row;
}

const KernelTraits& select_kernel(std::optional<char> letter, ComputeCapability card, const Pow& pow) {
    const KernelTraits& usual = default_kernel(card, pow);
    if (!letter) return usual;
    const KernelTraits* kernel = find_kernel(*letter);
    if (kernel == nullptr) {
        throw UsageError(
            formatted("there is no kernel {}; use -l {}", printable({&*letter, 1}), usual.letter));
    }
    if (!kernel->runs_on(card)) {
        throw UsageError(formatted("kernel {} needs compute capability {} but the card has {}; use -l {}",
                                   kernel->letter, kernel->min_capability.text(), card.text(), usual.letter));
    }
    return *kernel;
}

}  // namespace ccminer
