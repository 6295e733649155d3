// One destination of the log, served by its own thread, so that a full pipe or a dead disk never stops
// mining.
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
    /// `write` may block for ever, so it must own what it captures. While more than `max_bytes` wait for it,
    /// new lines are dropped, and a later line says how many.
    explicit LogWriter(std::function<void(const LogLine&)> write, std::size_t max_bytes = 1 << 20);
    /// Gives the waiting lines a moment, and then abandons them.
    ~LogWriter();

    /// Never waits for the destination.
    void push(LogLine line);
    /// Whether every line has been written within that time.
    bool drain(std::chrono::milliseconds timeout);

private:
    struct Queue;
    std::shared_ptr<Queue> queue_;
    ExpendableThread thread_;
};

}  // namespace ccminer
