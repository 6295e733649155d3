#include "cli/options/pool_list.h"

#include <algorithm>

#include "cli/options/coins.h"
#include "net/pool_client.h"
#include "util/error.h"

namespace ccminer {
namespace {

bool is_node(const PoolSettings& pool) {
    return pool.url.protocol().is_solo;
}

Algorithm algorithm_of_pool(SettingsBuilder& builder, const PoolOptions& given) {
    if (!given.coin) {
        const Chain* chain = builder.coin ? find_chain(builder.coin->text) : nullptr;
        const Algorithm algorithm = given.algorithm.value_or(builder.algorithm);
        return chain != nullptr ? algorithm.on_chain(*chain).value_or(algorithm) : algorithm;
    }
    // The pool's coin takes the place of -a, unless the two agree or the coin is unknown.
    const Chain* chain = find_chain(given.coin->text);
    const bool keeps_common = !given.algorithm && builder.algorithm_given &&
                              (chain == nullptr || builder.algorithm.on_chain(*chain));
    return algorithm_for_coin(*given.coin, keeps_common ? builder.algorithm : given.algorithm, builder.notes);
}

/// Returns a pool's settings except for its login and its coinbase address, which depend on the other pools.
PoolSettings settings_of_pool(SettingsBuilder& builder, const PoolOptions& given) {
    PoolSettings pool = given.settings;
    pool.algorithm = algorithm_of_pool(builder, given);
    const std::optional<GivenText>& coin = given.coin ? given.coin : builder.coin;
    const bool is_on_coin = coin && find_chain(coin->text) == &pool.algorithm.chain();
    pool.url = Url::parse(given.url.value().text, is_on_coin ? pool.algorithm.chain().node_port : 0);
    pool.url.user = pool.url.password = std::nullopt;
    pool.coinbase_signature = builder.coinbase_signature;
    pool.scan_time = given.scan_time.value_or(builder.scan_time.value_or(pool.scan_time));
    pool.difficulty_factor = builder.difficulty_factor;
    pool.given_multiplier = 1 / builder.difficulty_factor;
    // cudaminer's difficulty factor for keccak is 256. The algorithm table has that of ccminer 2.3, 128.
    if (builder.personality == Personality::cudaminer && pool.algorithm.facts().name == "keccak") {
        pool.difficulty_factor *= 2;
    }
    return pool;
}

/// Fills in the user and password of each pool. A pool without a login takes an earlier pool's. But a node's
/// login controls the node's wallet, so it is never passed on to a Stratum pool.
class Logins {
public:
    Logins(std::span<const PoolOptions> given, std::span<PoolSettings> pools)
        : given_(given), pools_(pools) {}

    void resolve() const {
        for (std::size_t i = 0; i < pools_.size(); ++i) {
            if (is_node(pools_[i])) {
                resolve_node(i);
            } else {
                resolve_stratum_pool(i);
            }
        }
    }

private:
    using Part = std::optional<GivenText> PoolOptions::*;

    /// An http URL may be a public getwork pool. So a node's password is passed on to another host only if
    /// the user name is the same too.
    void resolve_node(std::size_t i) const {
        const PoolSettings previous = i > 0 ? pools_[i - 1] : PoolSettings();
        pools_[i].user = given_[i].user ? given_[i].user->text : previous.user;
        const bool inherits_password =
            !is_node(previous) || pools_[i].user == previous.user || pools_[i].url.host == previous.url.host;
        pools_[i].password = given_[i].password  ? given_[i].password->text
                             : inherits_password ? previous.password
                                                 : "";
    }

