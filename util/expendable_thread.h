// A thread for calls into a driver, which may never return.
#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <thread>

#include "util/instant.h"

namespace ccminer {

/// Joined if it ends in time and abandoned otherwise, so its body must own everything that it uses.
class ExpendableThread {
public:
    explicit ExpendableThread(std::function<void(const std::stop_token&)> body);
    ExpendableThread(const ExpendableThread&) = delete;
    ExpendableThread& operator=(const ExpendableThread&) = delete;
    /// Asks it to stop, and abandons it unless it has ended.
    ~ExpendableThread();

    void request_stop() { thread_.request_stop(); }
    /// Whether the body has returned by `deadline`.
    bool wait_until(Instant deadline);
    [[nodiscard]] bool has_ended() { return wait_until({}); }

private:
    struct Ending;
    std::shared_ptr<Ending> ending_;
    std::jthread thread_;
};

/// Whether an abandoned thread is still running. If so, flush the output and leave by std::_Exit: the
/// driver's exit handlers would wait for that thread.
[[nodiscard]] bool any_thread_abandoned();

}  // namespace ccminer
