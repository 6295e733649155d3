#include "cli/signals.h"

#include <pthread.h>

#include <chrono>
#include <csignal>
#include <cstdlib>

#include "util/error.h"
#include "util/event_count.h"
#include "util/log.h"

namespace ccminer {
namespace {

constexpr std::chrono::milliseconds kTimeToStop{900};

sigset_t watched_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, number);
    return signals;
}

void exit_unless_finished(const std::stop_token& finished, Instant deadline) {
    sleep_until(deadline, finished);
    if (!finished.stop_requested()) std::_Exit(static_cast<int>(ExitCode::signal));
}

}  // namespace

SignalWatcher::SignalWatcher() {
    // With these ignored, a write to a closed pipe or past `ulimit -f` fails with an error code.
    for (const int number : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(number, SIG_IGN));
    const sigset_t signals = watched_signals();
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    thread_ = std::jthread([this](const std::stop_token& finished) { watch(finished); });
}

SignalWatcher::~SignalWatcher() {
    thread_.request_stop();
    pthread_kill(thread_.native_handle(), SIGHUP);  // This wakes the thread from sigwait().
}

void SignalWatcher::watch(const std::stop_token& finished) {
    const sigset_t signals = watched_signals();
    int number = 0;
    while (sigwait(&signals, &number) == 0 && !finished.stop_requested()) {
        if (number == SIGHUP) {
            log::info("SIGHUP received");
            continue;
        }
        const auto deadline = steady_now() + kTimeToStop;
        log::info("{} received, exiting", number == SIGINT ? "SIGINT" : "SIGTERM");
        signalled_ = true;
        stop_.request_stop();
        exit_unless_finished(finished, deadline);
        return;
    }
}

}  // namespace ccminer
