#include "gpu/tuning/planner.h"

#include <algorithm>
#include <cmath>

#include "gpu/tuning/footprint.h"
#include "gpu/tuning/useful_work.h"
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
constexpr double kQuadMixCycles = 930;
/// Turns that a hash sits out for each row when some of them cross the bus, short of the bus's limit.
constexpr double kHostWaitTurns = 6;
/// Which share an untuned config gives the host: about the best where it was measured.
constexpr std::uint32_t kUntunedHostParts = HostShare::kWhole * 3 / 8;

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

/// What the options and the machine leave of a worker's memory.
std::uint64_t allowed_bytes(const CardLimits& card, const GpuOptions& options, const Pow& pow) {
    // An integrated GPU's memory is also the host's, where each thread that rechecks a hit needs a whole
    // scratchpad. Together they take up to 2 GiB, unless one is larger.
    const std::uint64_t scratchpad = kScryptRowBytes * pow.n;
    const std::uint64_t recheck =
        card.gpu.is_integrated ? std::max(scratchpad, std::min(16 * scratchpad, std::uint64_t{2} << 30)) : 0;
    return std::min(card.usable_bytes - std::min(recheck, card.usable_bytes),
                    options.max_bytes.value_or(UINT64_MAX) / options.workers_on_card);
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
    card_.usable_bytes = allowed_bytes(card_, options, pow);
    // A card that is newer than the build runs it from PTX, which lacks the later letters' instructions.
    const bool is_large = find_kernel(letter_)->is_for_large_n();
    for (auto row = kernel_table().rbegin(); row != kernel_table().rend(); ++row) {
        if (options.launch.letter || has_code(letter_)) break;
        if (row->may_be_default && row->is_for_large_n() == is_large && has_code(row->letter))
            letter_ = row->letter;
    }
    if (!chooses_hash_time()) options_.pace = {};
    if (options_.pace.longest != Seconds::zero()) options_.max_hash_seconds = options_.pace.longest.count();
}

bool Planner::chooses_hash_time() const {
    return options_.tunes_for_useful_work && hashes_slowly(pow_) && !options_.lookup_gap && !is_settled();
}

