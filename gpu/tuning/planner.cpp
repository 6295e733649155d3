#include "gpu/tuning/planner.h"

#include <algorithm>

#include "gpu/tuning/footprint.h"
#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// Hashes on each multiprocessor that saturate memory: 16 warps at one thread a hash.
constexpr unsigned kSaturatingHashes = 512;
/// Clock cycles of one BlockMix and its bookkeeping, when a warp has a scheduler to itself: with one thread a
/// hash, and with four. Measured on Hopper. Cards before Volta have longer latencies, and get the first.
constexpr double kMixCycles = 1450;
constexpr double kQuadMixCycles = 1000;

/// With a texture mode and no letter, the default is the newest of its kind that reads textures.
std::optional<char> requested_letter(const GpuOptions& options, ComputeCapability card, const Pow& pow) {
    if (options.launch.letter || options.texture == TextureMode::off || !pow.is_scrypt())
        return options.launch.letter;
    std::optional<char> letter;
    for (const KernelTraits& row : kernel_table()) {
        const bool same_kind = row.is_for_large_n() == select_kernel({}, card, pow).is_for_large_n();
        if (row.reads_textures && row.runs_on(card) && same_kind) letter = row.letter;
    }
    return letter;
}

}  // namespace

Planner::Planner(CardLimits card, const GpuOptions& options, const Pow& pow)
    : card_(std::move(card)),
      options_(options),
      pow_(pow),
      letter_(check_launch_request(
                  {requested_letter(options, card_.gpu.capability, pow), options.launch.geometry},
                  card_.gpu.capability, pow)
                  .letter) {
    // A card that is newer than the build runs it from PTX, which lacks the later letters' instructions.
    const bool is_large = find_kernel(letter_)->is_for_large_n();
    for (auto row = kernel_table().rbegin(); row != kernel_table().rend(); ++row) {
        if (options.launch.letter || has_code(letter_)) break;
        if (row->may_be_default && row->is_for_large_n() == is_large && has_code(row->letter))
            letter_ = row->letter;
    }
}

bool Planner::has_code(char letter) const {
    return fits_card({letter, {1, 1}, 1});
}

bool Planner::fits_card(const LaunchConfig& config) const {
    const KernelTraits* kernel = find_kernel(config.letter);
    return kernel != nullptr && kernel->runs_on(card_.gpu.capability) &&
           config.geometry.warps <= kernel->max_warps && card_.resident_blocks(config) != 0;
}

std::vector<char> Planner::letters() const {
    std::vector<char> letters{letter_};
    if (options_.launch.letter || is_settled()) return letters;
    const bool needs_texture = options_.texture != TextureMode::off && pow_.is_scrypt();
    for (auto row = kernel_table().rbegin(); row != kernel_table().rend(); ++row) {
        // For Keccak and BLAKE a lower-case letter is the same as its upper case.
        const bool differs = pow_.is_scrypt() || !row->is_for_large_n();
        if (row->letter != letter_ && differs && row->runs_on(card_.gpu.capability) &&
            (row->reads_textures || !needs_texture)) {
            letters.push_back(row->letter);
        }
    }
    return letters;
}

bool Planner::is_settled() const {
    return options_.launch.geometry || by_intensity();
}

std::uint64_t Planner::one_warp_a_scheduler() const {
    return std::uint64_t{card_.gpu.multiprocessors} * kSchedulers;
}

std::uint32_t Planner::given_gap() const {
    return pow_.is_scrypt() ? std::min(options_.lookup_gap.value_or(1), pow_.n) : 1;
}

std::uint64_t Planner::warps_in_memory(char letter, std::uint32_t gap, bool as_texture) const {
    std::uint64_t hashes = card_.usable_bytes / bytes_per_hash(pow_, gap);
    if (as_texture) hashes = std::min(hashes, card_.texture_bytes / scratchpad_bytes_per_hash(pow_, gap));
    return hashes / hashes_per_warp(letter);
}

std::uint64_t Planner::warps_in_memory(char letter, std::uint32_t gap) const {
    return warps_in_memory(letter, gap, is_textured(letter));
}

