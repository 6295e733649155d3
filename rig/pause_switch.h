// A switch with two levels, so that a figure near its limit does not start and stop the work all the time.
#pragma once

#include "rig/settings.h"

namespace ccminer {

class PauseSwitch {
public:
    /// A switch without levels never pauses. If the levels name none to resume at, it resumes `usual_margin`
    /// below the level at which it pauses.
    explicit PauseSwitch(const std::optional<PauseLevels>& levels, double usual_margin = 0)
        : pause_above_(levels ? std::optional(levels->pause_above) : std::nullopt),
          resume_at_(levels ? levels->resume_at.value_or(levels->pause_above - usual_margin) : 0) {}

    /// Returns whether this figure has flipped the switch.
    bool observe(double figure) {
        if (!pause_above_) return false;
        const bool was_paused = paused_;
        paused_ = figure > *pause_above_ || (paused_ && figure > resume_at_);
        return paused_ != was_paused;
    }

    [[nodiscard]] bool is_paused() const { return paused_; }
    [[nodiscard]] double resume_at() const { return resume_at_; }

private:
    std::optional<double> pause_above_;
    double resume_at_;
    bool paused_ = false;
};

}  // namespace ccminer
