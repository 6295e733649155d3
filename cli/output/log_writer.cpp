#include "cli/output/log_writer.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>

#include "util/instant.h"

namespace ccminer {

struct LogWriter::Queue {
    static std::size_t size_of(const LogLine& line) { return sizeof(LogLine) + line.text.size(); }

    void add(LogLine line) {
        bytes += size_of(line);
        lines.push_back(std::move(line));
        changed.notify_all();
    }

    /// Writes lines until a stop is requested and the queue is empty. A line stays in the queue while it is
    /// written, so an empty queue means that every line has been written.
    void serve(const std::function<void(const LogLine&)>& write, const std::stop_token& stop) {
        std::unique_lock lock(mutex);
        while (changed.wait(lock, stop, [&] { return !lines.empty(); })) {
            const LogLine line = lines.front();
            lock.unlock();
            write(line);
            lock.lock();
            bytes -= size_of(line);
            lines.pop_front();
            if (!lines.empty()) continue;
            if (dropped > 0) {
                add({log::Level::warning, std::time(nullptr),
                     formatted("{} log lines were dropped because nothing read them",
                               std::exchange(dropped, 0))});
            }
            changed.notify_all();
        }
    }

    std::size_t max_bytes = 0;
    std::mutex mutex;
    std::condition_variable_any changed;
    std::deque<LogLine> lines;
    std::size_t bytes = 0;
    std::uint64_t dropped = 0;
};

LogWriter::LogWriter(std::function<void(const LogLine&)> write, std::size_t max_bytes)
    : queue_(std::make_shared<Queue>()),
      thread_([queue = queue_, destination = std::move(write)](const std::stop_token& stop) {
          queue->serve(destination, stop);
      }) {
    queue_->max_bytes = max_bytes;
}

LogWriter::~LogWriter() {
    thread_.request_stop();
    thread_.wait_until(steady_now() + std::chrono::seconds(2));
}

void LogWriter::push(LogLine line) {
    const std::lock_guard lock(queue_->mutex);
    // If a solved block cannot be saved to a file, it is logged as errors. That is megabytes at once, and
    // none of it may be dropped.
    const std::size_t allowance = line.level == log::Level::error ? 32 : 1;
    if (queue_->bytes > allowance * queue_->max_bytes) {
        ++queue_->dropped;
    } else {
        queue_->add(std::move(line));
    }
}

bool LogWriter::drain(std::chrono::milliseconds timeout) {
    std::unique_lock lock(queue_->mutex);
    return queue_->changed.wait_for(lock, timeout, [&] { return queue_->lines.empty(); });
}

}  // namespace ccminer
