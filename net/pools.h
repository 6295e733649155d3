// The work source that the miner sees in place of its list of pools and nodes.
#pragma once

#include <memory>
#include <vector>

#include "core/pool_control.h"
#include "core/work_source.h"
#include "net/pool_settings.h"

namespace ccminer {

/// Gets its work from the first enabled pool, fails over along the list, and returns to the first pool once
/// that has recovered.
///
/// run() throws an Error with ExitCode::pool_retries when the retries are used up, and UsageError when no
/// pool can ever work with its settings. It returns when the only usable pool reaches its time or share
/// limit.
class Pools : public WorkSource, public PoolControl {};

/// Checks the settings, and throws UsageError for faults such as an address that cannot be paid, an
/// unreadable --cert or a malformed proxy. Nothing is connected or written before run(), so --dry-run calls
/// this too.
[[nodiscard]] std::unique_ptr<Pools> make_pools(std::vector<PoolSettings> pools, NetworkSettings network);

}  // namespace ccminer
