#include "gpu/card.h"

#include <atomic>
#include <map>

#include "gpu/scan/scanner.h"
#include "gpu/tuning/footprint.h"
#include "kernels/functions.h"
#include "kernels/texture.h"
#include "pow/backend_check.h"
#include "util/error.h"
#include "util/format.h"

namespace ccminer {

struct GpuMemoryBudget::CardRecord {
    std::timed_mutex turn;
    std::atomic<std::uint64_t> held_bytes = 0;

    /// Returns the one record of that card, since all workers of the process use the same memory on it.
    static CardRecord& of(int device) {
        static std::mutex mutex;
        static std::map<int, CardRecord> cards;
        const std::lock_guard lock(mutex);
        return cards[device];
    }
};

GpuMemoryBudget::GpuMemoryBudget(int device) : record_(CardRecord::of(device)) {}

GpuMemoryBudget::~GpuMemoryBudget() {
    hold(0);
}

std::unique_lock<std::timed_mutex> GpuMemoryBudget::await_turn(const std::stop_token& stop) const {
    std::unique_lock turn(record_.turn, std::defer_lock);
    while (!turn.try_lock_for(std::chrono::milliseconds(100))) {
        if (stop.stop_requested()) throw Interrupted();
    }
    return turn;
}

void GpuMemoryBudget::hold(std::uint64_t bytes) {
    record_.held_bytes += bytes - held_;
    held_ = bytes;
}

std::uint64_t GpuMemoryBudget::usable_bytes(unsigned workers) const {
    // The reserve is for the driver, which loads kernels as they are first used, and for a desktop.
    constexpr std::uint64_t kReserveBytes = std::uint64_t{512} << 20;
    std::size_t free = 0;
    std::size_t total = 0;
    check_cuda(cudaMemGetInfo(&free, &total), "reading the card's free memory");
    const std::uint64_t reserve = std::min(kReserveBytes, (free + record_.held_bytes) / 4);
    // A worker that comes later counts what the earlier ones hold, so that all get equal parts.
    const std::uint64_t available = free - std::min<std::uint64_t>(reserve, free);
    return std::min(available, (available + record_.held_bytes) / std::max(workers, 1U));
}

CardLimits card_limits(const GpuInfo& gpu, const Pow& pow, TextureMode texture, std::uint64_t usable_bytes) {
    const auto resident_blocks = [pow](const LaunchConfig& config) {
        return inspect(*make_kernel(*find_kernel(config.letter)), pow, config.geometry, config.lookup_gap)
            .resident_blocks;
    };
    return {gpu, usable_bytes, texture == TextureMode::off ? 0 : max_texture_bytes(texture), resident_blocks,
            CUDART_VERSION / 1000};
}

ScanSettings scan_settings(const GpuInfo& gpu, const Planner& planner, const LaunchConfig& config) {
    const GpuOptions& options = planner.options();
    const bool intensity_applies =
        !planner.pow().is_scrypt() || (planner.is_settled() && !options.launch.geometry);
    return {.texture = planner.card().reads_texture(config) ? options.texture : TextureMode::off,
            .batch_size = options.batch_size,
            .hashes_per_launch = intensity_applies ? options.hashes_per_launch : std::nullopt,
            .interactive = options.interactive.value_or(gpu.drives_display),
            .gap_may_narrow = !options.lookup_gap};
}

void prove_config(const LaunchConfig& config, ScanSettings settings, const Pow& pow,
                  const std::stop_token& stop) {
    const KnownAnswer answer = known_answer(pow.function);
    LaunchConfig small = config;
    if (pow.is_scrypt()) {
        // The known answer has its own N, and must not need more memory than the config was checked for.
        small.lookup_gap = std::min(config.lookup_gap, answer.pow.n);
        const std::uint64_t growth =
            divide_up(Footprint(answer.pow, small).card_bytes, Footprint(pow, config).card_bytes);
        small.geometry.blocks = static_cast<std::uint32_t>(divide_up(config.geometry.blocks, growth));
    }
    settings.gap_may_narrow = false;
    settings.hashes_per_launch.reset();
    settings.hit_capacity = 1024;
    Scanner scanner(small, settings);
    scanner.prepare(answer.pow, stop);
    check_known_answer(scanner, answer, stop);
}

std::string log_prefix(const GpuInfo& gpu) {
    return formatted("GPU #{}: ", gpu.index);
}

}  // namespace ccminer
