#include "net/pools.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "net/failover/failover.h"
#include "net/node/address.h"
#include "net/node/block_template.h"
#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

void check_pool(const PoolSettings& pool, const NetworkSettings& network) {
    if (!std::isfinite(pool.difficulty_factor) || pool.difficulty_factor <= 0) {
        throw UsageError("--diff-factor must be a positive number");
    }
    if (pool.url.is_stratum()) return;
    if (!network.getblocktemplate && !network.getwork) {
        throw UsageError(formatted("--no-gbt and --no-getwork leave no way to mine {}", pool.url.text()));
    }
    if (pool.coinbase_signature.size() > kMaxSignatureBytes) {
        throw UsageError(formatted("--coinbase-sig has {} bytes, but only {} fit in a coinbase",
                                   pool.coinbase_signature.size(), kMaxSignatureBytes));
    }
    if (!pool.coinbase_address.empty()) check_address(pool.coinbase_address, pool.algorithm);
}

}  // namespace

std::unique_ptr<Pools> make_pools(std::vector<PoolSettings> pools, NetworkSettings network) {
    if (std::ranges::all_of(pools, &PoolSettings::disabled)) {
        throw UsageError("there is no enabled pool; name one with -o");
    }
    for (const PoolSettings& pool : pools) {
        if (!pool.disabled) check_pool(pool, network);
    }
    if (!network.proxy.empty()) std::ignore = Proxy::parse(network.proxy);
    if (!network.certificate_file.empty() && access(network.certificate_file.c_str(), R_OK) != 0) {
        throw UsageError(formatted("cannot read '{}', given to --cert", printable(network.certificate_file)));
    }
    return std::make_unique<Failover>(std::move(pools), std::move(network));
}

}  // namespace ccminer
