#include "gpu/tuning/unmet_options.h"

#include "gpu/tuning/footprint.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// The log suggests --host-memory only if the host can spare the first of these, and suggests at most the
/// second.
constexpr std::uint64_t kWorthwhileHostBytes = std::uint64_t{4} << 30;
constexpr std::uint64_t kSuggestedHostBytes = std::uint64_t{16} << 30;

/// Each method logs a notice or a warning if the config departs from one kind of option.
struct Explainer {
    const Planner& planner;
    const LaunchConfig& config;
    const ScanSettings& settings;
    std::string prefix;
    const GpuOptions& options = planner.options();

    void geometry() const {
        if (!options.launch.geometry || !planner.leaves_card_idle(config)) return;
        log::notice("{}{} leaves most of the card idle; leave out -l, or run --autotune, for a faster config",
                    prefix, config.text());
    }

    void filter_options() const {
        if (options.lookup_gap.value_or(1) > 1 || options.texture != TextureMode::off || options.batch_size) {
            log::notice("{}-L, -C and --batchsize change nothing: {} has no scratchpad", prefix,
                        planner.pow().name());
        }
        if (settings.hashes_per_launch && settings.interactive) {
            log::notice(
                "{}-i is only an upper limit, since launches stay short for the display; use --interactive 0 "
                "to apply it",
                prefix);
        }
    }

    void texture() const {
        if (options.texture == TextureMode::off) return;
        const std::uint64_t limit = max_texture_bytes(options.texture);
        const std::uint64_t scratchpad =
            scrypt_hashes(config) * Footprint(planner.pow(), config).scratchpad_bytes;
        if (!find_kernel(config.letter)->reads_textures) {
            log::warning("{}-C is not applied: kernel {} reads no textures; F, f, K and k do", prefix,
                         config.letter);
        } else if (settings.texture == TextureMode::off) {
            log::warning(
                "{}-C is not applied, and plain loads are used: the scratchpad is past the texture limit of "
                "{}; launch fewer blocks or raise -L",
                prefix, size_text(limit));
        } else if (!options.launch.geometry && 2 * scratchpad > limit) {
            log::warning(
                "{}-C keeps the scratchpad under the texture limit of {}; the card may be much faster "
                "without it",
                prefix, size_text(limit));
        }
    }

    void lookup_gap() const {
        if (options.launch.geometry && config.lookup_gap > options.lookup_gap.value_or(1)) {
            log::notice("{}N has outgrown {}, so the lookup gap is now {}", prefix, config.text(),
                        config.lookup_gap);
        }
        const double hash_seconds = planner.large_n().estimated_hash_seconds(config);
        if (hash_seconds <= 1.25 * options.max_hash_seconds) return;
        log::warning(
            "{}a hash will take about {:.0f} s, past the latency cap of {:g} s, and may be stale when it "
            "ends",
            prefix, hash_seconds, options.max_hash_seconds);
    }

    void host_memory_advice() const {
        if (options.spare_host_bytes < kWorthwhileHostBytes || !planner.large_n().wants_host_memory(config))
            return;
        const bool is_left_open = options.autotune && options.launch == LaunchRequest();
        log::notice(
            "{}its memory leaves much of the card idle; --host-memory {}G would probably raise the rate{}",
            prefix, std::min(options.spare_host_bytes, kSuggestedHostBytes) >> 30,
            is_left_open ? "" : ", with -l p");
    }

    void host_memory() const {
        if (config.host.parts != 0) return;
        if (!planner.may_use_host_memory()) {
            log::notice(
                "{}--host-memory is not used: it serves kernel p, from N = 262144, where the card's own "
                "memory is too small to keep it busy",
                prefix);
        } else {
            log::notice("{}--host-memory is not used: {}", prefix,
                        options.autotune ? "it was no faster" : "without autotune, only -l p uses it");
        }
    }

    void intensity() const {
        if (settings.hashes_per_launch == options.hashes_per_launch) return;
        log::notice("{}-i is not applied: {}", prefix,
                    options.launch.geometry ? "for a scrypt, the geometry in -l sets the hashes in a launch"
                                            : "that many scratchpads do not fit the card's memory");
    }
};

}  // namespace

void explain_unmet_options(const GpuInfo& gpu, const Planner& planner, const LaunchConfig& config,
                           const ScanSettings& settings) {
    const Explainer explain{planner, config, settings, log_prefix(gpu)};
    explain.geometry();
    if (planner.options().host_bytes == 0) {
        explain.host_memory_advice();
    } else {
        explain.host_memory();
    }
    if (planner.pow().is_scrypt()) {
        explain.texture();
        explain.lookup_gap();
        explain.intensity();
    } else {
        explain.filter_options();
    }
}

}  // namespace ccminer
