#include "gpu/tuning/planner.h"

#include <algorithm>

#include "gpu/tuning/footprint.h"
#include "gpu/tuning/useful_work.h"
#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// A filter's blocks do not all run equally fast. With several waves of short blocks, the card is only
/// briefly underused at the end of a launch.
constexpr unsigned kFilterWaves = 8;
/// The fraction of rows that an untuned config keeps on the host. It was about the best where it was
/// measured.
constexpr std::uint32_t kUntunedHostParts = HostRowFraction::kWhole * 3 / 8;

/// Returns the letter of -l. If there is none but -C asks for a texture, returns the newest letter for this N
/// that reads textures.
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

/// Returns the requested letter, or else the card's default.
char first_letter(const CardCapacity& card, const GpuOptions& options) {
    const ComputeCapability capability = card.gpu().capability;
    const LaunchRequest request{requested_letter(options, capability, card.pow()), options.launch.geometry};
    const KernelTraits& usual = check_launch_request(request, capability, card.pow());
    if (options.launch.letter || card.has_code(usual.letter)) return usual.letter;

    // A card that is newer than the build runs it from PTX, which lacks the later letters' instructions.
    for (auto row = kernel_table().rbegin(); row != kernel_table().rend(); ++row) {
        if (row->may_be_default && row->is_for_large_n() == usual.is_for_large_n() &&
            card.has_code(row->letter))
            return row->letter;
    }
    return usual.letter;
}

void add_new(std::vector<LaunchConfig>& configs, const std::optional<LaunchConfig>& config) {
    if (config && std::ranges::count(configs, *config) == 0) configs.push_back(*config);
}

}  // namespace

Planner::Planner(CardLimits card, const GpuOptions& options, const Pow& pow)
    : options_(options), card_(std::move(card), options, pow), letter_(first_letter(card_, options)) {
    if (!chooses_hash_time()) options_.pace = {};
    if (options_.pace.longest != Seconds::zero()) options_.max_hash_seconds = options_.pace.longest.count();
}

bool Planner::is_settled() const {
    return options_.launch.geometry || by_intensity();
}

std::vector<char> Planner::letters() const {
    std::vector<char> letters{letter_};
    if (options_.launch.letter || is_settled()) return letters;
    const bool needs_texture = options_.texture != TextureMode::off && pow().is_scrypt();
    for (auto row = kernel_table().rbegin(); row != kernel_table().rend(); ++row) {
        // For Keccak and BLAKE a lower-case letter is the same as its upper case.
        const bool differs = pow().is_scrypt() || !row->is_for_large_n();
        if (row->letter != letter_ && row->letter != kHostMemoryLetter && differs &&
            row->runs_on(card_.gpu().capability) && (row->reads_textures || !needs_texture)) {
            letters.push_back(row->letter);
        }
    }
    return letters;
}

bool Planner::may_use_host_memory() const {
    return options_.host_bytes != 0 &&
           options_.launch.letter.value_or(kHostMemoryLetter) == kHostMemoryLetter &&
           options_.texture == TextureMode::off && !is_settled() && large_n_.is_short_of_memory();
}

bool Planner::chooses_hash_time() const {
    return options_.tunes_for_useful_work && hashes_slowly(pow()) && !options_.lookup_gap && !is_settled();
}

LaunchConfig Planner::untuned(bool may_widen_gap) const {
    if (options_.launch.geometry) return as_given(may_widen_gap);
    if (const auto config = by_intensity()) return *config;
    if (letter_ == kHostMemoryLetter && may_use_host_memory()) {
        if (const auto config = large_n_.best_with({kUntunedHostParts, options_.host_bytes})) return *config;
    }
    for (const char letter : letters()) {
        if (const auto config = computed(letter)) return *config;
    }
    throw_nothing_fits();
}

/// Returns the config of -l and -L, when -l has a geometry.
LaunchConfig Planner::as_given(bool may_widen_gap) const {
    const LaunchConfig config{letter_, options_.launch.geometry.value_or(Geometry{}), large_n_.given_gap()};
    if (card_.fits(config)) return config;
    if (letter_ == kHostMemoryLetter && card_.can_launch(config)) {
        const LaunchConfig extended = large_n_.extended_into_host(config);
        if (card_.fits(extended)) return extended;
    }
    const std::optional<LaunchConfig> instead = computed(letter_);
    const std::string remedy = instead ? "use " + instead->options() : "leave out -l and -L";
    if (!card_.can_launch(config)) {
        throw UsageError(
            formatted("a block of {} needs more registers or shared memory than the card has, or the "
                      "build has no code for this letter; {}",
                      config.text(), remedy));
    }
    const LaunchConfig wider{letter_, config.geometry, card_.gap_for(letter_, config.geometry.total_warps())};
    if (may_widen_gap && card_.fits(wider)) return wider;
    const double gibibytes = static_cast<double>(scrypt_hashes(config)) *
                             static_cast<double>(Footprint(pow(), config).card_bytes) / (1 << 30);
    throw UsageError(formatted("{} needs {:.1f} GiB of memory at N = {} but the limit is {}; {}{}",
                               config.options(), gibibytes, pow().n, size_text(card_.limits().usable_bytes),
                               remedy, card_.fits(wider) ? ", or " + wider.options() : ""));
}

/// Returns the config whose geometry follows from -i, if the function is a scrypt and that many hashes fit.
std::optional<LaunchConfig> Planner::by_intensity() const {
    if (!options_.hashes_per_launch || !pow().is_scrypt()) return std::nullopt;
    const std::uint64_t blocks =
        divide_up(*options_.hashes_per_launch, kSchedulers * hashes_per_warp(letter_));
    const LaunchConfig config{
        letter_, {static_cast<std::uint32_t>(blocks), kSchedulers}, large_n_.computed_gap(letter_)};
    return blocks <= kMaxBlocks && card_.fits(config) ? std::optional(config) : std::nullopt;
}

