// Lets any thread wake one that waits in poll().
#pragma once

#include <poll.h>
#include <sys/eventfd.h>

#include "util/descriptor.h"
#include "util/error.h"

namespace ccminer {

class EventFd {
public:
    /// Throws Error when the process has no descriptor left.
    EventFd() : descriptor_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
        if (!descriptor_.is_open())
            throw Error(ExitCode::initialisation,
                        "the process has no file descriptor left; raise `ulimit -n`");
    }

    /// Makes the descriptor readable, until clear() is called.
    void signal() const { eventfd_write(descriptor_.get(), 1); }
    void clear() const {
        eventfd_t signals = 0;
        eventfd_read(descriptor_.get(), &signals);
    }
    /// Returns the entry to pass to poll().
    [[nodiscard]] pollfd interest() const { return {descriptor_.get(), POLLIN, 0}; }

private:
    FileDescriptor descriptor_;
};

}  // namespace ccminer
