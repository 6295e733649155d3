#include "util/expendable_thread.h"

#include <atomic>
#include <condition_variable>
#include <mutex>

namespace ccminer {
namespace {

/// Counts the abandoned threads that are still running. They outlive their objects, so the count is global.
std::atomic<int>& abandoned_threads() {
    static std::atomic<int> count = 0;
    return count;
}

}  // namespace

struct ExpendableThread::Ending {
    std::mutex mutex;
    std::condition_variable changed;
    bool ended = false;
    bool abandoned = false;
};

ExpendableThread::ExpendableThread(std::function<void(const std::stop_token&)> body)
    : ending_(std::make_shared<Ending>()),
      thread_([ending = ending_, body = std::move(body)](const std::stop_token& stop) mutable {
          body(stop);
          // The body's captures are destroyed before it counts as ended, since that can hang too.
          body = nullptr;
          const std::lock_guard lock(ending->mutex);
          ending->ended = true;
          if (ending->abandoned) --abandoned_threads();
          ending->changed.notify_all();
      }) {}

ExpendableThread::~ExpendableThread() {
    request_stop();
    const std::lock_guard lock(ending_->mutex);
    if (ending_->ended) return;
    ending_->abandoned = true;
    ++abandoned_threads();
    thread_.detach();
}

bool ExpendableThread::wait_until(Instant deadline) {
    std::unique_lock lock(ending_->mutex);
    return ending_->changed.wait_for(lock, time_until(deadline), [&] { return ending_->ended; });
}

bool any_thread_abandoned() {
    return abandoned_threads() > 0;
}

}  // namespace ccminer
