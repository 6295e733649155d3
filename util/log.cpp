#include "util/log.h"

#include <mutex>
#include <utility>

#include "util/text.h"

namespace ccminer::log {
namespace {

struct Outlet {
    std::mutex mutex;
    Sink sink;
};

/// The outlet is never destroyed, because the thread of a hung device may still log while the process exits.
Outlet& outlet() {
    static Outlet& instance = *new Outlet;
    return instance;
}

}  // namespace

Sink set_sink(Sink sink) {
    const std::lock_guard lock(outlet().mutex);
    return std::exchange(outlet().sink, std::move(sink));
}

void write(Level level, std::string_view line) {
    const std::string clean = printable(line, line.size());
    const std::lock_guard lock(outlet().mutex);
    if (outlet().sink) outlet().sink(level, clean);
}

}  // namespace ccminer::log
