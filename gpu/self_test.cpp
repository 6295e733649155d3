// --self-test on a card. It compares each combination of letter, function, lookup gap and texture mode with
// the reference.
#include <algorithm>
#include <array>
#include <utility>

#include "gpu/card.h"
#include "gpu/scan/scanner.h"
#include "gpu/self_test_batches.h"
#include "gpu/tuning/footprint.h"
#include "kernels/functions.h"
#include "kernels/keccak_scan.h"
#include "pow/backend_check.h"
#include "pow/reference.h"
#include "pow/sample_tasks.h"
#include "util/error.h"
#include "util/format.h"

namespace ccminer {
namespace {

constexpr Geometry kSmallGrid{3, 1};
/// This grid is so small that a filter has to loop over its range.
constexpr Geometry kLoopingGrid{1, 3};
/// This is more than the small grid hashes in one launch.
constexpr std::uint32_t kFewNonces = 101;

/// Further ranges start at these nonces. The bit-sliced kernels add up tables by the nonce's bits, and in the
/// last nonces alone nearly all of those bits are ones.
constexpr std::uint32_t kOtherFirstNonces[] = {0, 0x55555555, 0xaaaaaaaa};

/// One scan, and the hits that the reference finds in it.
struct ExpectedScan {
    SampleTask sample;
    NonceRange nonces;
    std::vector<std::uint32_t> hits;
};

/// The reference's results for one function.
struct Expectation {
    Expectation(const PowFunction& function, std::uint32_t many_nonces)
        : pow{function.id, function.family == Family::romix ? 16U : 0U} {
        for (const SampleTask& sample : sample_tasks(function)) {
            if (sample.message.is_header())
                digests.emplace_back(sample.message.header(), reference_hash(pow, sample.message));
            if (few.empty()) {
                many.push_back(scan(sample, sample.last_nonces(many_nonces)));
                for (const std::uint32_t first : kOtherFirstNonces) {
                    if (function.takes_any_message) many.push_back(scan(sample, {first, kFewNonces}));
                }
            }
            few.push_back(scan(sample, sample.last_nonces(kFewNonces)));
        }
    }

    [[nodiscard]] ExpectedScan scan(const SampleTask& sample, NonceRange nonces) const {
        return {sample, nonces, reference_scan(pow, sample.message, sample.condition, nonces)};
    }

    Pow pow;
    std::vector<ExpectedScan> few;   ///< a few nonces of every sample
    std::vector<ExpectedScan> many;  ///< enough nonces of the first sample to reach every thread of a grid
    std::vector<std::pair<Header, Hash256>> digests;
};

struct Case {
    LaunchConfig config;
    ScanSettings settings;
    bool is_small = false;  ///< If true, it skips Expectation::many.

    [[nodiscard]] std::string text() const {
        std::string text = config.options();
        if (settings.texture != TextureMode::off)
            text += formatted(" -C {}", static_cast<int>(settings.texture));
        if (settings.batch_size) text += formatted(" --batchsize {}", *settings.batch_size);
        return text;
    }
};

/// Returns the cases for one letter and function. Their geometries and gaps reach every kernel that the
/// letter has.
std::vector<Case> cases_for(const GpuInfo& gpu, const GpuOptions& options, const KernelTraits& kernel,
                            const Pow& pow) {
    // One grid is small. The other has the letter's largest blocks, and more warps than the card has
    // schedulers.
    const std::uint32_t blocks = gpu.multiprocessors * kSchedulers / kernel.max_warps + 1;
    std::vector<Geometry> geometries{kSmallGrid, {blocks, kernel.max_warps}};
    if (!pow.is_scrypt()) geometries.push_back(kLoopingGrid);
    if (options.launch.geometry) geometries = {*options.launch.geometry};
    std::vector<std::uint32_t> gaps{1};
    std::vector<TextureMode> textures{TextureMode::off};
    if (pow.is_scrypt() && KernelInterface::support_lookup_gap()) {
        gaps = options.lookup_gap ? std::vector{std::min(*options.lookup_gap, pow.n)}
                                  : std::vector<std::uint32_t>{1, 2, 9};
    }
    if (pow.is_scrypt()) {
        if (kernel.reads_textures && options.texture != TextureMode::off) {
            textures = {options.texture};
        } else if (kernel.reads_textures) {
            textures = {TextureMode::off, TextureMode::linear, TextureMode::pitched};
        }
    }

    std::vector<Case> cases;
    for (const Geometry& geometry : geometries) {
        for (const std::uint32_t gap : gaps) {
            for (const TextureMode texture : textures) {
                if (texture != textures.front() && geometry != geometries.front()) continue;
                Case& added = cases.emplace_back(Case{{kernel.letter, geometry, gap}, {}});
                added.settings.texture = texture;
                // The host gets six of the 16 steps, and room for two rows of each hash.
                if (kernel.letter == kHostMemoryLetter && pow.is_scrypt())
                    added.config.host = {HostRowFraction::kWhole * 3 / 8,
                                         2 * kScryptRowBytes * scrypt_hashes(added.config)};
                // The small grid also cuts ROMix into slices, or has a hit list that overflows.
                added.is_small = geometry == kSmallGrid;
                if (added.is_small && pow.is_scrypt())
                    added.settings.batch_size = options.batch_size.value_or(7);
                added.settings.hit_capacity = added.is_small && !pow.is_scrypt() ? 20 : 1 << 14;
            }
        }
    }
    return cases;
}

/// Returns enough nonces to reach every thread of a grid, but no more than the reference hashes in a few
/// seconds.
std::uint32_t nonces_for(const GpuInfo& gpu, const GpuOptions& options, const PowFunction& function) {
    const std::uint64_t in_large_grid = std::uint64_t{gpu.multiprocessors - 1} * kSchedulers * kWarpSize;
    const std::uint64_t in_grid =
        options.launch.geometry ? options.launch.geometry->threads() : in_large_grid;
    const std::uint64_t each =
        function.family == Family::filter ? filter_methods(function.id).nonces_per_thread : 0;
    return kFewNonces + std::min<std::uint64_t>(std::max(in_grid, each * kLoopingGrid.threads()), 1 << 17);
}

/// Hands out one task, and records the nonces and hits with which it is finished.
struct SingleTaskFeed final : TaskFeed {
    std::optional<Task> next(std::uint64_t /*max_nonces*/) override {
        return std::exchange(task, std::nullopt);
    }
    bool is_wanted(const Task& /*task*/) override { return true; }
    void finish(const Task& finished, std::span<const std::uint32_t> found) override {
        nonces = finished.nonces;
        hits.assign(found.begin(), found.end());
    }

