// Keeps a second miner on this machine away from a node that its fetches could crash.
//
// The lock is a socket name in Linux's abstract namespace, on which nothing listens. Unlike a file it is the
// same for every user and home folder, and it ends with the process.
#pragma once

#include <mutex>

#include "net/node/rpc.h"
#include "util/descriptor.h"

namespace ccminer {

/// Thread-safe.
class NodeLock {
public:
    /// Locks the node that `rpc` has called, and gives up any other. Returns false if another miner has it.
    [[nodiscard]] bool try_acquire(const RpcClient& rpc);
    /// The same, but waits a moment for a miner that is ending. Throws UsageError or Interrupted.
    void acquire(const RpcClient& rpc, const std::stop_token& stop);
    void release();

private:
    std::mutex mutex_;
    std::string name_;
    FileDescriptor socket_;
};

}  // namespace ccminer
