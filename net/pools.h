// The one work source that stands for all pools and nodes.
#pragma once

#include <memory>
#include <vector>

#include "core/pool_control.h"
#include "core/work_source.h"
#include "net/pool_settings.h"

namespace ccminer {

/// Mines the first enabled pool, fails over along the list and returns to the first once it recovers.
/// run() throws Error with ExitCode::pool_retries when the retries are used up, and UsageError when no pool
/// can ever work as it is set up. It returns when the only usable pool reaches its time or share limit.
class Pools : public WorkSource, public PoolControl {};

/// Checks the settings and throws UsageError (no enabled pool, an address that cannot be paid, an unreadable
/// --cert, a malformed proxy). Neither connects nor writes before run(), so it also serves --dry-run.
[[nodiscard]] std::unique_ptr<Pools> make_pools(std::vector<PoolSettings> pools, NetworkSettings network);

}  // namespace ccminer
