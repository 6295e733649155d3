#include "miner/network_limits.h"

#include "util/log.h"
#include "util/text.h"

namespace ccminer {

void NetworkLimits::observe_difficulty(double difficulty) {
    observe(difficulty_, difficulty, "difficulty", difficulty_text);
}

void NetworkLimits::observe_rate(std::optional<double> hashes_per_second) {
    observe(rate_, hashes_per_second.value_or(0), "rate", rate_text);
}

std::string NetworkLimits::pause_reason() const {
    const std::lock_guard lock(mutex_);
    if (difficulty_.is_paused()) return "network difficulty too high";
    return rate_.is_paused() ? "network rate too high" : "";
}

void NetworkLimits::observe(PauseSwitch& limit, double figure, std::string_view name,
                            std::string (*text)(double)) {
    std::unique_lock lock(mutex_);
    if (!limit.observe(figure)) return;
    dispatcher_.set_paused(difficulty_.is_paused() || rate_.is_paused());
    const PauseSwitch flipped = limit;
    lock.unlock();
    if (flipped.is_paused()) {
        log::warning("Network {} too high ({}), waiting for {}", name, text(figure),
                     text(flipped.resume_at()));
    } else {
        log::notice("Network {} is down to {}", name, text(figure));
    }
}

}  // namespace ccminer