bool Planner::fits(const LaunchConfig& config) const {
    return fits_card(config) &&
           (!pow_.is_scrypt() ||
            config.geometry.total_warps() <= warps_in_memory(config.letter, config.lookup_gap, false));
}

bool Planner::is_textured(char letter) const {
    return options_.texture != TextureMode::off && pow_.is_scrypt() && find_kernel(letter)->reads_textures;
}

bool Planner::reads_texture(const LaunchConfig& config) const {
    return is_textured(config.letter) &&
           config.geometry.total_warps() <= warps_in_memory(config.letter, config.lookup_gap, true);
}

bool Planner::leaves_card_idle(const LaunchConfig& config) const {
    const std::optional<LaunchConfig> better = pow_.is_scrypt()
                                                   ? fullest(config.letter, config.lookup_gap)
                                                   : filter_config(config.letter, kSchedulers, 1);
    return better && 3 * config.geometry.total_warps() < better->geometry.total_warps();
}

/// The narrowest gap at which so many warps fit, or N if they never do.
std::uint32_t Planner::gap_for(char letter, std::uint64_t warps) const {
    std::uint32_t low = 1;
    std::uint32_t high = pow_.n;
    while (low < high) {
        const std::uint32_t middle = low + (high - low) / 2;
        if (warps_in_memory(letter, middle) >= warps) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

/// One mix to fill a row, one spent waiting for it, and the recomputation.
double Planner::estimated_hash_seconds(char letter, std::uint32_t gap) const {
    const KernelTraits& kernel = *find_kernel(letter);
    const double mixes = 2 + (kernel.is_staggered ? (gap + 1) / 2.0 : gap);
    const double cycles =
        kernel.threads_per_hash == 4 && card_.gpu.capability.major >= 7 ? kQuadMixCycles : kMixCycles;
    return pow_.n * mixes * cycles / (1e6 * std::max(card_.gpu.clock_mhz, 1U));
}

/// A wider gap costs each hash time but makes room for more of them, which pays until every scheduler is
/// busy.
std::uint32_t Planner::computed_gap(char letter) const {
    if (options_.lookup_gap) return given_gap();
    const KernelTraits& kernel = *find_kernel(letter);
    const std::uint64_t busy = one_warp_a_scheduler() * kernel.threads_per_hash;
    const std::uint32_t twice_as_busy = gap_for(letter, 2 * busy);
    if (kernel.folds_rows && twice_as_busy <= kFoldedGap) return twice_as_busy;
    const std::uint32_t narrowest = gap_for(letter, 1);
    std::uint32_t gap = gap_for(letter, busy * 3 / 4);
    while (gap > narrowest && estimated_hash_seconds(letter, gap) > options_.max_hash_seconds)
        gap -= 1 + gap / 256;
    return std::max(gap, narrowest);
}

/// So many warps on each multiprocessor, all resident at once.
std::optional<LaunchConfig> Planner::one_wave(char letter, std::uint32_t gap, unsigned warps_each,
                                              unsigned block_warps) const {
    if (warps_each % block_warps != 0) return std::nullopt;
    const unsigned blocks_each = warps_each / block_warps;
    const LaunchConfig config{letter, {card_.gpu.multiprocessors * blocks_each, block_warps}, gap};
    if (config.geometry.total_warps() > warps_in_memory(letter, gap) || !fits(config)) return std::nullopt;
    return card_.resident_blocks(config) >= blocks_each ? std::optional(config) : std::nullopt;
}

/// As many warps as are useful and fit, the same number on every scheduler if there is one for each.
std::optional<LaunchConfig> Planner::fullest(char letter, std::uint32_t gap) const {
    const auto useful =
        std::min<unsigned>(kSaturatingHashes / hashes_per_warp(letter), kMaxResidentWarps / 2);
    for (unsigned each = useful; each > 0; each -= kSchedulers) {
        for (unsigned block = each; block > 0; block -= kSchedulers) {
            if (const auto config = one_wave(letter, gap, each, block)) return config;
        }
    }
    const auto warps =
        static_cast<std::uint32_t>(std::min(warps_in_memory(letter, gap), one_warp_a_scheduler()));
    const LaunchConfig config{letter, {warps, 1}, gap};
    return warps != 0 && fits(config) ? std::optional(config) : std::nullopt;
}

std::optional<LaunchConfig> Planner::filter_config(char letter, unsigned warps, unsigned waves) const {
    LaunchConfig config{letter, {1, warps}, 1};
    if (!fits(config)) return std::nullopt;
    config.geometry.blocks = card_.gpu.multiprocessors * card_.resident_blocks(config) * waves;
    return config;
}

std::optional<LaunchConfig> Planner::computed(char letter) const {
    if (!pow_.is_scrypt()) return filter_config(letter, kSchedulers, kFilterWaves);
    std::optional<LaunchConfig> config = fullest(letter, computed_gap(letter));
    if (!config) return config;
    // Whole waves may leave memory over.
    if (!options_.lookup_gap) config->lookup_gap = gap_for(letter, config->geometry.total_warps());
    // At a tiny N, one wave would be over before the host has queued the next.
    const std::uint64_t room = warps_in_memory(letter, config->lookup_gap) / config->geometry.total_warps();
    const auto waves = static_cast<std::uint32_t>(
        std::clamp<std::uint64_t>(1024 / pow_.n, 1, std::min<std::uint64_t>(room, 8)));
    return LaunchConfig{
        letter, {config->geometry.blocks * waves, config->geometry.warps}, config->lookup_gap};
}

/// For a scrypt, -i sets the geometry, if so many hashes fit.
std::optional<LaunchConfig> Planner::by_intensity() const {
    if (!options_.hashes_per_launch || !pow_.is_scrypt()) return std::nullopt;
    const std::uint64_t blocks =
        divide_up(*options_.hashes_per_launch, kSchedulers * hashes_per_warp(letter_));
    const LaunchConfig config{
        letter_, {static_cast<std::uint32_t>(blocks), kSchedulers}, computed_gap(letter_)};
    return blocks <= kMaxBlocks && fits(config) ? std::optional(config) : std::nullopt;
}

LaunchConfig Planner::as_given(bool may_widen_gap) const {
    const LaunchConfig config{letter_, options_.launch.geometry.value_or(Geometry{}), given_gap()};
    if (fits(config)) return config;
    const std::optional<LaunchConfig> instead = computed(letter_);
    const std::string remedy = instead ? "use " + instead->options() : "leave out -l and -L";
    if (!fits_card(config)) {
        throw UsageError(
            formatted("a block of {} needs more registers or shared memory than the card has, or the "
                      "build has no code for this letter; {}",
                      config.text(), remedy));
    }
    const LaunchConfig wider{letter_, config.geometry, gap_for(letter_, config.geometry.total_warps())};
    if (may_widen_gap && fits(wider)) return wider;
    const double gibibytes = static_cast<double>(scrypt_hashes(config)) *
                             static_cast<double>(bytes_per_hash(pow_, config.lookup_gap)) / (1 << 30);
    throw UsageError(formatted("{} needs {:.1f} GiB of memory at N = {} but the limit is {}; {}{}",
                               config.options(), gibibytes, pow_.n, size_text(card_.usable_bytes), remedy,
                               fits(wider) ? ", or " + wider.options() : ""));
}

LaunchConfig Planner::untuned(bool may_widen_gap) const {
    if (options_.launch.geometry) return as_given(may_widen_gap);
    if (const auto config = by_intensity()) return *config;
    for (const char letter : letters()) {
        if (const auto config = computed(letter)) return *config;
    }
    if (!has_code(letter_)) {
        throw UsageError(
            formatted("this build has no code for kernel {} on this card; build again with the card's "
                      "architecture in CUDA_ARCHS, or use -l T",
                      letter_));
    }
    const std::uint32_t gap = computed_gap(letter_);
    const std::string remedy = gap < gap_for(letter_, 1)
                                   ? formatted("leave out -L, or use -L {} or more", gap_for(letter_, 1))
                                   : "end other programs on the card";
    throw UsageError(
        formatted("one warp needs {} of memory at N = {} but the limit is {}; {}",
                  size_text(hashes_per_warp(letter_) * bytes_per_hash(pow_, gap)), pow_.n,
                  size_text(is_textured(letter_) ? std::min(card_.usable_bytes, card_.texture_bytes)
                                                 : card_.usable_bytes),
                  remedy));
}

}  // namespace ccminer
