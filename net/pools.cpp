#include "net/pools.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "net/failover/failover.h"
#include "net/node/address.h"
#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

void check_proxy(const Url& url, const NetworkSettings& network) {
    const std::string proxy = network.proxy_for(url);
    try {
        if (!proxy.empty()) std::ignore = Proxy::parse(proxy);
    } catch (const UsageError& error) {
        throw UsageError(formatted("{}: {}", network.proxy_exceptions ? "ALL_PROXY" : "-x", error.what()));
    }
}

void check_pool(const PoolSettings& pool, const NetworkSettings& network) {
    if (!std::isfinite(pool.difficulty_factor) || pool.difficulty_factor <= 0) {
        throw UsageError("--diff-factor must be a positive number");
    }
    // The settings of a disabled pool are still shown, so they must not hold a private key either.
    refuse_private_key(pool.user, "-u");
    refuse_private_key(pool.url.user.value_or(""), "-o");
    refuse_private_key(pool.coinbase_address, "--coinbase-addr");
    refuse_private_key(pool.coinbase_signature, "--coinbase-sig");
    const auto check_settings = pool.url.protocol().check_settings;
    if (check_settings != nullptr && !pool.disabled) check_settings(pool, network);
    check_proxy(pool.url, network);
}

}  // namespace

std::unique_ptr<Pools> make_pools(std::vector<PoolSettings> pools, NetworkSettings network) {
    if (std::ranges::all_of(pools, &PoolSettings::disabled)) {
        throw UsageError("there is no enabled pool; name one with -o");
    }
    for (const PoolSettings& pool : pools) check_pool(pool, network);
    if (!network.certificate_file.empty() && access(network.certificate_file.c_str(), R_OK) != 0) {
        throw UsageError(formatted("cannot read '{}', given to --cert", printable(network.certificate_file)));
    }
    return std::make_unique<Failover>(std::move(pools), std::move(network));
}

}  // namespace ccminer