/// Throws a UsageError that says why no letter has a computed config.
void Planner::throw_nothing_fits() const {
    const CardLimits& limits = card_.limits();
    if (!card_.has_code(letter_)) {
        throw UsageError(formatted("this build has no code for kernel {} on this card; {}, or use -l T",
                                   letter_, missing_code_remedy(limits.gpu.capability, limits.toolkit)));
    }
    const std::uint32_t gap = large_n_.computed_gap(letter_);
    const std::uint32_t narrowest = card_.gap_for(letter_, 1);
    const std::string remedy = gap < narrowest ? formatted("leave out -L, or use -L {} or more", narrowest)
                               : options_.max_bytes ? "raise --max-memory"
                                                    : "end other programs on the card";
    const std::uint64_t needed = hashes_per_warp(letter_) * Footprint(pow(), gap).card_bytes;
    const std::uint64_t limit = card_.wants_texture(letter_)
                                    ? std::min(limits.usable_bytes, limits.texture_bytes)
                                    : limits.usable_bytes;
    throw UsageError(formatted("one warp needs {} of memory at N = {} but the limit is {}; {}",
                               size_text(needed), pow().n, size_text(limit), remedy));
}

std::optional<LaunchConfig> Planner::computed(char letter) const {
    if (!pow().is_scrypt()) return card_.filter_config(letter, kSchedulers, kFilterWaves);
    std::optional<LaunchConfig> config = card_.fullest(letter, large_n_.computed_gap(letter));
    if (!config) return config;
    // Rounding down to the same warps on every scheduler may leave enough memory for a narrower gap.
    const std::uint64_t warps = config->geometry.total_warps();
    if (!options_.lookup_gap) config->lookup_gap = card_.gap_for(letter, warps);
    // At a tiny N one wave would be over before the host has queued the next launch, so a launch gets
    // several.
    const std::uint64_t room = card_.warps_in_memory(letter, config->lookup_gap) / warps;
    config->geometry.blocks *= static_cast<std::uint32_t>(
        std::clamp<std::uint64_t>(1024 / pow().n, 1, std::min<std::uint64_t>(room, 8)));
    return config;
}

bool Planner::leaves_card_idle(const LaunchConfig& config) const {
    const std::optional<LaunchConfig> full = pow().is_scrypt()
                                                 ? card_.fullest(config.letter, config.lookup_gap)
                                                 : card_.filter_config(config.letter, kSchedulers, 1);
    return full && 3 * config.geometry.total_warps() < full->geometry.total_warps();
}

std::vector<LaunchConfig> Planner::alternatives(char letter, bool exhaustive) const {
    if (is_settled()) return {};
    if (pow().is_scrypt()) return scrypt_alternatives(letter, exhaustive);
    std::vector<LaunchConfig> configs;
    for (unsigned warps = 1; warps <= find_kernel(letter)->max_warps; ++warps) {
        if (!exhaustive && warps % kSchedulers != 0) continue;
        for (const unsigned waves : {1U, kFilterWaves / 2, kFilterWaves, 4 * kFilterWaves})
            add_new(configs, card_.filter_config(letter, warps, waves));
    }
    return configs;
}

std::vector<LaunchConfig> Planner::scrypt_alternatives(char letter, bool exhaustive) const {
    std::vector<LaunchConfig> configs;
    // The time is only an estimate, so a gap that seems a little past the latency cap is still measured.
    const auto is_timely = [&](std::uint32_t gap) {
        return options_.lookup_gap ||
               large_n_.estimated_hash_seconds({letter, {}, gap}) < 1.25 * options_.max_hash_seconds;
    };

    // First come whole waves with more and more warps on each multiprocessor, at the gap that each needs.
    const unsigned max_each =
        find_kernel(letter)->threads_per_hash == 1 ? kMaxResidentWarps / 2 : kMaxResidentWarps;
    const unsigned step = exhaustive ? 2 : kSchedulers;
    for (unsigned each = step; each <= max_each; each += step) {
        const std::uint64_t warps = std::uint64_t{each} * card_.gpu().multiprocessors;
        const std::uint32_t gap = options_.lookup_gap ? large_n_.given_gap() : card_.gap_for(letter, warps);
        if (!is_timely(gap)) break;
        for (unsigned block = each; block > 0; --block) {
            if (exhaustive || block == each || block == kSchedulers)
                add_new(configs, card_.one_wave(letter, gap, each, block));
        }
    }
    if (options_.lookup_gap) return configs;

    // Then come the narrower gaps, at which memory holds less than one warp for each scheduler.
    const std::uint32_t widest = card_.gap_for(letter, card_.schedulers());
    for (std::uint32_t gap = card_.gap_for(letter, 1); gap < widest && is_timely(gap);
         gap += 1 + gap / (exhaustive ? 32 : 2)) {
        add_new(configs, card_.fullest(letter, gap));
    }
    return configs;
}

std::vector<LaunchConfig> Planner::neighbours(const LaunchConfig& config) const {
    std::vector<LaunchConfig> configs;
    if (!pow().is_scrypt() || options_.lookup_gap || is_settled() || config.lookup_gap == 1) return configs;
    for (const std::uint32_t gap : {config.lookup_gap - 1, std::min(config.lookup_gap + 1, pow().n)}) {
        add_new(configs, config.host.parts != 0 ? large_n_.fullest_with(config.host, gap)
                                                : card_.fullest(config.letter, gap));
    }
    return configs;
}

}  // namespace ccminer
