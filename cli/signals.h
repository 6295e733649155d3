// Signals, taken by a thread of their own, where anything may be called.
#pragma once

#include <atomic>
#include <stop_token>
#include <thread>

namespace ccminer {

/// SIGINT and SIGTERM request the stop. If the watcher still lives 0.9 s later, a driver or a full pipe is
/// holding the process, and the watcher ends it. SIGHUP is logged and SIGPIPE ignored. Make it before any
/// other thread, since they inherit its signal mask.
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
