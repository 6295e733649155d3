// The GPU back end. It chooses a launch config for each function, checks it with a known answer, and scans
// with it.
#include "gpu/card.h"
#include "gpu/scan/scanner.h"
#include "gpu/tuning/footprint.h"
#include "gpu/tuning/tuner.h"
#include "gpu/tuning/unmet_options.h"
#include "gpu/tuning/useful_work.h"
#include "pow/backend_check.h"
#include "util/error.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// Runs `work` with the card current, and names the card in any error.
template <class Work>
auto on_card(const GpuInfo& gpu, const Work& work) {
    try {
        use_device(gpu.index);
        return work();
    } catch (const UsageError& error) {
        throw UsageError(log_prefix(gpu) + error.what());
    } catch (const DeviceLost& error) {
        throw DeviceLost(log_prefix(gpu) + error.what());
    } catch (const DeviceError& error) {
        throw DeviceError(log_prefix(gpu) + error.what());
    }
}

Planner plan(const GpuInfo& gpu, const GpuOptions& options, const Pow& pow, const GpuMemoryBudget& budget) {
    return {card_limits(gpu, pow, options.texture, budget.usable_bytes(options.workers_on_card)), options,
            pow};
}

/// Runs a few launches, from which a filter's pipeline learns how many nonces to take at a time. Returns that
/// number.
std::uint64_t warm_up(Scanner& scanner, const std::stop_token& stop) {
    for (int launch = 0; launch < 3; ++launch) {
        std::ignore = scan_range(scanner, {}, {}, {0, scanner.pipeline().task_size()}, stop);
    }
    return scanner.pipeline().task_size();
}

class GpuBackend final : public Backend {
public:
    GpuBackend(GpuInfo gpu, const GpuOptions& options)
        : gpu_(std::move(gpu)), options_(options), budget_(gpu_.index) {}

    BackendSetup prepare(const Pow& pow, const std::stop_token& stop) override {
        return on_card(gpu_, [&] {
            const auto turn = budget_.await_turn(stop);
            scanner_.reset();
            budget_.hold(0);

            const Planner planner = plan(gpu_, options_, pow, budget_);
            const LaunchConfig config = choose(planner, stop);
            const ScanSettings settings = scan_settings(gpu_, planner, config);
            explain_unmet_options(gpu_, planner, config, settings);
            prove_config(config, settings, pow, stop);

            auto scanner = std::make_unique<Scanner>(config, settings);
            BackendSetup setup = scanner->prepare(pow, stop);
            if (!pow.is_scrypt() && !settings.hashes_per_launch)
                setup.hashes_per_launch = warm_up(*scanner, stop);
            scanner_ = std::move(scanner);
            budget_.hold(setup.memory_bytes);
            *options_.has_started = true;
            tuned_for_ = planner.chooses_hash_time() ? std::optional(options_.pace) : std::nullopt;
            announce(pow, config, settings, setup);
            return setup;
        });
    }

    bool expect_clean_jobs(CleanJobPace pace) override {
        options_.pace = pace_to_tune_for(options_.pace, pace);
        return tuned_for_ && *tuned_for_ != options_.pace;
    }

    void scan(TaskFeed& feed) override {
        on_card(gpu_, [&] { scanner_->scan(feed); });
    }

    std::vector<Hash256> hash(std::span<const Header> headers, const std::stop_token& stop) override {
        return on_card(gpu_, [&] { return scanner_->hash(headers, stop); });
    }

private:
    /// Returns the given, the cached or a newly tuned config. If N outgrows a given geometry in mid-run, the
    /// gap is widened, which is better than stopping.
    [[nodiscard]] LaunchConfig choose(const Planner& planner, const std::stop_token& stop) const {
        if (planner.is_settled() || !options_.autotune) return planner.untuned(*options_.has_started);
        if (const auto config = cached_config(gpu_, planner)) return *config;
        return tune(gpu_, planner, false, stop).front().config;
    }

    void announce(const Pow& pow, const LaunchConfig& config, const ScanSettings& settings,
                  const BackendSetup& setup) const {
        std::string details = formatted("{}, compute capability {}", find_kernel(config.letter)->class_name,
                                        gpu_.capability.text());
        if (pow.is_scrypt()) {
            details += formatted(", N = {}, lookup gap {}, {}", pow.n, config.lookup_gap,
                                 size_text(setup.memory_bytes));
        }
        if (config.host.parts != 0) {
            details += formatted(" and {} of the host's",
                                 size_text(scrypt_hashes(config) * Footprint(pow, config).host_bytes));
        }
        if (settings.texture != TextureMode::off)
            details += formatted(", {}D texture", static_cast<int>(settings.texture));
        log::info("{}using launch configuration {} ({})", log_prefix(gpu_), config.text(), details);
    }

    GpuInfo gpu_;
    GpuOptions options_;
    GpuMemoryBudget budget_;
    std::unique_ptr<Scanner> scanner_;
    std::optional<CleanJobPace> tuned_for_;  ///< std::nullopt if the config does not depend on the pace
};

}  // namespace

std::unique_ptr<Backend> make_gpu_backend(const GpuInfo& gpu, const GpuOptions& options) {
    return std::make_unique<GpuBackend>(gpu, options);
}

LaunchConfig untuned_config(const GpuInfo& gpu, const GpuOptions& options, const Pow& pow) {
    return on_card(gpu, [&] { return plan(gpu, options, pow, GpuMemoryBudget(gpu.index)).untuned(); });
}

std::vector<TuningTrial> autotune_gpu(const GpuInfo& gpu, const GpuOptions& options, const Pow& pow,
                                      bool exhaustive, const std::stop_token& stop) {
    return on_card(gpu, [&] {
        const GpuMemoryBudget budget(gpu.index);
        const auto turn = budget.await_turn(stop);
        return tune(gpu, plan(gpu, options, pow, budget), exhaustive, stop);
    });
}

}  // namespace ccminer