double Planner::useful_rate(const TuningTrial& trial) const {
    return trial.hashes_per_second * finished_share(trial.seconds_per_launch, options_.pace.mean);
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
        if (row->letter != letter_ && row->letter != kHostMemoryLetter && differs &&
            row->runs_on(card_.gpu.capability) && (row->reads_textures || !needs_texture)) {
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
    const Footprint each(pow_, gap);
    std::uint64_t hashes = card_.usable_bytes / each.card_bytes;
    if (as_texture) hashes = std::min(hashes, card_.texture_bytes / each.scratchpad_bytes);
    return hashes / hashes_per_warp(letter);
}

std::uint64_t Planner::warps_in_memory(char letter, std::uint32_t gap) const {
    return warps_in_memory(letter, gap, is_textured(letter));
}

bool Planner::fits_memory(const LaunchConfig& config) const {
    const Footprint each(pow_, config);
    const std::uint64_t hashes = scrypt_hashes(config);
    return each.card_bytes <= card_.usable_bytes / hashes && each.host_bytes <= config.host.bytes / hashes &&
           config.host.bytes <= options_.host_bytes;
}

bool Planner::fits(const LaunchConfig& config) const {
    return fits_card(config) && (!pow_.is_scrypt() || fits_memory(config));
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

/// Each of the N steps takes one mix to fill its row and one to use it. Between the two come the wait for the
/// kept row, and the mixes that lead from it to the wanted one: up to gap - 1, or half that if staggered.
double Planner::estimated_hash_seconds(const LaunchConfig& config) const {
    const KernelTraits& kernel = *find_kernel(config.letter);
    const Footprint each(pow_, config);
    const double gap =
        std::lerp(config.lookup_gap, each.host_gap, static_cast<double>(each.host_steps) / pow_.n);
    const double wait = each.host_steps != 0 ? kHostWaitTurns : 1;
    const double mixes = 2 + wait + (kernel.is_staggered ? (gap - 1) / 2 : gap - 1);
    const double cycles =
        kernel.threads_per_hash == 4 && card_.gpu.capability.major >= 7 ? kQuadMixCycles : kMixCycles;
    return pow_.n * mixes * cycles / (1e6 * std::max(card_.gpu.clock_mhz, 1U));
}

/// Doubling the gap makes room for twice the hashes, and makes each a little less than twice as slow. So a
/// wider gap raises the rate for as long as the new hashes find idle schedulers, and the hash is still on
/// time.
std::uint32_t Planner::computed_gap(char letter) const {
    if (options_.lookup_gap) return given_gap();
    const KernelTraits& kernel = *find_kernel(letter);
    // The warps that give every scheduler 32 hashes, which keep its pipes about full.
    const std::uint64_t busy = one_warp_a_scheduler() * kernel.threads_per_hash;

    // Folding costs so little that it also pays for a second warp, which runs while the first waits for
    // memory.
    const std::uint32_t twice_as_busy = gap_for(letter, 2 * busy);
    if (kernel.folds_rows && twice_as_busy <= kFoldedGap) return twice_as_busy;

    // Other gaps cost more, and are not widened for the last quarter of the warps. From there the gap narrows
    // while a hash is past the latency cap, or while less work is lost to clean jobs than to the lower rate.
    const auto seconds = [&](std::uint32_t gap) { return estimated_hash_seconds({letter, {}, gap}); };
    const auto worth = [&](std::uint32_t gap) { return useful_rate({{}, gap / seconds(gap), seconds(gap)}); };
    const std::uint32_t narrowest = gap_for(letter, 1);
    std::uint32_t gap = gap_for(letter, busy * 3 / 4);
    while (gap > narrowest && (seconds(gap) > options_.max_hash_seconds || worth(gap - 1) >= worth(gap)))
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
    // Rounding down to the same warps on every scheduler may leave memory over, for a narrower gap.
    if (!options_.lookup_gap) config->lookup_gap = gap_for(letter, config->geometry.total_warps());
    // A wave is as many blocks as the card runs at once. At a tiny N one would be over before the host has
    // queued the next launch, so a launch gets several.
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
    if (letter_ == kHostMemoryLetter && fits_card(config)) {
        if (const LaunchConfig extended = extended_into_host(config); fits(extended)) return extended;
    }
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
                             static_cast<double>(Footprint(pow_, config).card_bytes) / (1 << 30);
    throw UsageError(formatted("{} needs {:.1f} GiB of memory at N = {} but the limit is {}; {}{}",
                               config.options(), gibibytes, pow_.n, size_text(card_.usable_bytes), remedy,
                               fits(wider) ? ", or " + wider.options() : ""));
}

LaunchConfig Planner::untuned(bool may_widen_gap) const {
    if (options_.launch.geometry) return as_given(may_widen_gap);
    if (const auto config = by_intensity()) return *config;
    if (letter_ == kHostMemoryLetter && may_use_host_memory()) {
        if (const auto config = with_host_share({kUntunedHostParts, options_.host_bytes})) return *config;
    }
    for (const char letter : letters()) {
        if (const auto config = computed(letter)) return *config;
    }
    if (!has_code(letter_)) {
        throw UsageError(formatted("this build has no code for kernel {} on this card; {}, or use -l T",
                                   letter_, missing_code_remedy(card_.gpu.capability, card_.toolkit)));
    }
    const std::uint32_t gap = computed_gap(letter_);
    const std::string remedy = gap < gap_for(letter_, 1)
                                   ? formatted("leave out -L, or use -L {} or more", gap_for(letter_, 1))
                               : options_.max_bytes ? "raise --max-memory"
                                                    : "end other programs on the card";
    throw UsageError(
        formatted("one warp needs {} of memory at N = {} but the limit is {}; {}",
                  size_text(hashes_per_warp(letter_) * Footprint(pow_, gap).card_bytes), pow_.n,
                  size_text(is_textured(letter_) ? std::min(card_.usable_bytes, card_.texture_bytes)
                                                 : card_.usable_bytes),
                  remedy));
}

}  // namespace ccminer
