// A thread that can be left behind, for calls that may never return, such as those into a driver.
#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <thread>

#include "util/instant.h"

namespace ccminer {

/// The destructor joins the thread if its body has returned, and otherwise detaches ("abandons") it. So the
/// body must own everything that it uses.
class ExpendableThread {
public:
    explicit ExpendableThread(std::function<void(const std::stop_token&)> body);
    ExpendableThread(const ExpendableThread&) = delete;
    ExpendableThread& operator=(const ExpendableThread&) = delete;
    /// Requests a stop, but does not wait for it. Call wait_until() first to give the body time to return.
    ~ExpendableThread();

    void request_stop() { thread_.request_stop(); }
    /// Waits for the body to return, at most until `deadline`. Returns whether it has returned.
    bool wait_until(Instant deadline);
    [[nodiscard]] bool has_ended() { return wait_until({}); }

private:
    struct Ending;
    std::shared_ptr<Ending> ending_;
    std::jthread thread_;
};

/// Returns whether an abandoned thread is still running. If one is, flush the output and end the process with
/// std::_Exit, because the driver's exit handlers would wait for that thread.
[[nodiscard]] bool any_thread_abandoned();

}  // namespace ccminer
