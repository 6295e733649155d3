// --self-test on a card: every letter x function x gap x texture mode against the reference.
#include <algorithm>
#include <iterator>

#include "gpu/card.h"
#include "gpu/scan/scanner.h"
#include "keccak/device.h"
#include "pow/backend_check.h"
#include "pow/reference.h"
#include "util/error.h"
#include "util/format.h"

namespace ccminer {
namespace {

constexpr Geometry kSmallGrid{3, 1};
/// A filter has to loop over the range with it.
constexpr Geometry kLoopingGrid{1, 3};
/// More than the small grid hashes in one launch.
constexpr std::uint32_t kFewNonces = 101;

/// Stepped Keccak depends on bits 14 to 17 and 22 to 25 of the nonce. Near the last nonce they are all set.
constexpr NonceRange kOtherKeccakRanges[] = {{0, 512}, {0xf << 14, 512}, {0xf << 22, 512}};

/// What the reference makes of one function: the hits in a ragged range that ends at the last nonce, and the
/// digests of both sizes of header.
struct Expectation {
    Expectation(HashFunction function, std::uint32_t count)
        : pow{function, 0}, ranges{{static_cast<std::uint32_t>(kNonceCount - count), count}} {
        if (pow.is_scrypt()) pow.n = 16;
        if (function == HashFunction::keccak256)
            ranges.insert(ranges.begin(), std::begin(kOtherKeccakRanges), std::end(kOtherKeccakRanges));
        for (const Header& header : headers) digests.push_back(reference_hash(pow, header));
        for (const NonceRange& range : ranges)
            std::ranges::copy(reference_scan(pow, headers[0], target, range), std::back_inserter(hits));
    }

    Pow pow;
    /// Its leading zeros exercise a filter, and its other bits the exact test.
    Target target = Target::from_expected_hashes(5);
    std::vector<NonceRange> ranges;  ///< ascending
    std::vector<Header> headers{patterned_header(Header::kUsualSize), patterned_header(Header::kLongSize)};
    std::vector<Hash256> digests;
    std::vector<std::uint32_t> hits;
};

struct Case {
    LaunchConfig config;
    ScanSettings settings;
    bool is_small = false;  ///< it scans only the last few nonces

    [[nodiscard]] std::string text() const {
        std::string text = config.options();
        if (settings.texture != TextureMode::off)
            text += formatted(" -C {}", static_cast<int>(settings.texture));
        if (settings.batch_size) text += formatted(" --batchsize {}", *settings.batch_size);
        return text;
    }
};

/// Between them, the geometries and gaps reach every kernel that a letter has.
std::vector<Case> cases_for(const GpuInfo& gpu, const GpuOptions& options, const KernelTraits& kernel,
                            const Pow& pow) {
    // A small grid, and one of the largest blocks with more warps than the card has schedulers.
    const std::uint32_t blocks = gpu.multiprocessors * kSchedulers / kernel.max_warps + 1;
    std::vector<Geometry> geometries{kSmallGrid, {blocks, kernel.max_warps}};
    if (!pow.is_scrypt()) geometries.push_back(kLoopingGrid);
    if (options.launch.geometry) geometries = {*options.launch.geometry};
    std::vector<std::uint32_t> gaps{1};
    std::vector<TextureMode> textures{TextureMode::off};
    if (pow.is_scrypt()) {
        gaps = options.lookup_gap ? std::vector{std::min(*options.lookup_gap, pow.n)}
                                  : std::vector<std::uint32_t>{1, 2, 9};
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

/// Enough to reach all of the grid, as far as the reference can follow in a few seconds.
std::uint32_t nonces_for(const GpuInfo& gpu, const GpuOptions& options, HashFunction function) {
    const std::uint64_t in_large_grid = std::uint64_t{gpu.multiprocessors - 1} * kSchedulers * kWarpSize;
    const std::uint64_t in_grid =
        options.launch.geometry ? options.launch.geometry->threads() : in_large_grid;
    const std::uint64_t for_loops = Pow{function}.is_scrypt() ? 0 : kRunNoncesEach * kLoopingGrid.threads();
    return kFewNonces + std::min<std::uint64_t>(std::max(in_grid, for_loops), 1 << 17);
}

/// Empty if it agrees with the reference.
std::string failure_of(const Case& test, const Expectation& expected, const std::stop_token& stop) {
    try {
        Scanner scanner(test.config, test.settings);
        scanner.prepare(expected.pow, stop);
        std::vector<NonceRange> ranges = expected.ranges;
        if (test.is_small) ranges = {{static_cast<std::uint32_t>(kNonceCount - kFewNonces), kFewNonces}};
        const std::vector wanted(std::ranges::lower_bound(expected.hits, ranges.front().first),
                                 expected.hits.end());
        std::vector<std::uint32_t> hits;
        for (const NonceRange& range : ranges) {
            std::ranges::copy(scan_range(scanner, expected.headers[0], expected.target, range, stop),
                              std::back_inserter(hits));
        }
        if (hits != wanted)
            return formatted("its {} hits are not the reference's {}", hits.size(), wanted.size());
        for (std::size_t i = 0; i < expected.headers.size(); ++i) {
            if (scanner.hash({&expected.headers[i], 1}, stop).front() != expected.digests[i]) {
                return formatted("wrong digest of an {}-byte header", expected.headers[i].size());
            }
        }
        return {};
    } catch (const DeviceError& error) {
        return error.what();
    }
}

}  // namespace

void self_test_gpu(const GpuInfo& gpu, const GpuOptions& options, std::optional<HashFunction> only,
                   const std::function<void(const SelfTestResult&)>& report, const std::stop_token& stop) {
    use_device(gpu.index);
    for (const HashFunction function :
         {HashFunction::scrypt, HashFunction::scrypt_jane, HashFunction::keccak256, HashFunction::blake256_14,
          HashFunction::blake256_8}) {
        if (only && function != *only) continue;
        const Expectation expected(function, nonces_for(gpu, options, function));
        const KernelTraits& requested = check_launch_request(options.launch, gpu.capability, expected.pow);
        const bool is_chosen = options.launch.letter || options.launch.geometry;
        for (const KernelTraits& kernel : kernel_table()) {
            if (!kernel.runs_on(gpu.capability) || (is_chosen && kernel.letter != requested.letter)) continue;
            if (!is_chosen && make_kernel(kernel)->inspect(expected.pow, {1, 1}, 1).resident_blocks == 0)
                continue;
            for (const Case& test : cases_for(gpu, options, kernel, expected.pow)) {
                report({std::string(1, kernel.letter), expected.pow.name(), test.text(),
                        failure_of(test, expected, stop)});
            }
        }
    }
}

}  // namespace ccminer