    void resolve_stratum_pool(std::size_t i) const {
        PoolSettings previous;
        for (const PoolSettings& earlier : pools_.first(i)) {
            if (!is_node(earlier)) previous = earlier;
        }
        pools_[i].user = stratum_part(i, &PoolOptions::user).value_or(previous.user);
        pools_[i].password = stratum_part(i, &PoolOptions::password).value_or(previous.password);

        const bool was_kept_from_user =
            given_[i].user ? !given_[i].user->text.empty() : i > 0 && !pools_[i - 1].user.empty();
        if (pools_[i].user.empty() && was_kept_from_user && !pools_[i].disabled) {
            throw UsageError(
                formatted("{} needs a user of its own, since a node's login is never sent to a Stratum pool; "
                          "give -u and -p after its -o, or \"user\" and \"pass\" in its entry",
                          pools_[i].url.text()));
        }
    }

    /// Returns the user or the password that was given for a Stratum pool. Returns `std::nullopt` if none
    /// was, or if it is a config file's default that a node logs in with too. Throws UsageError if it may
    /// have been meant for a node.
    [[nodiscard]] std::optional<std::string> stratum_part(std::size_t pool, Part part) const {
        const std::optional<GivenText>& value = given_[pool].*part;
        if (!value) return std::nullopt;
        if (value->file != given_[pool].url.value().file && some_node_lacks(part)) {
            throw UsageError(formatted(
                "{} does not stand beside a URL, so it may be a node's login, which is never sent to a "
                "Stratum pool; give each login after its own -o, or in its own entry of \"pools\"",
                value->place));
        }
        for (std::size_t i = 0; i < pools_.size() && value->is_default; ++i) {
            const std::optional<GivenText>& other = given_[i].*part;
            const bool uses_it = other && other->text == value->text && pools_[i].cookie_file.empty();
            if (is_node(pools_[i]) && uses_it) return std::nullopt;
        }
        return value->text;
    }

    [[nodiscard]] bool some_node_lacks(Part part) const {
        for (std::size_t i = 0; i < pools_.size(); ++i) {
            if (is_node(pools_[i]) && !(given_[i].*part) && pools_[i].cookie_file.empty()) return true;
        }
        return false;
    }

    std::span<const PoolOptions> given_;
    std::span<PoolSettings> pools_;
};

/// Returns a pool's coinbase address. A pool without one takes that of the nearest pool before it. If there
/// is none, the search wraps around to the last pool, because cpuminer's command lines have one
/// --coinbase-addr for all pools. The address of a node with another algorithm is skipped, since it is for
/// another chain.
std::string address_of_pool(std::span<const PoolOptions> given, std::span<const PoolSettings> pools,
                            std::size_t pool) {
    for (std::size_t back = 0; back < pools.size(); ++back) {
        const std::size_t i = (pool + pools.size() - back) % pools.size();
        const bool is_other_chain =
            is_node(pools[i]) && pools[i].algorithm.name() != pools[pool].algorithm.name();
        if (given[i].coinbase_address && !is_other_chain) return *given[i].coinbase_address;
    }
    return "";
}

/// Throws UsageError if --coinbase-addr was given, but no pool would pay to that address.
void check_address_is_paid(std::span<const PoolSettings> pools) {
    const auto ignores_address = [](const PoolSettings& pool) {
        return pool.user.find(pool.coinbase_address) == std::string::npos;
    };
    if (std::ranges::none_of(pools, is_node) && std::ranges::any_of(pools, ignores_address)) {
        throw UsageError(
            "--coinbase-addr is for a node, and a Stratum pool pays the account in -u; put the address "
            "there, or leave it out");
    }
}

}  // namespace

std::vector<PoolSettings> resolve_pools(SettingsBuilder& builder) {
    std::vector<PoolSettings> pools;
    for (const PoolOptions& given : builder.pool_options) {
        if (given.url) pools.push_back(settings_of_pool(builder, given));
    }
    Logins(builder.pool_options, pools).resolve();
    for (std::size_t i = 0; i < pools.size(); ++i)
        pools[i].coinbase_address = address_of_pool(builder.pool_options, pools, i);
    check_address_is_paid(pools);
    return pools;
}

}  // namespace ccminer
