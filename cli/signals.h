// Handles signals in a thread of their own. Unlike a signal handler, that thread may call any function.
#pragma once

#include <atomic>
#include <stop_token>
#include <thread>

namespace ccminer {

/// Requests a stop on SIGINT or SIGTERM. If the watcher has not been destroyed 0.9 s later, a driver or a
/// full pipe is blocking the exit, and the watcher ends the process itself. SIGHUP is only logged, and
/// SIGPIPE is ignored. Create the watcher before any other thread, since they must inherit its signal mask.
class SignalWatcher {
public:
    SignalWatcher();
    ~SignalWatcher();

    [[nodiscard]] std::stop_source stop_source() const { return stop_; }
    [[nodiscard]] bool was_signalled() const { return signalled_; }

private:
    void watch(const std::stop_token& finished);

    std::stop_source stop_;
    std::atomic<bool> signalled_ = false;
    std::jthread thread_;
};

}  // namespace ccminer