    std::optional<Task> task;
    NonceRange nonces;
    std::vector<std::uint32_t> hits;
};

/// Returns whether a scan that may stop early does so. The short range and the long one reach both of a
/// letter's Keccak filters. The target consists only of leading zeros, so the first candidate is also the
/// first hit.
bool stops_at_the_first_hit(Scanner& scanner, const Pow& pow, const Message& message) {
    // Both ranges start here on every card, so that the first hit is the same nonce everywhere.
    constexpr std::uint32_t kFirstNonce = 1666;
    constexpr std::uint32_t kShortCount = 5000;
    Target target = Target::easiest();
    target.words.back() >>= 9;
    return std::ranges::all_of(
        std::array{kShortCount,
                   min_sliced_short_scan(device_attribute(cudaDevAttrMultiProcessorCount, current_device()))},
        [&](std::uint32_t count) {
            SingleTaskFeed feed;
            feed.task = {.message = message,
                         .condition = target,
                         .nonces = {kFirstNonce, count},
                         .may_stop_early = true};
            scanner.scan(feed);
            return feed.nonces.count < kShortCount && feed.hits.size() == 1 &&
                   feed.hits == reference_scan(pow, message, target, feed.nonces);
        });
}

/// Runs the case. Returns what went wrong, or an empty string if it agrees with the reference.
std::string failure_of(const Case& check, const Expectation& expected, const std::stop_token& stop) {
    try {
        Scanner scanner(check.config, check.settings);
        scanner.prepare(expected.pow, stop);
        std::vector<ExpectedScan> scans = expected.few;
        if (!check.is_small) scans.insert(scans.end(), expected.many.begin(), expected.many.end());
        for (const auto& [sample, nonces, wanted] : scans) {
            const std::vector<std::uint32_t> hits =
                scan_range(scanner, sample.message, sample.condition, nonces, stop);
            if (hits != wanted)
                return formatted("its {} hits in {} are not the reference's {}", hits.size(), sample.name,
                                 wanted.size());
        }
        for (const auto& [header, digest] : expected.digests) {
            if (scanner.hash({&header, 1}, stop).front() != digest)
                return formatted("wrong digest of an {}-byte header", header.size());
        }
        if (expected.pow.function == HashFunction::keccak256 &&
            !stops_at_the_first_hit(scanner, expected.pow, scans.front().sample.message))
            return "a short search did not stop at its first hit";
        return {};
    } catch (const DeviceError& error) {
        return error.what();
    }
}

}  // namespace

void self_test_gpu(const GpuInfo& gpu, const GpuOptions& options, std::optional<HashFunction> only,
                   const std::function<void(const SelfTestResult&)>& report, const std::stop_token& stop) {
    use_device(gpu.index);
    for (const PowFunction& function : pow_functions()) {
        if (only && function.id != *only) continue;
        const Expectation expected(function, nonces_for(gpu, options, function));
        const KernelTraits& requested = check_launch_request(options.launch, gpu.capability, expected.pow);
        const bool is_chosen = options.launch.letter || options.launch.geometry;
        for (const KernelTraits& kernel : kernel_table()) {
            if (!kernel.runs_on(gpu.capability) || (is_chosen && kernel.letter != requested.letter)) continue;
            if (!is_chosen && inspect(*make_kernel(kernel), expected.pow, {1, 1}, 1).resident_blocks == 0)
                continue;
            for (const Case& check : cases_for(gpu, options, kernel, expected.pow)) {
                report({std::string(1, kernel.letter), expected.pow.name(), check.text(),
                        failure_of(check, expected, stop)});
            }
            if (function.id == HashFunction::keccak256) {
                report({std::string(1, kernel.letter), expected.pow.name(),
                        formatted("-l {}, in batches", kernel.letter), failure_in_batches(gpu, kernel)});
            }
        }
    }
}

}  // namespace ccminer
