#include "net/node/node_lock.h"

#include <sys/socket.h>
#include <sys/un.h>

#include <system_error>

#include "util/error.h"
#include "util/event_count.h"
#include "util/format.h"

namespace ccminer {

bool NodeLock::try_acquire(const RpcClient& rpc) {
    const std::string name = "ccminer/node/" + rpc.server_address();
    const std::lock_guard lock(mutex_);
    if (name == name_) return true;

    sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
    // A name that follows a zero byte is in the abstract namespace.
    name.copy(&address.sun_path[1], sizeof address.sun_path - 1);
    FileDescriptor claim(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (!claim.is_open() ||
        bind(claim.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
        if (errno == EADDRINUSE) return false;
        throw PoolError("cannot lock the node against a second miner: " +
                        std::generic_category().message(errno));
    }
    name_ = name;
    socket_ = std::move(claim);
    return true;
}

void NodeLock::acquire(const RpcClient& rpc, const std::stop_token& stop) {
    const Instant deadline = steady_now() + Seconds{1};
    while (!try_acquire(rpc)) {
        if (stop.stop_requested()) throw Interrupted();
        if (steady_now() > deadline) {
            throw UsageError(
                "another miner on this machine is using this node, and a second one could crash it; let one "
                "process drive all the cards, or give each miner a node of its own");
        }
        sleep_until(steady_now() + Seconds{0.05}, stop);
    }
}

void NodeLock::release() {
    const std::lock_guard lock(mutex_);
    name_.clear();
    socket_ = FileDescriptor();
}

}  // namespace ccminer
