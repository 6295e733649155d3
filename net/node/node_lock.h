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
    /// Locks the node that `rpc` has last called, and releases the lock on any other node. Returns false if
    /// another miner holds the lock.
    [[nodiscard]] bool try_acquire(const RpcClient& rpc);
    /// Locks the node, and waits up to a second in case its holder is just ending. Throws UsageError if the
    /// lock stays taken, or Interrupted.
    void acquire(const RpcClient& rpc, const std::stop_token& stop);
    void release();

private:
    std::mutex mutex_;
    std::string name_;
    FileDescriptor socket_;
};

}  // namespace ccminer
