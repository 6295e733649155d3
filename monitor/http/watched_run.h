// Lets a page or a script that polls /status see how the run ended. Without this the server would vanish
// between two polls, and a search that had found its result would look like a crash.
#pragma once

#include <atomic>
#include <mutex>

#include "monitor/listener.h"

namespace ccminer {

/// Any thread may call the methods.
class WatchedRun {
public:
    explicit WatchedRun(Monitored monitored);

    /// Returns the present snapshot, or after end() the final one.
    [[nodiscard]] Stats stats() const;
    /// Notes that a client has asked for the status, and so is likely to ask again.
    void note_poll() { last_poll_ = steady_now(); }

    /// If a client has polled lately, takes the final snapshot and sleeps for `linger` so that the client can
    /// fetch it. The sleep is much shorter when the user has stopped the run.
    void end(Ending ending, Seconds linger);

private:
    const Monitored monitored_;
    std::atomic<Instant> last_poll_{Instant::min()};
    std::atomic<Instant> stopped_at_{Instant::max()};
    const std::stop_callback<std::function<void()>> on_stop_;

    mutable std::mutex mutex_;
    std::optional<Stats> final_stats_;
};

}  // namespace ccminer
