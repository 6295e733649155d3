#include "net/node/node_facts.h"

#include <utility>

#include "net/fields.h"
#include "util/error.h"
#include "util/format.h"

namespace ccminer {
namespace {

constexpr Seconds kFiguresLifetime{60};
constexpr Seconds kWalletInterval{5};

/// The node gives the N of its tip, which on a schedule may be a step behind that of the work.
bool hashes_as(const Pow& pow, const Algorithm& algorithm, const Header& header) {
    constexpr std::uint64_t kDay = 86'400;
    HeaderFields earlier = header.fields();
    earlier.time -= std::min(earlier.time, kDay);
    return pow == algorithm.pow_for(header) || pow == algorithm.pow_for({header.layout(), earlier});
}

}  // namespace

void NodeFacts::complete(NodeJob& job) {
    const bool is_first = !informed_at_;
    // getwork tells no height, so there each block is a reason to ask.
    if (is_first || (!mining_info_.is_null() &&
                     (steady_now() - *informed_at_ > kFiguresLifetime || (job.clean && !job.is_template)))) {
        if (json::Value info = ask("getmininginfo"); info.is_object()) mining_info_ = std::move(info);
        informed_at_ = steady_now();
    }
    if (is_first) check_chain(job);

    job.network_rate = loose_number(mining_info_["networkhashps"]);
    if (const auto millions = loose_number(mining_info_["netmhashps"]); millions && !job.network_rate)
        job.network_rate = 1e6 * *millions;
    const std::int64_t blocks = mining_info_["blocks"].as_integer().value_or(-1);
    if (!job.is_template && blocks >= 0) job.height = static_cast<std::uint64_t>(blocks) + 1;
}

void NodeFacts::check_chain(const NodeJob& job) const {
    const std::int64_t n_factor = mining_info_["Nfactor"].as_integer().value_or(-1);
    if (n_factor < 0 || n_factor > 30) return;
    const Algorithm& algorithm = rpc_.context().settings.algorithm;
    // Yacoin and its copies have both of these figures; a chain of plain scrypt with a growing N has the
    // first.
    const bool is_like_yacoin = mining_info_.contains("netmhashps") || !job.pow.is_scrypt();
    const Pow wanted{is_like_yacoin ? HashFunction::scrypt_jane : job.pow.function,
                     std::uint32_t{2} << n_factor};
    if (!hashes_as(wanted, algorithm, job.first_header)) {
        throw UsageError(
            formatted("the node's Nfactor is {}, so it would refuse every block of {}; use -a {}", n_factor,
                      job.pow.name(), wanted.name()));
    }
    if (job.is_template && algorithm.chain().node_signs_blocks)
        throw UsageError("this node signs its blocks, so it can be mined only with getwork");
}

void NodeFacts::check_wallet_and_peers() {
    if (steady_now() < wallet_due_) return;
    const json::Value info = ask("getinfo");
    wallet_due_ =
        info.is_null() && wallet_due_ == Instant{} ? Instant::max() : steady_now() + kWalletInterval;
    if (info["connections"] == 0) throw PoolError("the node has no peer, so it can take no block");
    const bool is_locked = info["unlocked_until"] == 0;
    if (info.is_null() || std::exchange(is_wallet_locked_, is_locked) == is_locked) return;
    const PoolContext& context = rpc_.context();
    context.events->post(ProblemChanged{
        context.connection,
        is_locked ? "The node's wallet is locked, so it cannot sign a block; unlock it with walletpassphrase"
                  : ""});
}

json::Value NodeFacts::ask(std::string_view method) {
    try {
        return rpc_.call(method, json::array(), stop_).result();
    } catch (const PoolError&) {
        return nullptr;  // some getwork pools hang up on any other call
    }
}

}  // namespace ccminer
