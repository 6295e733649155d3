// Writes log lines to one destination from a thread of its own, so that a full pipe or a dead disk never
// stops mining.
#pragma once

#include <chrono>
#include <ctime>
#include <functional>
#include <memory>
#include <string>

#include "util/expendable_thread.h"
#include "util/log.h"

namespace ccminer {

struct LogLine {
    log::Level level;
    std::time_t time;
    std::string text;
};

class LogWriter {
public:
    /// `write` is called for each line. It may block for ever, so it must own what it captures. While more
    /// than `max_bytes` are waiting, new lines are dropped, and a later line says how many. Errors are
    /// dropped only at a much higher limit.
    explicit LogWriter(std::function<void(const LogLine&)> write, std::size_t max_bytes = 1 << 20);
    /// Waits up to two seconds for the remaining lines to be written, and then abandons the thread.
    ~LogWriter();

    /// Queues a line. It never waits for the destination.
    void push(LogLine line);
    /// Waits until every line has been written, at most for `timeout`. Returns whether they all have been.
    bool drain(std::chrono::milliseconds timeout);

private:
    struct Queue;
    std::shared_ptr<Queue> queue_;
    ExpendableThread thread_;
};

}  // namespace ccminer
